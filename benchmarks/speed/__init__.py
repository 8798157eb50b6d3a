"""How fast the engine is, against Mesa and from a hundred creatures to a million."""
