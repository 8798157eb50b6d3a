"""Tables to download."""

import polars as pl

from wildkin.core.errors import WildkinError
from wildkin.lab.table_files import kept_as_text
from wildkin.model.names import code_of
from wildkin.server.game.game import Game

TABLES = ("history", "census", "creatures", "births", "deaths", "species")
_OF_CREATURES = ("creatures", "births", "deaths")


def table(game: Game, name: str, of_twin: bool) -> pl.DataFrame:
    """With a column for the names that the player gave."""
    code_of(name, TABLES, "a table")
    if not (world := game.twin if of_twin else game.world):
        raise WildkinError("This game has no twin. Fork it first.")
    rows: pl.DataFrame = getattr(world, name)()
    if of_twin or name not in _OF_CREATURES:
        return rows
    given = pl.col("id").replace_strict(game.story.names, default=None, return_dtype=pl.String)
    return rows.with_columns(name=kept_as_text(given))
