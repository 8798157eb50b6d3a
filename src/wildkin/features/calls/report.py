"""The calls that creatures have made, as a table for users."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from wildkin.engine.codes import labels
from wildkin.engine.dataframes import frame, seconds, words
from wildkin.engine.engine import Engine
from wildkin.engine.state import in_use
from wildkin.features.calls.tables import Call, State

if TYPE_CHECKING:
    import polars as pl


def calls(engine: Engine) -> pl.DataFrame:
    state = in_use(State.of(engine))
    rows, codes = made = np.nonzero(state.voices["calls"])
    return frame(
        {
            "id": state.creatures["id"][rows],
            "call": words(codes, labels(Call)),
            "count": state.voices["calls"][made],
            "time": seconds(engine, state.voices["said"][made]),
        }
    ).sort("id", maintain_order=True)
