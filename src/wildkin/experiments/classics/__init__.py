"""The textbook's experiments, each compared with its theory and never with a stored result.

A classic is a module beside this file that defines PART, and a line below. Its world is a shipped
scenario named classic-*. Its tolerances are constants, which are fixed before the reported seeds
are run. All parts share the tables of runs, so no two may name an arm alike.
"""

from wildkin.experiments.classics import (
    breeder,
    cycles,
    drift,
    enrichment,
    gause,
    hardy_weinberg,
    harvest,
    holling,
    islands,
    lethal,
    sex_ratio,
)
from wildkin.experiments.experiment import combined

REPRODUCTION = combined(
    "The classics",
    "The textbook theory of ecology and of population genetics",
    {
        "holling": holling.PART,
        "cycles": cycles.PART,
        "enrichment": enrichment.PART,
        "gause": gause.PART,
        "islands": islands.PART,
        "hardy-weinberg": hardy_weinberg.PART,
        "lethal": lethal.PART,
        "drift": drift.PART,
        "breeder": breeder.PART,
        "harvest": harvest.PART,
        "sex-ratio": sex_ratio.PART,
    },
)
