"""The game server: its protocol, its rooms and the rules of the game."""
