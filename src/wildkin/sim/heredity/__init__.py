"""Heredity: founders, births, variation and species."""
