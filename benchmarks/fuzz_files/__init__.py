"""Fuzzing the loaders of saves and fauna packs."""
