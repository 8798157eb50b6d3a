"""Minds: sensing, scoring, choosing and steering, and explanations of them."""
