"""Seasons: a year that acts on plants, cold and breeding."""
