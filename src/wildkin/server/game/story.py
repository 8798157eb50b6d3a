"""What a game remembers that its world does not. None of it affects the world."""

import sys
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from wildkin.scenario.schema import Scenario
from wildkin.server.game.referee import Referee
from wildkin.server.protocol.requests import MOST_NAME_LETTERS

MOST_ENTRIES = 500
MOST_NAMES = 10_000
MOST_GENOMES = 2_000


class Entry(BaseModel, extra="forbid"):
    """Of the chronicle. Saves hold this and not the protocol's entry, so each can change alone."""

    tick: int
    what: Literal["birth", "generation", "species", "merger", "extinction", "death", "crash"]
    text: str
    x: float
    y: float
    creature: int | None


class Story(BaseModel, extra="forbid"):
    origin: Scenario  # before any command changed it
    name: Annotated[str, Field(max_length=MOST_NAME_LETTERS)] = ""  # the world's name
    paused: bool = False
    names: dict[int, Annotated[str, Field(max_length=MOST_NAME_LETTERS)]] = {}  # the player's
    genomes: dict[int, list[float]] = {}  # of founders and the released, who have no birth record
    chronicle: list[Entry] = []
    firsts: dict[str, int] = {}  # the tick of each thing that is chronicled only once
    referee: Referee = Referee()
    forked: int | None = None  # the tick at which the twin began

    def duplicate(self) -> "Story":
        return self.until(sys.maxsize, sys.maxsize)

    def until(self, tick: int, next_id: int) -> "Story":
        """A copy without what came later. Ids from `next_id` on will go to other creatures."""
        referee = self.referee.model_copy(deep=True)
        referee.forget_after(tick)
        return Story.model_construct(
            origin=self.origin,
            name=self.name,
            paused=self.paused,
            names={id: name for id, name in self.names.items() if id < next_id},
            genomes={id: genome for id, genome in self.genomes.items() if id < next_id},
            chronicle=[entry for entry in self.chronicle if entry.tick <= tick],
            firsts={first: when for first, when in self.firsts.items() if when <= tick},
            referee=referee,
            forked=None if self.forked is None or self.forked > tick else self.forked,
        )
