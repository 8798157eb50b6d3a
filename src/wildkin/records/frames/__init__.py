"""Frames: running the ticks that a game's frame makes due, and reading what to draw."""
