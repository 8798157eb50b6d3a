"""Genomes: variation and likeness."""
