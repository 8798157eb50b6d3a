"""The rules that every world has. Nothing here imports a feature."""
