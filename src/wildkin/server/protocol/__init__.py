"""What clients and the server say to each other. The browser's types are generated from it."""

VERSION = 1
