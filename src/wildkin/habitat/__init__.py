"""The land and what grows on it."""
