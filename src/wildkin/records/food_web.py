"""Who eats what: the food web's table, and each species' guild and trophic level."""

from __future__ import annotations

from numbers import Real
from typing import TYPE_CHECKING

import numpy as np

from wildkin.engine.codes import DIETS, GUILDS, NONE, Flow, Guild, ThingLayer, labels
from wildkin.engine.dataframes import frame, ids, words
from wildkin.engine.engine import Engine
from wildkin.engine.state import in_use
from wildkin.records import tables
from wildkin.records.flows import totals_since
from wildkin.records.sample_log import SpeciesLog
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.tables import Array

if TYPE_CHECKING:
    import polars as pl

LATELY = 10  # minutes
KILLER_SHARE = 0.3  # of a species' energy, from its own kills
_PLANT_LEVEL = 1
_UNKNOWN_MEAT_LEVEL = 2  # it is taken for a plant-eater's
_MAX_ROUNDS, _SETTLED = 1000, 1e-9


def meals(engine: Engine, log: SpeciesLog, minutes: float) -> Array:
    """Return the totals of energy eaten in the last so many minutes."""
    if not isinstance(minutes, Real) or isinstance(minutes, bool) or not minutes > 0:
        raise WildkinError(f"minutes must be a number above 0, not {minutes!r}.")
    now = int(engine.counters.tick)
    ticks = min(minutes, now) * 60 / engine.model.dt  # no more minutes than ticks have passed
    return _eaten(totals_since(engine, log, now - round(ticks)))


def _eaten(flows: Array) -> Array:
    return np.asarray(flows[(flows["flow"] <= Flow.KILL) & (flows["amount"] > 0)])


def diets(engine: Engine, log: SpeciesLog, minutes: float = LATELY) -> Array:
    """Return what each living species ate lately, and each of the others in all its time."""
    lives = engine.lineages["population"] > 0
    lately, ever = meals(engine, log, minutes), _eaten(engine.flows)
    return np.concatenate([lately[lives[lately["species"]]], ever[~lives[ever["species"]]]])


def killers(flows: Array) -> list[int]:
    """Return the species that live by killing."""
    species, energy = flows["species"], flows["amount"] * (flows["flow"] <= Flow.KILL)
    eaten = np.bincount(species, energy)
    killed = np.bincount(species, energy * (flows["flow"] == Flow.KILL))
    return np.flatnonzero((killed > 0) & (killed >= KILLER_SHARE * eaten)).tolist()


def food_web(engine: Engine, log: SpeciesLog, minutes: float) -> pl.DataFrame:
    rows = meals(engine, log, minutes)
    return frame(
        {
            "species": rows["species"].astype(np.int64),
            "source": words(rows["flow"], labels(Flow)),
            "food": words(rows["subject"], (*engine.names.things, None)),
            "prey": ids(rows["other"]),
            "energy": rows["amount"],
        }
    )


def species(engine: Engine, log: SpeciesLog) -> pl.DataFrame:
    """Return the table of species, with each one's place in the food web."""
    places = {
        "guild": words(guilds(engine), labels(Guild)),
        "trophic_level": trophic_levels(diets(engine, log), len(engine.lineages)),
    }
    return tables.species(engine).hstack(frame(places))


def guilds(engine: Engine) -> Array:
    """Return the guild of most of each species' members, or else that of its last mean genome."""
    state = in_use(engine.state)
    cells = state.creatures["species"] * GUILDS + state.creatures["guild"]
    counts = np.bincount(cells, minlength=len(state.lineages) * GUILDS).reshape(-1, GUILDS)
    return np.asarray(
        np.where(counts.any(axis=1, keepdims=True), counts, _shares(engine)).argmax(axis=1)
    )


def _shares(engine: Engine) -> Array:
    """Return [species, diet]: the shares of the gut that each mean genome gives."""
    guts, centres = engine.model.guts[engine.lineages["kind"]], engine.centres
    shares, (rows, places) = guts["constant"].copy(), np.nonzero(guts["gene"] != NONE)
    shares[rows, places] = centres[rows, guts["gene"][rows, places]]
    totals = shares[:, :DIETS]
    for food, layer in enumerate(engine.model.things["layer"][: len(engine.names.things)]):
        if layer != ThingLayer.OBJECTS:
            totals[:, layer] += shares[:, DIETS + food]
    return np.asarray(totals)


def trophic_levels(rows: Array, species: int) -> Array:
    """Return 1 plus the mean level of each species' food, weighted by energy.

    Meat has the level of the species that it came from, whether it was killed or found. A level is
    NaN if the species ate nothing, or if its food chain never comes down to anything else.
    """
    eater, prey, energy = rows["species"], rows["other"], rows["amount"]
    eaten = np.bincount(eater, energy, species)
    is_own, is_known = prey == eater, (prey != NONE) & (eaten[prey] > 0)
    fixed = np.where(rows["flow"] == Flow.PLANT, _PLANT_LEVEL, _UNKNOWN_MEAT_LEVEL)
    # A cannibal's level is on both sides of its equation, which is solved for it here.
    from_others = energy * ~is_own
    shared = np.bincount(eater, from_others, species)
    shared = np.where(shared > 0, shared, np.nan)
    levels = np.zeros(species)
    for _ in range(_MAX_ROUNDS):
        foods = np.where(is_known, levels[prey], fixed)
        before, levels = levels, (eaten + np.bincount(eater, from_others * foods, species)) / shared
        is_moving = ~np.isclose(levels, before, rtol=0, atol=_SETTLED, equal_nan=True)
        if not is_moving.any():
            break
    return np.where(is_moving, np.nan, levels.round(6))
