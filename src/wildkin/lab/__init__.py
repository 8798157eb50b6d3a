"""Runs, sweeps, measures and fauna packs, with their files and reports."""
