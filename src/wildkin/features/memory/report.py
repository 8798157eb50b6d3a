"""Creatures' memories, as a table for users."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from wildkin.engine.codes import GROUND
from wildkin.engine.dataframes import frame, positions, seconds, words
from wildkin.engine.engine import Engine
from wildkin.engine.names import subject_of
from wildkin.engine.state import in_use
from wildkin.features.memory.tables import State

if TYPE_CHECKING:
    import polars as pl


def memories(engine: Engine) -> pl.DataFrame:
    state = in_use(State.of(engine))
    held = np.nonzero(state.memories["sureness"])
    rows = state.memories[held]
    subjects = [subject_of(engine.names, what) for what in range(GROUND + 1)]
    columns = {
        "id": state.creatures["id"][held[0]],
        "what": words(rows["what"], subjects),
        "time": seconds(engine, rows["when"]),
        **positions(engine, rows["x"], rows["y"]),
        **{name: rows[name] for name in ("sureness", "told", "empty")},
    }
    return frame(columns).sort("id", maintain_order=True)
