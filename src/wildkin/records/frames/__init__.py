"""A host game's loop: its time in, and what to draw out."""
