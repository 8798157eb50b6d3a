"""Alarm, food and mating calls."""
