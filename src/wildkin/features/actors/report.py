"""The host's actors, as a table."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from wildkin.engine.codes import Diet, Guild, Role, labels
from wildkin.engine.dataframes import frame, text, words
from wildkin.engine.engine import Engine
from wildkin.engine.state import BY_SIGHT, Actor
from wildkin.runtime.tables import Array

if TYPE_CHECKING:
    import polars as pl


def actors(engine: Engine) -> pl.DataFrame:
    land, rows = engine.scenario.map, engine.state.actors[engine.state.actors["present"]]
    x, y = land.to_units(rows["x"].astype(float), rows["y"].astype(float))
    radius = rows["radius"].astype(float)
    columns = {
        "name": text([name.decode() for name in rows["name"]]),
        "x": x,
        "y": y,
        "role": text([_roles(engine, actor) for actor in rows]),
        "radius": np.where(radius == BY_SIGHT, np.nan, radius * land.scale),
        "diet": words(rows["diet"], labels(Diet)),
        "eaten": rows["eaten"].astype(float),
    }
    return frame(columns).sort("name")


def actor_names(engine: Engine, events: Array) -> list[str | None]:
    """For each event, its actor's name or None."""
    names: list[str | None] = [None] * len(events)
    for row in np.flatnonzero(events["actor"]):
        names[row] = engine.actor_name(events["actor"][row], events["tick"][row])
    return names


def _roles(engine: Engine, actor: Actor) -> str:
    """Its one role; or else that for each guild, and then for each kind that is an exception."""
    words, by_guild = labels(Role), actor.roles[-1]
    by_kind = actor.roles[: len(engine.names.kinds)]
    if (by_kind == by_guild[0]).all() and (by_guild == by_guild[0]).all():
        return words[int(by_guild[0])]
    named = [(name, role) for name, role in zip(labels(Guild), by_guild, strict=True) if role]
    named += [
        (name, roles[0])
        for name, roles in zip(engine.names.kinds, by_kind, strict=True)
        if (roles != by_guild).any()
    ]
    return ", ".join(f"{name}: {words[role]}" for name, role in named)
