"""A user's own functions: reading them from a file, sending them to workers, and calling them."""
