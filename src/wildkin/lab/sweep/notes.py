"""What a reader must know to judge a sweep's numbers."""

from collections.abc import Iterator

import polars as pl

from wildkin.lab.sweep.columns import COUNTS, EVERYONE
from wildkin.lab.sweep.experiment import Experiment
from wildkin.lab.sweep.results import Sweep
from wildkin.runtime.words import counted

FEW_REPLICATES = 5
_MEANINGS = {
    **dict.fromkeys(COUNTS, "The number alive, eggs included."),
    "extinct": "The share of runs in which {who} died out.",
    "time": "Simulated seconds until {who} died out, or the run ended. Where any lasted, "
    "the mean time to extinction is longer than this.",
    "species": "The number of living species.",
    "shannon": "Shannon's index of the species' shares: 0 for one species, and ln n for n "
    "equally common ones.",
    "simpson": "The chance that two creatures, drawn at random, are of different species.",
    "genetic_diversity": "The mean distance between two genomes, from 0 to 1. It spans all "
    "kinds, so it also follows their shares.",
    "generation_time": "The mean seconds from a parent's birth to its child's.",
}


def meaning(experiment: Experiment, measure: str) -> str:
    """Empty for a measure whose name says it."""
    if measure == "time" and not experiment.stop_on_extinction:
        return "Simulated seconds."
    return _MEANINGS.get(measure, "").format(who=_watched(experiment))


def cautions(sweep: Sweep) -> Iterator[str]:
    experiment, runs = sweep._design.experiment, sweep._done
    yield from sweep._unchanged
    if experiment.replicates < FEW_REPLICATES and not experiment.samples:
        yield (
            f"With under {FEW_REPLICATES} replicates, intervals are wide or missing. "
            "Repeat the command with more: the runs made so far are kept."
        )
    if experiment.samples and experiment.paired:
        yield "All samples share their seeds, so the intervals hold only for those seeds' maps."
    if experiment.stop_on_extinction and (stopped := runs["extinct"].sum()):
        yield (
            f"{stopped:,} of the runs stopped when {_watched(experiment)} died out, and were "
            "measured then. So a mean as runs ended mixes runs of different lengths."
        )
    if capped := len(runs.filter(pl.col("refused_births") > 0)):
        yield (
            f"{capped:,} of the runs had births refused at limits.population. "
            "That cap has shaped these results."
        )
    for measure in sweep._measures:
        if missing := runs[measure].null_count():
            yield (
                f"{missing:,} of the runs have no {measure}, as when none are left to measure. "
                "Its means are of the other runs alone."
            )
    if sweep._design.is_paired_grid and _has_broken_pairs(sweep):
        yield (
            "A paired difference uses only the replicates that have a value in both settings. "
            "Where that leaves some runs out, it says how many pairs it is from, and it need not "
            "equal the difference between the two means."
        )
    if len(used := sweep.runs["versions"].drop_nulls().value_counts().sort("versions")) > 1:
        shared = set.intersection(*(set(text.split(", ")) for text in used["versions"]))
        groups = (
            f"{counted(count, 'run')} had "
            + ", ".join(part for part in text.split(", ") if part not in shared)
            for text, count in used.rows()
        )
        yield (
            f"The workers differed: {'; '.join(groups)}. A run repeats exactly only with its own "
            "versions and platform, which are in the column versions."
        )


def _has_broken_pairs(sweep: Sweep) -> bool:
    """Whether a replicate has a measure in some settings and not in others."""
    counts = sweep._done.group_by("replicate").agg(pl.col(sweep._measures).count())
    whole = (0, len(sweep._design.settings))
    return not all(counts[measure].is_in(whole).all() for measure in sweep._measures)


def _watched(experiment: Experiment) -> str:
    who = experiment.stop_on_extinction or EVERYONE
    return "everything" if who == EVERYONE else f"the {who}"
