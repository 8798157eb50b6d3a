"""Figures from tables and arrays. They use Matplotlib's objects alone, never pyplot."""
