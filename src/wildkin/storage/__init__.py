"""Snapshots, save files and their migration."""
