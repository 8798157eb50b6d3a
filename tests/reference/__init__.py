"""Naive twins of the kernels: slow, obvious Python that states the rules a second time.

A creature or a piece of food is a row of World's tables, as a dict; `rules` is its kind's settings.
"""
