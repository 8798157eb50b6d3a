"""The binary replies that a game draws: the browser's frame, a host's, the land and scent."""

import math
from typing import Any

import numpy as np

from wildkin.engine.codes import NONE, EventType, ThingLayer
from wildkin.engine.columns import Audience
from wildkin.engine.engine import Engine
from wildkin.engine.names import code_of
from wildkin.features.fences.report import spans
from wildkin.features.fungi.growth import genes_of
from wildkin.features.fungi.settings import FUNGUS_GENES
from wildkin.features.scent import tables as scents
from wildkin.game.game import Game
from wildkin.records.frames.frame import Columns, Frame, codes_of, words_of
from wildkin.records.frames.picture import EVERYWHERE, read_creatures, read_things
from wildkin.runtime.tables import Array
from wildkin.scenario.commands import Added
from wildkin.server.host.room import HostRoom
from wildkin.server.protocol.requests import GetFrame, InArea
from wildkin.server.protocol.tables import (
    ADVANCE,
    COLUMNS,
    FRAME,
    LAND,
    NO_TINT,
    SCENT,
    SWARD,
    Tables,
)
from wildkin.sim.actions.settings import Target
from wildkin.sim.body.settings import ANATOMY, FEATURES
from wildkin.simulation import Simulation

# In one of the browser's frames.
MAX_CREATURES = 30_000
MAX_THINGS = 4_000  # pieces of food, and as many objects
MAX_EVENTS = 64

MAX_CELLS_A_SIDE = 256


def land(world: Simulation) -> Tables:
    state = world.engine.state
    spawners = world.engine.spawners
    x, y = world.scenario.map.to_units(spawners["x"].astype(float), spawners["y"].astype(float))
    columns = {
        "tiles": {"elevation": state.elevation.ravel(), "terrain": state.terrain.ravel()},
        "spawners": {"x": x, "y": y, "spawner": spawners["type_id"]},
        "fences": spans(world.engine),
    }
    return Tables(LAND, columns)


def sward(world: Simulation) -> Tables:
    tiles, things = world.engine.state.sward.ravel(), world.engine.model.things
    full = things["energy"][tiles["food"]]
    left = np.divide(tiles["energy"], full, out=np.zeros(len(tiles)), where=full > 0)
    columns = {
        "tiles": {"food": tiles["food"], "left": as_shares(left)},
        "things": {"height": things["height"]},
    }
    return Tables(SWARD, columns)


def host_frame(
    room: HostRoom, frame: Frame, added: dict[int, Added], refused: dict[int, str], genes: list[str]
) -> Tables:
    """`added` and `refused` are keyed by each command's place in the request."""
    date, seasons = frame.date, list(room.world.scenario.seasons)
    moment = {
        **date._asdict(),
        "season": seasons.index(date.season) if date.season else NONE,
        "tick": room.world.tick,
        "share": room.pace.share,
        "light": frame.light,
        "dropped": frame.dropped,
        "missed_events": frame.missed_events,
        "era": room.versions["era"],
        "setting_version": room.versions["setting"],
        "land_version": room.versions["land"],
    }
    ticks = np.rint(frame.events.time / room.world.scenario.time.tick)
    actors = words_of(frame.events, "actor")
    lines = [*actors, *(reason.replace("\n", " ") for reason in refused.values())]
    newcomers = np.array([(place, id) for place, ids in added.items() for id in ids]).reshape(-1, 2)
    reasons = np.arange(len(actors), len(lines))
    creatures = _with_lines(frame, "creatures", lines)
    things = _with_lines(frame.things, "things", lines)
    # Another client may have replaced the world since the genes were checked.
    values = [frame.genes.get(name, np.full(len(frame), np.nan)) for name in genes]
    columns = {
        **_shared_tables("host", moment, creatures, things),
        "taken": _taken(room.world.engine, added),
        "genes": {"value": np.array(values).T.ravel()},
        "events": codes_of(frame.events) | {"tick": ticks.astype(np.int64)},
        "added": {"command": newcomers[:, 0], "id": newcomers[:, 1]},
        "refused": {"command": np.array(list(refused)), "reason": reasons},
        "text": {"byte": np.frombuffer("\n".join(lines).encode(), np.uint8)},
    }
    return Tables(ADVANCE, columns)


def _with_lines(table: Columns, name: str, lines: list[str]) -> dict[str, Array]:
    """Return a table's codes, with each actor as the place of its name, added to `lines`."""
    codes = dict(codes_of(table))
    for column in COLUMNS["host"][name]:
        if column.type == "actor":
            actors = codes[column.name].astype(int)
            codes[column.name] = np.where(actors, actors + len(lines) - 1, 0)
            lines += words_of(table, column.name)[1:]
    return codes


def _taken(engine: Engine, added: dict[int, Added]) -> dict[str, Array]:
    taken = {place: it.taken for place, it in added.items() if it.taken}
    things, kinds = (
        {name: code for code, name in enumerate(names)}
        for names in (engine.names.things, engine.names.kinds)
    )
    columns = {
        "command": list(taken),
        "thing": [things.get(it.thing, NONE) for it in taken.values()],
        "energy": [it.energy for it in taken.values()],
        "creature": [NONE if it.creature is None else it.creature for it in taken.values()],
        "kind": [kinds.get(it.kind or "", NONE) for it in taken.values()],
    }
    return {name: np.array(values) for name, values in columns.items()}


def browser_frame(game: Game, request: GetFrame) -> Tables:
    world, engine = game.world, game.world.engine
    everyone = engine.state.creatures[: engine.counters.creatures]
    followed = everyone["id"] == (NONE if request.follow is None else request.follow)
    seen = inside(everyone, request)
    rows = np.flatnonzero(_sample(everyone, seen, MAX_CREATURES) | followed | everyone["held"])
    rows = rows[everyone["id"][rows].argsort()]
    shades, tint_low, tint_high = _tint(engine, request.tint)
    moment = {
        "tick": world.tick,
        "light": world.light,
        "in_view": max(np.count_nonzero(seen), len(rows)),
        "era": game.versions["era"],
        "tint_low": tint_low,
        "tint_high": tint_high,
    }
    creatures = read_creatures(engine, rows)
    creatures["tint"] = shades[rows]
    creatures["browsing"] = _browsing(engine, rows)
    creatures["looks"], shapes = np.hsplit(creatures["looks"], [len(FEATURES)])
    creatures |= zip(ANATOMY, as_shares(shapes.astype(np.float32)).T, strict=True)
    creatures["heading"] = np.rint(creatures["heading"] * (256 / math.tau)).astype(int) % 256
    creatures["emotion"] = np.maximum(creatures["emotion"], 0)  # protocol 1 promised a code here
    columns = _shared_tables("browser", moment, creatures, _things(engine, request))
    return Tables(FRAME, columns | {"events": _events(world, request)})


def _browsing(engine: Engine, rows: Array) -> Array:
    model, tiles = engine.model, engine.state.sward
    found = np.zeros(len(rows), bool)
    if len(tiles):
        who: Any = engine.state.creatures[rows]
        on_tiles = model.actions["target"][who["kind"], who["action"]] == Target.TILE
        grazing = np.flatnonzero(on_tiles & (who["action"] != NONE) & who["arrived"])
        x, y = (who[axis][grazing].astype(int) for axis in ("goal_x", "goal_y"))
        foods = tiles["food"][y, x]
        found[grazing] = (foods != NONE) & (model.things["height"][foods] > 0)
    return found


def _shared_tables(
    audience: Audience,
    moment: dict[str, Any],
    creatures: dict[str, Array],
    things: dict[str, Array],
) -> dict[str, dict[str, Any]]:
    """Return the tables that both frames begin with, with their shares scaled to bytes."""
    looks = dict(zip(FEATURES, as_shares(creatures["looks"]).T, strict=True))
    tables = {"creatures": creatures | looks, "things": dict(things)}
    for name, table in tables.items():
        for column in COLUMNS[audience][name]:
            if column.type == "share":
                table[column.name] = as_shares(table[column.name])
    return {"moment": _one_row(moment), **tables}


def as_shares(shares: Array) -> Array:
    scaled = np.multiply(shares, 255.0, order="C")  # in place from here on, as frames can be large
    np.minimum(np.maximum(scaled, 0, out=scaled), 255, out=scaled)
    return np.asarray(np.rint(scaled, out=scaled), np.uint8)


def inside(rows: Any, view: InArea) -> Any:
    left, top, right, bottom = view.area or EVERYWHERE
    x, y = rows["x"].astype(float), rows["y"].astype(float)  # an edge may overflow a float32
    return (left <= x) & (x <= right) & (top <= y) & (y <= bottom)


def _sample(rows: Any, wanted: Array, most: int) -> Any:
    """Thin a mask by id, so that the same rows stay in it from frame to frame."""
    stride = math.ceil(np.count_nonzero(wanted) / most)
    return wanted & (rows["id"] % stride == 0) if stride > 1 else wanted


def _tint(engine: Engine, name: str | None) -> tuple[Array, float, float]:
    """Return each creature's shade for a gene, and the gene's 1st and 99th percentiles."""
    count = engine.counters.creatures
    shades = np.full(count, NO_TINT)
    if name is None:
        return shades, 0, 0
    gene = code_of(name, engine.names.genes, "a gene")
    has = engine.model.genes["present"][engine.state.creatures["kind"][:count], gene]
    values = engine.state.genes[:count][has, gene]
    low, high = np.percentile(values, [1, 99], method="nearest") if len(values) else (0, 0)
    shades[has] = np.rint((NO_TINT - 1) * ((values - low) / (high - low or 1)).clip(0, 1))
    return shades, low, high


def _things(engine: Engine, request: GetFrame) -> dict[str, Array]:
    things = engine.state.things[: engine.counters.things]
    seen = inside(things, request)
    is_object = (engine.model.things["layer"] == int(ThingLayer.OBJECTS)).take(things["type_id"])
    shown = _sample(things, seen & ~is_object, MAX_THINGS)
    shown |= _sample(things, seen & is_object, MAX_THINGS) | things["held"]
    rows = np.flatnonzero(shown)
    genes = dict(zip(FUNGUS_GENES, as_shares(genes_of(engine, rows)).T, strict=True))
    return read_things(engine, rows) | genes


def _events(world: Simulation, request: GetFrame) -> dict[str, Array]:
    since = world.tick if request.since is None else request.since
    events: Any = world.journal.logs["events"].since(since)[0]
    shown = events["what"] != int(EventType.CALLED)  # the callers' own column shows these
    shown &= inside(events, request) & (events["tick"] < world.tick)
    if np.count_nonzero(shown) > MAX_EVENTS:  # a herd's bites would crowd out a kill
        shown &= events["what"] != int(EventType.ATE)
    events = events.take(np.flatnonzero(shown)[-MAX_EVENTS:])
    return {"event": events["what"], **{name: events[name] for name in ("id", "x", "y", "other")}}


def scent(world: Simulation, name: str) -> Tables:
    """Return one channel of scent. A fine grid is sent in blocks, each as its strongest cell."""
    scenario = world.scenario
    channel = code_of(name, tuple(scenario.scents), "a scent")
    strength = scents.State.of(world.engine).scent[channel, :, :, 0]["strength"]
    block = math.ceil(max(strength.shape) / MAX_CELLS_A_SIDE)
    for axis, cells in enumerate(strength.shape):
        strength = np.maximum.reduceat(strength, np.arange(0, cells, block), axis)
    rows, columns = strength.shape
    grid = {"columns": columns, "rows": rows, "cell": scenario.air.cell * block}
    cells = {"strength": np.rint(255 * strength).ravel()}
    return Tables(SCENT, {"grid": _one_row(grid), "cells": cells})


def _one_row(values: dict[str, Any]) -> dict[str, Array]:
    return {name: np.array([value]) for name, value in values.items()}
