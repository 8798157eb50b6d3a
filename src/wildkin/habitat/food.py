"""Food: spawners drop it, and it rots."""

import math

import numpy as np

from wildkin.core.jit import inlined, kernel
from wildkin.core.rng import between, key_of, uniform, uniforms
from wildkin.core.rows import Array, table
from wildkin.habitat.paths import is_open, offset
from wildkin.habitat.spots import spots_with
from wildkin.habitat.terrain import fertile_terrains, walkable
from wildkin.model.codes import Shelf, Stream
from wildkin.model.engine import Engine
from wildkin.model.laws import Model
from wildkin.model.state import THING_IDS, Spawner, State, Thing
from wildkin.scenario.ground import in_band

_DROP_TRIES = 8  # spots tried for a drop; one that finds only water is lost, and never booked


def are_objects(model: Model, things: Array) -> Array:
    """For each thing, whether it is an object rather than food."""
    return np.asarray(model.things["shelf"][things["law"]] == Shelf.OBJECTS)


def plant_spawners(engine: Engine) -> None:
    scenario, land = engine.scenario, walkable(engine)
    engine.tally.abundance = 1
    groups = [table(Spawner, 0)]
    for law, (name, rule) in enumerate(scenario.spawners.items()):
        soil = land & in_band(engine.state.elevation, rule.elevation)
        if rule.terrain:
            soil &= engine.state.terrain == engine.names.terrain.index(rule.terrain)
        by_soil = round(rule.per_1000_suited_tiles * np.count_nonzero(soil) / 1000)
        group, key = table(Spawner, scenario.number_of(rule) + by_soil), f"spawners.{name}"
        group["x"], group["y"] = spots_with(
            engine, rule.at, soil, len(group), Stream.PLANTING, law, key
        )
        group["law"] = law
        timers = uniforms(engine.model.seed, law, np.arange(len(group)), Stream.PLANTING.value, 4)
        group["next_drop"] = np.floor(timers[:, 3] * engine.model.spawners[law].ticks)
        groups.append(group)
    spawners = table(Spawner, sum(map(len, groups)))
    np.concatenate(groups, out=spawners)
    engine.adopt(engine.state._replace(spawners=spawners))


def scatter_things(engine: Engine) -> None:
    """Lay out the food and the objects that a world starts with."""
    scenario, land = engine.scenario, walkable(engine)
    for law, name in enumerate(engine.names.things):
        if food := scenario.foods.get(name):
            count, key = scenario.by_area(food.per_1000_tiles), f"foods.{name}"
        else:
            count, key = scenario.number_of(scenario.objects[name]), f"objects.{name}"
        is_fungus = engine.model.things[law].is_fungus
        ground = fertile_terrains(engine)[engine.state.terrain] if is_fungus else land
        at = [] if food else scenario.objects[name].at
        x, y = spots_with(engine, at, ground, count, Stream.SCATTERING, law, key)
        import_things(engine, law, food.energy if food else 0.0, x, y)


def import_things(engine: Engine, law: int, energy: float, x: Array, y: Array) -> None:
    """Put down things that come from outside the world's own economy."""
    engine.make_room(things=len(x))
    _import(engine.model, engine.state, law, energy, x, y)


@kernel
def _import(model: Model, state: State, law: int, energy: float, x: Array, y: Array) -> None:
    for piece in range(len(x)):
        add_thing(model, state, law, energy, x[piece], y[piece])
        state.tally[0].ledger.imported += energy


@inlined
def add_thing(model: Model, state: State, law: int, energy: float, x: float, y: float) -> Thing:
    tally = state.tally[0]
    thing = state.things[tally.things]
    thing.id, thing.law, thing.x, thing.y = _new_id(state), law, x, y
    thing.energy = energy
    thing.rot = 0.0 if model.things[law].is_fungus else energy * model.dt / model.things[law].lasts
    tally.things += 1
    return thing


@inlined
def _new_id(state: State) -> int:
    """Ids go round, as those of processes do, and pass over any that is still in use."""
    tally = state.tally[0]
    while tally.next_thing_id >= tally.free_thing_ids:
        wanted, taken = tally.next_thing_id % THING_IDS, THING_IDS
        for thing in state.things[: tally.things]:
            if wanted <= thing.id < taken:
                taken = thing.id
        tally.free_thing_ids = tally.next_thing_id + taken - wanted
        tally.next_thing_id += taken == wanted
    tally.next_thing_id += 1
    return (tally.next_thing_id - 1) % THING_IDS


def grow_and_rot(engine: Engine) -> None:
    _grow_and_rot(engine.model, engine.state)


@kernel
def _grow_and_rot(model: Model, state: State) -> None:
    tally = state.tally[0]
    rotted = 0.0
    for row in range(tally.things):
        thing = state.things[row]
        lost = 0.0 if thing.held else min(thing.energy, float(thing.rot))
        if thing.fresh > 0:
            kept = 1 - lost / thing.energy if tally.tick < thing.stale_from else 0.0
            thing.fresh = min(thing.fresh * kept, thing.energy - lost)
        thing.energy -= lost
        rotted += lost
    tally.ledger.rotted += rotted
    for row in range(len(state.spawners)):
        if tally.abundance > 0 and state.spawners[row].next_drop <= tally.ripening:
            _drop(model, state, row)
    tally.ripening += tally.abundance


@inlined
def _drop(model: Model, state: State, row: int) -> None:
    tally, spawner = state.tally[0], state.spawners[row]
    law = model.spawners[spawner.law]
    energy = model.things[law.food].energy
    key = key_of(model.seed, tally.tick, row, Stream.DROP.value)
    # It drops at most once a tick, and runs up no debt if it is asked for more.
    spawner.next_drop = max(spawner.next_drop + law.ticks, tally.ripening)
    pieces = law.fewest + int(uniform(key, 0) * (law.most - law.fewest + 1))
    for piece in range(pieces):
        for attempt in range(_DROP_TRIES):
            draw = 1 + 2 * (piece * _DROP_TRIES + attempt)
            distance = between(key, draw, law.nearest, law.furthest)
            x, y = offset(spawner.x, spawner.y, math.tau * uniform(key, draw + 1), distance)
            if is_open(model, state, x, y):
                add_thing(model, state, law.food, energy, x, y)
                tally.ledger.grown += energy
                break
