"""Fitness in parts: each creature's births, and its death, against those of its contemporaries.

These are the martingale residuals of survival analysis. Unlike lifetime offspring they can count
the living, for as long as those have lived, and they say through what a creature won or lost.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from scipy.special import exprel

from wildkin.engine.codes import NONE, Cause
from wildkin.lab.measures.why.record import Cohort
from wildkin.runtime.tables import Array

BIRTHS = "births"
_AGE_BANDS = 16
_PEERS = 200  # so many that were born one after another count as contemporaries


class Component(NamedTuple):
    """Births, or the deaths of one cause. Each array is by member."""

    observed: Array
    expected: Array  # from its contemporaries, at the ages that it lived through
    fitness: Array  # the young that it gained by the difference, or lost


def periods(count: int) -> Array:
    """Number each member's group of contemporaries."""
    return np.arange(count) * max(1, count // _PEERS) // count


def components(cohort: Cohort, causes: dict[int, str], mates_share: float) -> dict[str, Component]:
    """By name: BIRTHS, and each cause of death that any met with."""
    count, period = len(cohort.ages), periods(len(cohort.ages))
    width = (cohort.ages.max() + 1) / _AGE_BANDS
    lived = np.clip(cohort.ages[:, None] + 1 - width * np.arange(_AGE_BANDS), 0, width)

    events: dict[str, Array] = defaultdict(lambda: np.zeros((count, _AGE_BANDS)))
    for parents, share in zip(cohort.parents.T, (1 - mates_share, mates_share), strict=True):
        members = parents[known := parents != NONE]
        ages = cohort.young_ticks[known] - cohort.births["tick"][members]
        np.add.at(events[BIRTHS], (members, (ages // width).astype(int)), share)
    for code in np.setdiff1d(cohort.causes, [Cause.ALIVE]).tolist():
        dead = np.flatnonzero(cohort.causes == code)
        events[causes[code]][dead, (cohort.ages[dead] // width).astype(int)] = 1

    rates = {name: it.sum(axis=0) / lived.sum(axis=0) * width for name, it in events.items()}
    fertility = rates.pop(BIRTHS)
    forgone = _young_to_come(fertility, sum(rates.values(), np.zeros(_AGE_BANDS)))
    starts = np.flatnonzero(np.diff(period, prepend=-1))
    exposure = np.add.reduceat(lived, starts)
    exposure[exposure == 0] = 1  # nothing happened at those ages, either

    def component(observed: Array, worth: Array) -> Component:
        expected = lived * (np.add.reduceat(observed, starts) / exposure)[period]
        by_age = observed, expected, (observed - expected) * worth
        return Component(*(it.sum(axis=1) for it in by_age))

    return {
        name: component(observed, np.ones(_AGE_BANDS) if name == BIRTHS else -forgone)
        for name, observed in events.items()
    }


def _young_to_come(fertility: Array, hazard: Array) -> Array:
    """What a death costs in each band of age: the reproductive value. The rates are per band."""
    value = np.zeros(_AGE_BANDS + 1)
    for band in reversed(range(_AGE_BANDS)):
        later = np.exp(-hazard[band]) * value[band + 1]
        value[band] = fertility[band] * exprel(-hazard[band]) + later
    return (value[:-1] + value[1:]) / 2
