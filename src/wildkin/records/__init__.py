"""What a world remembers and hands out: logs, tables, saves."""
