"""Machinery with no biology in it: tables, randomness, grids, threads, files and Numba."""
