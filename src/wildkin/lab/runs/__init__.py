"""One run of a world, as `wildkin run` does it: stepping, resuming, and its folder of results."""
