"""The rows of the logs that are samples of the state, rather than events."""

from typing import Annotated

import numpy as np

from wildkin.engine.codes import GUILDS, NONE, Diet
from wildkin.engine.limits import AMOUNT
from wildkin.engine.state import FlowTotal
from wildkin.runtime.tables import Array, Float64, Int8, Int32, Int64, column

MEASURES = ("generation", "age", "energy")  # of history's moments; then come the genes


class CoreSample:
    """A row of history. `Features.sample` adds the features' columns."""

    tick: Int64 = column(AMOUNT)
    births: Int64 = column(AMOUNT)
    deaths: Int64 = column(AMOUNT)
    refused_births: Int64 = column(AMOUNT)
    inviable_young: Int64 = column(AMOUNT)
    eggs: Int64 = column(AMOUNT)
    species: Int64 = column(AMOUNT)
    counts: Annotated[Array, (np.int64, (GUILDS,))] = column(AMOUNT)
    intake: Annotated[Array, (np.float64, (GUILDS, len(Diet)))] = column(AMOUNT)


class HeadCount:
    tick: Int64
    population: Int64
    species: Int32


class SpeciesSample:
    """A species' population, and its totals since it appeared."""

    tick: Int64
    population: Int64
    births: Int64
    deaths: Int64
    old_deaths: Int64  # those of old age
    intake: Float64  # energy
    species: Int32


class FlowSample(FlowTotal):
    """A total as it stood at a tick. Any two samples give what flowed between them."""

    tick: Int64


class GenomeSet:
    """A genome that was not inherited."""

    tick: Int64  # it comes before that tick's births
    id: Int64
    kind: Int8


class GenotypeSet(GenomeSet):
    """The genotype with which a creature was born, or came into the world."""

    parent_a: Int64
    parent_b: Int64
    sex: Int8 = column(default=NONE)
