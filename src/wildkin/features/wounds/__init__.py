"""Wounds and frights: health, lameness, and fleeing from a blow or a noise."""
