"""Taming: a creature that belongs to one of the host's actors."""
