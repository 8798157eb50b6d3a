"""The mushrooms, as a table for users."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wildkin.engine.dataframes import frame, positions
from wildkin.engine.engine import Engine
from wildkin.features.fungi import growth
from wildkin.features.fungi.settings import FUNGUS_GENES

if TYPE_CHECKING:
    import polars as pl


def mushrooms(engine: Engine) -> pl.DataFrame:
    found = growth.mushroom_rows(engine)
    rows, genomes = engine.state.things[found], growth.genes_of(engine, found)
    columns = {"id": rows["id"], **positions(engine, rows["x"], rows["y"])}
    columns |= {name: rows[name] for name in ("energy", "held")}
    genes = {f"gene_{name}": genomes[:, code] for code, name in enumerate(FUNGUS_GENES)}
    return frame(columns | genes).sort("id")
