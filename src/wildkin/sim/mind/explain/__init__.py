"""The parts of an explanation that every creature has, in words."""
