"""The player's hand: carrying, matchmaking and gifts."""
