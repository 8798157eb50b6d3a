"""Infection: a sickness that spreads by contact, and an inherited resistance to it."""
