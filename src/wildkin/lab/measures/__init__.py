"""The workings of `wildkin.measures`."""
