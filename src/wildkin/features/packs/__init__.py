"""Packs: kin that keep together, share a target and a kill, and add up their might."""
