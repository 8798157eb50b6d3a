"""The binary replies: what is in view, and the land."""

import math
from typing import Any

import numpy as np

from wildkin.engine.codes import NONE, EventType, ThingLayer
from wildkin.engine.engine import Engine
from wildkin.engine.names import code_of
from wildkin.engine.state import State, in_use
from wildkin.features.calls.explain import calling
from wildkin.features.fungi.settings import FUNGUS_GENES
from wildkin.features.hand.carrying import are_ready
from wildkin.game.game import Game
from wildkin.game.inside import engine_of, journal_of
from wildkin.records.feelings import intensities
from wildkin.runtime.tables import Array
from wildkin.server.protocol.requests import GetFrame, InArea
from wildkin.server.protocol.tables import FRAME, LAND, NO_ACTION, NO_CALL, NO_TINT, Tables
from wildkin.sim.body.appearance import appearance, features, poses
from wildkin.sim.body.settings import FEATURES
from wildkin.world import World

MAX_CREATURES = 30_000
MAX_THINGS = 4_000
MAX_EVENTS = 64
_EVERYWHERE = (-math.inf, -math.inf, math.inf, math.inf)


def land(world: World) -> Tables:
    state = engine_of(world).state
    spawners = state.spawners
    x, y = world.scenario.map.to_units(spawners["x"].astype(float), spawners["y"].astype(float))
    columns = {
        "tiles": {"elevation": state.elevation.ravel(), "terrain": state.terrain.ravel()},
        "spawners": {"x": x, "y": y, "spawner": spawners["type_id"]},
    }
    return Tables(LAND, columns)


def frame(game: Game, request: GetFrame) -> Tables:
    world, engine = game.world, engine_of(game.world)
    state = in_use(engine.state)
    everyone = state.creatures
    followed = everyone["id"] == (NONE if request.follow is None else request.follow)
    seen = inside(everyone, request)
    rows = np.flatnonzero(_sample(everyone, seen, MAX_CREATURES) | followed | everyone["held"])
    rows = rows[everyone["id"][rows].argsort()]
    shades, tint_low, tint_high = _tint(engine, state, request.tint)
    moment = {
        "tick": world.tick,
        "light": world.light,
        "in_view": max(np.count_nonzero(seen), len(rows)),
        "era": game.versions["era"],
        "tint_low": tint_low,
        "tint_high": tint_high,
    }
    since = world.tick if request.since is None else request.since
    events: Any = journal_of(world).logs["events"].since(since)[0]
    shown = events["what"] != int(EventType.CALLED)  # these show on the callers
    shown &= inside(events, request) & (events["tick"] < world.tick)
    events = events.take(np.flatnonzero(shown)[-MAX_EVENTS:])
    columns = {
        "moment": {name: np.array([value]) for name, value in moment.items()},
        "creatures": _creatures(engine, rows) | {"tint": shades[rows]},
        "things": _things(engine, state.things, request),
        "events": {"event": events["what"], **{name: events[name] for name in ("id", "x", "y")}},
    }
    return Tables(FRAME, columns)


def inside(rows: Any, view: InArea) -> Any:
    left, top, right, bottom = view.area or _EVERYWHERE
    x, y = rows["x"].astype(float), rows["y"].astype(float)  # doubles, which can't overflow
    return (left <= x) & (x <= right) & (top <= y) & (y <= bottom)


def _sample(rows: Any, wanted: Array, most: int) -> Any:
    """By id, so that the same ones stay in it from frame to frame."""
    stride = math.ceil(np.count_nonzero(wanted) / most)
    return wanted & (rows["id"] % stride == 0) if stride > 1 else wanted


def as_shares(shares: Any) -> Any:
    return np.rint(255 * np.minimum(np.maximum(shares, 0), 1))


def _creatures(engine: Engine, rows: Array) -> dict[str, Any]:
    state, model = engine.state, engine.model
    creatures: Any = state.creatures.take(rows)
    kinds, genomes, looks = creatures["kind"], state.genes.take(rows, 0), appearance(engine)
    east, south = creatures["goal_x"] - creatures["x"], creatures["goal_y"] - creatures["y"]
    facing = creatures["arrived"] & (creatures["target"] != NONE)
    heading = np.where(facing, np.arctan2(south, east), creatures["heading"])
    age = (engine.counters.tick - creatures["born"]) * model.dt
    incubation = np.maximum(model.kinds["breeding"]["incubation"][kinds], model.dt)
    grown = np.minimum(age / creatures["maturity"], creatures["body"] / creatures["full_body"])
    levels = np.where(model.needs["present"].take(kinds, 0), state.needs.take(rows, 0), 1)
    felt, calls = intensities(engine, rows), calling(engine, rows)
    # NumPy is ten times as slow to reduce many short rows as a few long ones.
    levels, felt = levels.T.copy(), felt.T.copy()
    return {
        **{name: creatures[name] for name in ("id", "x", "y", "species", "kind", "guild")},
        "height": looks["height"][rows],
        "heading": np.rint(heading * (256 / math.tau)).astype(int) % 256,
        "pose": poses(engine, creatures),
        "action": np.where(creatures["action"] == NONE, np.uint8(NO_ACTION), creatures["action"]),
        "growth": as_shares(np.where(age < 0, 1 + age / incubation, grown)),
        "fade": as_shares(looks["fade"][rows]),
        "mood": as_shares(levels.min(axis=0, initial=1)),
        "emotion": felt.argmax(axis=0),
        "intensity": as_shares(felt.max(axis=0)),
        "call": np.where(calls == NONE, NO_CALL, calls),
        "ready": are_ready(engine, rows),
        **dict(zip(FEATURES, as_shares(features(engine, kinds, genomes)).T, strict=True)),
    }


def _tint(engine: Engine, state: State, name: str | None) -> tuple[Array, float, float]:
    """Everyone's shade, and the values at its ends. These leave out the most extreme few."""
    shades = np.full(len(state.creatures), NO_TINT)
    if name is None:
        return shades, 0, 0
    gene = code_of(name, engine.names.genes, "a gene")
    has = engine.model.genes["present"][state.creatures["kind"], gene]
    values = state.genes[has, gene]
    low, high = np.percentile(values, [1, 99], method="nearest") if len(values) else (0, 0)
    shades[has] = np.rint((NO_TINT - 1) * ((values - low) / (high - low or 1)).clip(0, 1))
    return shades, low, high


def _things(engine: Engine, everything: Any, view: GetFrame) -> dict[str, Any]:
    laws = engine.model.things
    seen = inside(everything, view)
    is_object = (laws["layer"] == int(ThingLayer.OBJECTS)).take(everything["type_id"])
    shown = _sample(everything, seen & ~is_object, MAX_THINGS)
    shown |= _sample(everything, seen & is_object, MAX_THINGS) | everything["held"]
    things: Any = everything.take(np.flatnonzero(shown))
    whole = laws["energy"].take(things["type_id"])
    return {
        **{name: things[name] for name in ("id", "x", "y", "held")},
        "thing": things["type_id"],
        "left": as_shares(
            np.divide(things["energy"], whole, np.ones(len(things)), where=whole > 0)
        ),
        "in_use": things["in_use_until"] >= max(1, engine.counters.tick),
        **dict(zip(FUNGUS_GENES, as_shares(things["genes"].T.copy()), strict=True)),
    }
