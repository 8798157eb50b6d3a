"""The folder of games: autosaves, their backups and branches, and who owns each."""
