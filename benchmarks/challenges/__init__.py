"""Scripted players, which show that each shipped challenge can be won."""
