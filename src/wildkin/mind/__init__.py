"""Sensing, scoring, choosing, and saying why."""
