"""Matplotlib figures of a World. They never use pyplot, and leave its settings as they are.

Each function returns a new Figure, or draws on the Axes `ax` and returns nothing.
"""

from wildkin.plot.alleles import allele_frequencies
from wildkin.plot.columns import phase, series
from wildkin.plot.land import map
from wildkin.plot.lineages import muller, species_tree
from wildkin.plot.timelines import gene, populations
from wildkin.plot.web import food_web

__all__ = [
    "allele_frequencies",
    "food_web",
    "gene",
    "map",
    "muller",
    "phase",
    "populations",
    "series",
    "species_tree",
]
