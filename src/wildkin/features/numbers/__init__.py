"""Numbers: a range for how many of a kind there are, held by its breeding."""
