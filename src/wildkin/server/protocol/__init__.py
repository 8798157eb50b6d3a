"""What clients and the server say to each other. The browser's types are generated from it.

Nothing here imports the engine, so that the client can be built with pydantic alone.
"""

VERSION = 1
MOST_MESSAGE_BYTES = 64 * 1024
MOST_SOCKET_BYTES = 4 * 2**20  # a message over this closes its connection unread
