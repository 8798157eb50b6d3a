"""Finds the varied keys that changed no outcome, by comparing runs that share a seed.

A paired grid has such runs. Any other sweep makes one extra run for each key, called its probe.
"""

import io
import json
from collections.abc import Iterator, Mapping

import polars as pl

from wildkin.lab.sweep.design import Design, Run, assignments
from wildkin.lab.sweep.trial import OUTCOME, Trial
from wildkin.runtime.words import counted


def probes(design: Design) -> Iterator[tuple[str, Trial]]:
    seed, stop = design.seed(Run(len(design.settings) - 1, 0)), design.experiment.stop_on_extinction
    for key, probe in design.probes.items():
        ticks = round(design.experiment.minutes * 60 / probe.scenario["time"]["tick"])
        yield key, Trial(probe.scenario, seed, ticks, stop, {})


def unchanged(design: Design, done: pl.DataFrame, probed: Mapping[str, bytes]) -> Iterator[str]:
    """A sentence for each key. Digests are no guide: they can differ where outcomes don't."""
    outcomes = done.select(*design.outcomes)
    if design.is_paired_grid:
        for key in design.compared:
            control = pl.Series(design.controls(key)).gather(done["setting"])
            peers = done.select("replicate", control=control)
            groups = peers.n_unique()
            if len(done) > groups == peers.hstack(outcomes).n_unique():
                yield (
                    f"Varying {key} changed no outcome in {counted(len(done) - groups, 'pair')} "
                    "of runs that shared a seed. It may have no effect here, or need longer runs."
                )
    last = outcomes.filter(done["setting"] == len(design.settings) - 1, done["replicate"] == 0)
    for key in (it for it in design.probes if it in probed):
        outcome = json.loads(pl.read_parquet_metadata(io.BytesIO(probed[key]))[OUTCOME])
        if pl.DataFrame([outcome], last.schema).equals(last):
            values = (design.probes[key].value, design.settings[-1][key])
            one, other = (assignments({key: value})[0] for value in values)
            yield (
                f"Varying {key} changed no outcome on the one seed that was tried with both {one} "
                f"and {other}. Its differences here may be chance alone."
            )
