"""The rules of the game, and what it remembers beyond the world."""
