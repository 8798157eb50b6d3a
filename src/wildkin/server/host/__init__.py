"""Serving one world to a host game, with none of the player's game round it."""
