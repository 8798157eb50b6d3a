"""Scent: marks that creatures leave, and that turn those who smell them."""
