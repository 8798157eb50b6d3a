"""Measures that biologists expect, of a World or of a folder that `wildkin run --out` wrote."""

from wildkin.lab.measures.inheritance import heritability, selection
from wildkin.lab.measures.life_history import generation_time, survivorship
from wildkin.lab.measures.living import diversity, fst
from wildkin.lab.measures.newick import newick
from wildkin.lab.measures.pedigree import genealogy, pedigree
from wildkin.lab.measures.why.species import why_species

__all__ = [
    "diversity",
    "fst",
    "genealogy",
    "generation_time",
    "heritability",
    "newick",
    "pedigree",
    "selection",
    "survivorship",
    "why_species",
]
