"""A scenario as frozen tables, and the tables of a world's changing state."""
