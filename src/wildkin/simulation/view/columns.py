"""The engine's own columns of the creatures, as a user's system reads them."""

import numpy as np

from wildkin.engine.codes import IDLE, Guild, labels
from wildkin.engine.engine import Engine
from wildkin.engine.state import in_use
from wildkin.features.actors.health import health
from wildkin.records.tables import STAGES, positions, seconds, stages
from wildkin.runtime.tables import Array
from wildkin.sim.land.places import tiles_under

_NUMBERS = ("id", "species", "x", "y", "generation", "energy", "body", "comfort")
_STORED = (*_NUMBERS, "held", "controlled", "parent_a", "parent_b")
_DERIVED = ("health", "age", "stage", "kind", "guild", "action", "terrain", "elevation")


def built_in(engine: Engine) -> list[str]:
    needs = (f"need_{name}" for name in engine.names.needs)
    genes = (f"gene_{name}" for name in engine.names.genes)
    return [*_STORED, *_DERIVED, *needs, *genes]


def read(engine: Engine, column: str) -> Array:
    """It may share the state's memory."""
    names, state = engine.names, in_use(engine.state)
    rows = state.creatures
    words = {"kind": names.kinds, "guild": labels(Guild), "action": (*names.actions, IDLE)}
    if column in ("x", "y"):
        return positions(engine, rows["x"], rows["y"])[column]
    if column in _STORED:
        return rows[column]
    if column == "health":
        return health(engine.model, state)
    if column == "terrain":
        return np.array(names.terrain)[state.terrain[tiles_under(rows)]]
    if column == "elevation":
        return state.elevation[tiles_under(rows)]
    if column == "stage":
        return np.array(STAGES)[stages(engine, rows)]
    if column in words:
        return np.array(words[column])[rows[column]]
    if column == "age":
        return np.asarray(seconds(engine, engine.counters.tick - rows["born"]))
    table, name = f"{column[:4]}s", column[5:]
    code = getattr(names, table).index(name)
    present = getattr(engine.model, table)["present"][rows["kind"], code]
    return np.where(present, getattr(state, table)[:, code], np.nan)


def kinds_where_it_falls(engine: Engine, column: str) -> Array:
    """For each kind, whether this is a need that falls by itself, which a system may change."""
    if not column.startswith("need_"):
        return np.zeros(len(engine.names.kinds), bool)
    all_params = engine.model.needs[:, engine.names.needs.index(column[5:])]
    return np.asarray(all_params["present"] & all_params["falls"])
