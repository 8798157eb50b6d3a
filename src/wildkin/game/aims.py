"""Measures a challenge's aims on a world."""

from dataclasses import dataclass

import numpy as np

from wildkin.engine.codes import Guild
from wildkin.engine.engine import Engine
from wildkin.engine.state import in_use
from wildkin.records.tables import STAGES, stages
from wildkin.runtime.tables import Array
from wildkin.scenario.challenge import Aim


@dataclass(frozen=True)
class Reading:
    about: str
    value: float | None  # None for a mean or a share of nobody, which meets no aim
    at_least: float | None
    at_most: float | None
    met: bool
    is_share: bool


def read(engine: Engine, aim: Aim) -> Reading:
    value = _measure(engine, aim)
    met = (
        value is not None
        and (aim.at_least is None or value >= aim.at_least)
        and (aim.at_most is None or value <= aim.at_most)
    )
    is_share = aim.measure == "share" or (aim.measure == "mean" and aim.need is not None)
    return Reading(aim.about, value, aim.at_least, aim.at_most, met, is_share)


def _measure(engine: Engine, aim: Aim) -> float | None:
    rows = in_use(engine.state).creatures
    trait, has_trait = _trait(engine, aim, rows)
    group = _group(engine, aim, rows) & has_trait
    chosen = group.copy()
    if aim.above is not None:
        chosen &= trait > aim.above
    if aim.below is not None:
        chosen &= trait < aim.below
    match aim.measure:
        case "count":
            return float(chosen.sum())
        case "species":
            return float((np.bincount(rows["species"][chosen]) >= aim.least_members).sum())
        case "share":
            return _mean(chosen[group])
        case "mean":
            return _mean(trait[chosen])
        case "generation":
            return _mean(in_use(engine.state).ancestry["generation"][chosen])


def _group(engine: Engine, aim: Aim, rows: Array) -> Array:
    """Which creatures are of the aim's stage, guild and kind."""
    stage = stages(engine, rows)
    group: Array = stage == STAGES.index(aim.stage) if aim.stage else stage != STAGES.index("egg")
    if aim.guild:
        group &= rows["guild"] == Guild[aim.guild.upper()]
    if aim.kind:
        group &= rows["kind"] == engine.names.kinds.index(aim.kind)
    return group


def _trait(engine: Engine, aim: Aim, rows: Array) -> tuple[Array, Array]:
    """Each creature's value of the aim's gene or need, and whether its kind has that at all."""
    if not (name := aim.gene or aim.need):
        return np.zeros(len(rows)), np.ones(len(rows), bool)
    table = "genes" if aim.gene else "needs"
    column = getattr(engine.names, table).index(name)
    present = getattr(engine.model, table)["present"][:, column]
    return getattr(engine.state, table)[: len(rows), column], present[rows["kind"]]


def _mean(values: Array) -> float | None:
    return float(values.mean(dtype=np.float64)) if len(values) else None
