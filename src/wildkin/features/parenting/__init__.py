"""Parenting: young that follow a parent, and parents that defend them."""
