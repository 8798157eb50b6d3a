"""Fences: thin barriers along the edges of tiles, which stop some kinds and not others."""
