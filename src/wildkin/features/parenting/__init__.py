"""Parenting: young that follow a parent, and parents that feed and defend them."""
