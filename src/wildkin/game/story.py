"""What a game remembers that its world does not. None of it affects the world."""

import sys
from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field

from wildkin.game.changes import Changes
from wildkin.game.names import Name
from wildkin.game.referee import Referee
from wildkin.game.timeline import Moment
from wildkin.records.tables import species_names
from wildkin.scenario.schema import Scenario
from wildkin.simulation import Simulation

MAX_NAMES = 10_000


class Toll(NamedTuple):
    """The commonest causes among the last deaths, each with its count."""

    causes: Annotated[list[tuple[str, int]], Field(min_length=1)]
    among: int


class Entry(BaseModel, extra="forbid", frozen=True):
    """An entry of the chronicle: who and what, from which a sentence is made when it is read.

    Saves hold this and not the protocol's entry, so each can change alone.
    """

    tick: int
    what: Literal[
        "birth", "generation", "species", "merger", "extinction", "death", "crash", "kill", "killer"
    ]
    x: float | None
    y: float | None
    creature: int | None = None
    parents: list[int] = []
    generation: int = 0
    cause: str = ""
    kind: str = ""
    species: int = 0
    other: int = 0  # the species that it split from, blended into or preys on
    guild: str = ""  # that crashed, from `peak` to `left`
    peak: int = 0
    left: int = 0
    toll: Toll | None = None
    text: str | None = None  # in place of the facts, where a save of format 1 had only this


def species_key(world: Simulation, species: int) -> str:
    """After a rewind, a species' id can go to another. Its name must not."""
    lineage = world.engine.lineages[species]
    return f"{species} {lineage.kind} {lineage.appeared}"


class Story(BaseModel, extra="forbid"):
    origin: Scenario  # before any command changed it
    name: Name = ""  # the world's name
    paused: bool = False
    names: dict[int, Name] = {}  # the player's
    species_names: dict[str, Name] = {}  # likewise, by `species_key`
    chronicle: list[Entry] = []
    changes: Changes = Changes()
    firsts: dict[str, int] = {}  # the tick of each thing that is chronicled only once
    referee: Referee = Referee()
    forked: int | None = None  # the tick at which the twin began

    def names_of_species(self, world: Simulation, ids: Iterable[int]) -> dict[int, str]:
        """By id: the player's name for each, or else its own. `world` may be the twin."""
        own, given = species_names(world.engine, ids), self.species_names
        return {id: given.get(species_key(world, id), name) for id, name in own.items()}

    def duplicate(self) -> "Story":
        return self.until(Moment(sys.maxsize, 0), sys.maxsize)

    def until(self, moment: Moment, next_id: int) -> "Story":
        """A copy without what came later. Ids from `next_id` on will go to other creatures."""
        tick, referee = moment.tick, self.referee.model_copy(deep=True)
        referee.forget_after(tick)
        cut_short = {
            "names": {id: name for id, name in self.names.items() if id < next_id},
            "chronicle": [entry for entry in self.chronicle if entry.tick <= tick],
            "changes": self.changes.until(moment),
            "firsts": {first: when for first, when in self.firsts.items() if when <= tick},
            "referee": referee,
            "forked": None if self.forked is None or self.forked > tick else self.forked,
        }
        return self.model_copy(update=cut_short)
