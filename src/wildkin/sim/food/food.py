"""Food: spawners drop it, and it rots."""

import math

import numpy as np

from wildkin.engine.codes import NONE, Stream, ThingLayer
from wildkin.engine.engine import Engine
from wildkin.engine.params import Model
from wildkin.engine.prefetch import next_thing
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import THING_IDS, Spawner, State, Thing
from wildkin.engine.system import parallel, things, two_jobs
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.rng import between, key_of, uniform, uniforms
from wildkin.runtime.tables import Array, table
from wildkin.scenario.ground import in_band
from wildkin.sim.compaction import GONE, is_spent
from wildkin.sim.index import STRAYED, has_strayed
from wildkin.sim.land.gaits import on_map
from wildkin.sim.land.paths import offset
from wildkin.sim.land.spots import spots_with

_DROP_TRIES = 8  # spots tried for a drop; one that finds no bed is lost, and never booked


def are_objects(model: Model, things: Array) -> Array:
    """For each thing, whether it is an object rather than food."""
    return np.asarray(model.things["layer"][things["type_id"]] == ThingLayer.OBJECTS)


@inlined
def is_object(model: Model, thing: Thing) -> bool:
    return bool(model.things[thing.type_id].layer == ThingLayer.OBJECTS)


def plant_spawners(engine: Engine) -> None:
    scenario = engine.scenario
    engine.counters.abundance = 1
    groups = [table(Spawner, 0)]
    for type_id, (name, rule) in enumerate(scenario.spawners.items()):
        food = engine.model.spawners[type_id].food
        soil = engine.model.beds[food][engine.state.terrain]
        soil &= in_band(engine.state.elevation, rule.elevation)
        if rule.terrain:
            soil &= engine.state.terrain == engine.names.terrain.index(rule.terrain)
        by_soil = round(rule.per_1000_suited_tiles * np.count_nonzero(soil) / 1000)
        group, key = table(Spawner, scenario.number_of(rule) + by_soil), f"spawners.{name}"
        group["x"], group["y"] = spots_with(
            engine, rule.at, food, soil, len(group), Stream.PLANTING, type_id, key
        )
        group["type_id"] = type_id
        timers = uniforms(
            engine.model.seed, type_id, np.arange(len(group)), Stream.PLANTING.value, 4
        )
        group["next_drop"] = np.floor(timers[:, 3] * engine.model.spawners[type_id].ticks)
        groups.append(group)
    spawners = table(Spawner, sum(map(len, groups)))
    np.concatenate(groups, out=spawners)
    engine.make_room(spawners=len(spawners))
    engine.counters.spawners = len(spawners)
    engine.spawners[:] = spawners


def scatter_things(engine: Engine) -> None:
    """Lay out the food and the objects that a world starts with."""
    scenario = engine.scenario
    for type_id, name in enumerate(engine.names.things):
        if food := scenario.foods.get(name):
            count, key = scenario.by_area(food.per_1000_tiles), f"foods.{name}"
        else:
            count, key = scenario.number_of(scenario.objects[name]), f"objects.{name}"
        ground = engine.model.soils[type_id][engine.state.terrain]
        at = [] if food else scenario.objects[name].at
        x, y = spots_with(engine, at, type_id, ground, count, Stream.SCATTERING, type_id, key)
        import_things(engine, type_id, food.energy if food else 0.0, x, y)


def import_things(engine: Engine, type_id: int, energy: float, x: Array, y: Array) -> None:
    """Put down things that come from outside the world's own economy."""
    engine.make_room(things=len(x))
    _import(engine.model, engine.state, type_id, energy, x, y)


@kernel
def _import(model: Model, state: State, type_id: int, energy: float, x: Array, y: Array) -> None:
    for piece in range(len(x)):
        add_thing(model, state, type_id, energy, x[piece], y[piece])
        state.counters[0].ledger.imported += energy


@inlined
def add_thing(model: Model, state: State, type_id: int, energy: float, x: float, y: float) -> Thing:
    counters = state.counters[0]
    thing = state.things[counters.things]
    thing.id, thing.type_id, thing.x, thing.y = _new_id(state), type_id, x, y
    thing.energy, thing.species, thing.killer_species = energy, NONE, NONE
    thing.creature = thing.killer = NONE
    thing.rot = (
        0.0 if model.things[type_id].is_alive else energy * model.dt / model.things[type_id].lasts
    )
    counters.things += 1
    return thing


@inlined
def _new_id(state: State) -> int:
    """Ids go round, as those of processes do, and pass over any that is still in use."""
    counters = state.counters[0]
    while counters.next_thing_id >= counters.free_thing_ids:
        wanted, taken = counters.next_thing_id % THING_IDS, THING_IDS
        for thing in state.things[: counters.things]:
            if wanted <= thing.id < taken:
                taken = thing.id
        counters.free_thing_ids = counters.next_thing_id + taken - wanted
        counters.next_thing_id += taken == wanted
    counters.next_thing_id += 1
    return (counters.next_thing_id - 1) % THING_IDS


@parallel(things)
def rot(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Take notes for the index and for compaction too, which saves each of them a pass."""
    if start == 0:
        scratch.counts[0].noted_things = state.counters[0].things
    for row in range(start, stop):
        thing = next_thing(state, row)
        lost = 0.0 if thing.held else min(thing.energy, float(thing.rot))
        if thing.fresh > 0:
            kept = 1 - lost / thing.energy if state.counters[0].tick < thing.stale_from else 0.0
            thing.fresh = min(thing.fresh * kept, thing.energy - lost)
        thing.energy, thing.in_use = thing.energy - lost, False
        scratch.rotted[row] = lost
        strayed = has_strayed(model, state, scratch, row)
        scratch.thing_notes[row] = GONE * is_spent(model, thing) + STRAYED * strayed


@parallel(two_jobs)
def grow(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """One job drops food. The other sums what has rotted, in the same order on any threads."""
    counters, rotted = state.counters[0], 0.0
    if start == 0:
        for row in range(counters.spawners):
            if counters.abundance > 0 and state.spawners[row].next_drop <= counters.ripening:
                _drop(model, state, row)
        counters.ripening += counters.abundance
    if stop == 2:
        for row in range(scratch.counts[0].noted_things):
            rotted += scratch.rotted[row]
        counters.ledger.rotted += rotted


@inlined
def _drop(model: Model, state: State, row: int) -> None:
    counters, spawner = state.counters[0], state.spawners[row]
    params = model.spawners[spawner.type_id]
    energy = model.things[params.food].energy
    key = key_of(model.seed, counters.tick, row, Stream.DROP.value)
    # It drops at most once a tick, and runs up no debt if it is asked for more.
    spawner.next_drop = max(spawner.next_drop + params.ticks, counters.ripening)
    pieces = params.fewest + int(uniform(key, 0) * (params.most - params.fewest + 1))
    for piece in range(pieces):
        for attempt in range(_DROP_TRIES):
            draw = 1 + 2 * (piece * _DROP_TRIES + attempt)
            distance = between(key, draw, params.nearest, params.furthest)
            x, y = offset(spawner.x, spawner.y, math.tau * uniform(key, draw + 1), distance)
            if on_map(state, x, y) and model.beds[params.food, state.terrain[int(y), int(x)]]:
                add_thing(model, state, params.food, energy, x, y)
                counters.ledger.grown += energy
                break
