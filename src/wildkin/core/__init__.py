"""Machinery that knows no biology."""
