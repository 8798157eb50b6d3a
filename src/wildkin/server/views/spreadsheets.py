"""Tables to download."""

from collections.abc import Iterator
from copy import copy

import polars as pl

from wildkin.engine import dataframes
from wildkin.engine.names import code_of
from wildkin.game.game import Game
from wildkin.lab.output.table_files import kept_as_text
from wildkin.records import tables
from wildkin.runtime.errors import WildkinError
from wildkin.server.net.routes import title
from wildkin.simulation import Simulation
from wildkin.simulation.read_only import ReadOnlyWorld

TABLES = ("history", "census", "creatures", "births", "deaths", "species", "allele_frequencies")
_OF_CREATURES = ("creatures", "births", "deaths")


def logs_of(game: Game) -> list[str]:
    """Return its tables that are made from logs. Only a world with loci has alleles to count."""
    has = {"allele_frequencies": bool(game.world.engine.scenario.sites)}
    return [name for name in TABLES if name in tables.OF_LOG and has.get(name, True)]


class Sheet:
    """A table as it stood. Make it on the room's thread, and then read it on any."""

    def __init__(self, game: Game, name: str, of_twin: bool) -> None:
        code_of(name, TABLES, "a table")
        if not (world := (game.twin if game.is_forked else None) if of_twin else game.world):
            raise WildkinError("This game has no twin at this moment. Fork it first.")
        self.name, self._make_twin = name, game.twin_maker() if of_twin else None
        self._names = dict(game.story.names) if name in _OF_CREATURES and not of_twin else None
        self._names_of_species = game.story.names_of_species
        self.title = title(game.story.name, game.world if self._make_twin else world)
        self._take(world)

    def _take(self, world: Simulation) -> None:
        self._engine = world.engine  # of which only the rules are read
        self._species = self._names_of_species(world, range(len(world.engine.lineages)))
        self._log = copy(world.journal.logs.get(tables.log_of(self.name)))
        self._frames: list[pl.DataFrame] = (
            [] if self.name in tables.OF_LOG else [getattr(ReadOnlyWorld(world), self.name)()]
        )

    def align(self) -> None:
        """Bring a twin's table to the tick that its world shows."""
        if self._make_twin:
            self._take(self._make_twin())

    def check(self) -> float:
        """Check its chunks, and return the time from which it has every row."""
        if self._log is not None and self._log.backlog:
            for chunk in self._log.backlog.chunks:
                chunk.check()
        return self._complete_from()

    def _complete_from(self) -> float:
        tick = 0 if self._log is None else self._log.whole_from()
        return float(dataframes.seconds(self._engine, tick))

    def frames(self) -> Iterator[pl.DataFrame]:
        """Yield the rows in pieces, with the names that the player gave."""
        pieces = () if self._log is None else self._log.pieces()
        for rows in self._frames or (tables.OF_LOG[self.name](self._engine, *it) for it in pieces):
            if self._names is not None:
                rows = rows.with_columns(name=_named("id", self._names))
            if self.name == "species":
                rows = rows.with_columns(name=_named("id", self._species))
            elif self.name in ("census", *_OF_CREATURES):
                rows = rows.with_columns(species_name=_named("species", self._species))
            yield rows

    def csv(self, complete_from: float) -> Iterator[bytes]:
        """Yield the table as CSV, and break off if it has fewer rows than `check` promised."""
        for number, rows in enumerate(self.frames()):
            yield rows.write_csv(include_header=not number, include_bom=not number).encode()
        if self._complete_from() > complete_from:
            raise OSError(f"A chunk of {self.name} was lost during its download.")


def _named(column: str, names: dict[int, str]) -> pl.Expr:
    return kept_as_text(pl.col(column).replace_strict(names, default=None, return_dtype=pl.String))
