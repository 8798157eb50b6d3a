"""What clients and the server say to each other. The browser's types are generated from it.

Nothing here imports the engine, so that the client can be built with pydantic alone.
"""

VERSION = 1
