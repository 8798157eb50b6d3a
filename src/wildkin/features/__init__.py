"""The optional rules, a folder each. tick.py lists them."""
