"""A world's data: its parameters, its state and its events, and how a feature adds to them."""
