"""The lists of names that a host's codes count along."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from wildkin.engine.codes import labels
from wildkin.engine.columns import Column
from wildkin.engine.engine import Engine
from wildkin.engine.orders import names_of
from wildkin.records.tables import species_names
from wildkin.scenario.commands import ByName, CodeOf, RowOf
from wildkin.sim.body.settings import ALL_FEATURES

LATER_SPECIES = 2000  # that are given names, beyond those of the world that is baked


class NameList(NamedTuple):
    name: str
    about: str
    words: tuple[str, ...] | Callable[[Engine], Sequence[str]]  # a function, if worlds differ

    def words_in(self, engine: Engine) -> Sequence[str]:
        return self.words(engine) if callable(self.words) else self.words


def of_world(name: str, about: str = "") -> NameList:
    """The rows of a table of the scenario, or another list among a world's Names."""
    return NameList(name, about or f"The world's {name}.", partial(names_of, codes=RowOf(name, "")))


def of_codes(codes: RowOf | CodeOf | ByName) -> NameList:
    """The list that a field of a command counts along."""
    if isinstance(codes, CodeOf):
        name = codes.enum.__name__.lower()
        return NameList(name, f"The codes of each {name}.", labels(codes.enum))
    if codes.table == "sorts":
        return of_world("sorts", "The guilds, and then the world's kinds.")
    return THINGS if codes.table in ("foods", "objects") else of_world(codes.table)


def of_column(column: Column) -> NameList:
    """The list that a column of words counts along."""
    if not column.words:
        return of_world("seasons")  # which are not among a world's Names
    if not callable(column.words):
        return NameList(column.name, f"The codes of each {column.name}.", tuple(column.words))
    words = column.words
    if isinstance(name := words(_Echo()), str):  # type: ignore[arg-type]
        return THINGS if name == "things" else of_world(name)
    return NameList(column.name, column.about, lambda engine: words(engine.names))


class _Echo:
    """Stands for a world's Names, to learn which of its lists a function returns."""

    def __getattr__(self, name: str) -> Any:
        return name


def _species(engine: Engine) -> list[str]:
    return [*species_names(engine, range(engine.counters.lineages + LATER_SPECIES)).values()]


THINGS = of_world("things", "The world's foods and objects.")
SPECIES = NameList("species", f"By id, for up to {LATER_SPECIES:,} more than were baked.", _species)
FEATURES = NameList("feature", "The places of a creature's looks.", ALL_FEATURES)
