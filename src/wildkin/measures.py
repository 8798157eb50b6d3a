"""Measures that biologists expect, of a World or of a folder that `wildkin run --out` wrote."""

from wildkin.lab.measures.alleles import heterozygosity, linkage
from wildkin.lab.measures.ancestry import ancestry
from wildkin.lab.measures.drift import effective_size, gene_drop
from wildkin.lab.measures.inheritance import heritability, selection
from wildkin.lab.measures.life_history import generation_time, survivorship
from wildkin.lab.measures.living import diversity, fst
from wildkin.lab.measures.newick import newick
from wildkin.lab.measures.pedigree import genealogy, pedigree
from wildkin.lab.measures.vcf import write_vcf
from wildkin.lab.measures.why.species import why_species

__all__ = [
    "ancestry",
    "diversity",
    "effective_size",
    "fst",
    "gene_drop",
    "genealogy",
    "generation_time",
    "heritability",
    "heterozygosity",
    "linkage",
    "newick",
    "pedigree",
    "selection",
    "survivorship",
    "why_species",
    "write_vcf",
]
