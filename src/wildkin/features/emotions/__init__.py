"""Emotions, from beliefs and desires."""
