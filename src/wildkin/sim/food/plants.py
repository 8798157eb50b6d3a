"""Ground cover: which plant each tile has, and its growing back."""

import math

import numpy as np

from wildkin.engine.codes import NONE, Stream
from wildkin.engine.engine import Engine
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.engine.system import serial
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.maths import sin
from wildkin.runtime.rng import uniforms
from wildkin.sim.land.noise import noise
from wildkin.sim.land.terrain import ranks

_SECONDS = 4  # between a tile's spurts of growth; each tick does its share of the lines
_MIXING = 0.3  # chance added to the noise of moisture, so that plants mingle where they meet
_LAYER, _OCTAVES = 1000, 2  # of that noise; the first layers are the terrains'


def sow(engine: Engine) -> None:
    """Give each tile its moisture, and its plant."""
    land, seed, sward = engine.scenario.map, engine.model.seed, engine.state.sward
    if not len(sward):
        return
    field = noise(seed, _LAYER, sward.shape, land.moisture_size, _OCTAVES, land.persistence)
    draws = uniforms(seed, _LAYER + 1, np.arange(sward.size), Stream.NOISE.value, 1)
    sward["moisture"] = ranks(field + _MIXING * draws.reshape(sward.shape))
    _sow(engine.model, engine.state)
    engine.counters.ledger.imported += sward["energy"].astype(float).sum()


@kernel
def _sow(model: Model, state: State) -> None:
    for y in range(len(state.sward)):
        for x, tile in enumerate(state.sward[y]):
            plant = _plant_at(model, state, x, y, 0.0)
            if plant != NONE:
                tile.food = model.plants[plant].food
                tile.energy = model.plants[plant].start * model.things[tile.food].energy


@serial
def regrow(model: Model, state: State, scratch: Scratch) -> None:
    """A plant follows changes to the land: where it no longer suits, it rots and another grows."""
    counters, height = state.counters[0], len(state.sward)
    if not height:
        return
    ticks = max(1, round(_SECONDS / model.dt))
    cycles = counters.tick * model.dt / model.climate[0].period
    wetness = model.climate[0].swing * sin(math.tau * cycles)
    grown = rotted = 0.0
    for y in range(counters.tick % ticks, height, ticks):
        for x, tile in enumerate(state.sward[y]):
            plant, before = _plant_at(model, state, x, y, wetness), np.float64(tile.energy)
            food = NONE if plant == NONE else model.plants[plant].food
            if food != tile.food:
                rotted += before
                tile.food, tile.energy = food, 0.0
            elif food != NONE:
                params, most = model.plants[plant], model.things[food].energy
                rate = params.regrowth * counters.abundance * ticks * model.dt
                rate *= state.growth[food].rate
                growth = rate * (before + params.root * most) * (1 - before / most)
                tile.energy = max(before, min(most, before + growth))
                grown += tile.energy - before
    counters.ledger.grown += grown
    counters.ledger.rotted += rotted


@inlined
def _plant_at(model: Model, state: State, x: int, y: int, wetness: float) -> int:
    elevation, found = state.elevation[y, x], NONE
    moisture = min(1.0, max(0.0, state.sward[y, x].moisture + wetness))
    for code, plant in enumerate(model.plants):
        is_high_enough = (plant.lowest <= elevation) & (elevation <= plant.highest)
        if is_high_enough & (plant.driest <= moisture) & (moisture <= plant.wettest):
            found = code if model.beds[plant.food, state.terrain[y, x]] else found
    return found
