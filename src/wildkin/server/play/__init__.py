"""The server of `wildkin play`: many players' games, for the browser."""
