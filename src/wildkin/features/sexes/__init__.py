"""Sexes: their settings, counts, checks and words. sim/heredity/sexes.py has the rules."""
