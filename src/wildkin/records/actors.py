"""The host's actors, as a table."""

import numpy as np
import polars as pl

from wildkin.core.rows import Array
from wildkin.model.codes import Diet, Guild, Role, labels
from wildkin.model.engine import Engine
from wildkin.model.state import BY_SIGHT, Actor

_COLUMNS = {
    "name": pl.String,
    "x": pl.Float64,
    "y": pl.Float64,
    "role": pl.String,
    "radius": pl.Float64,
    "diet": pl.String,
    "eaten": pl.Float64,
}


def actors(engine: Engine) -> pl.DataFrame:
    land = engine.scenario.map
    rows = [
        (
            actor.name.decode(),
            *land.to_units(float(actor.x), float(actor.y)),
            _roles(engine, actor),
            None if actor.radius == BY_SIGHT else float(actor.radius) * land.scale,
            labels(Diet)[actor.diet],
            actor.eaten,
        )
        for actor in engine.state.actors
        if actor.present
    ]
    return pl.DataFrame(rows, _COLUMNS, orient="row").sort("name")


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
