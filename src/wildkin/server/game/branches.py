"""The courses of a game that it has left, and that Undo and Redo bring back.

They stand in a row with the present one among them. Whatever would drop a future or a twin puts
the game as it stood before the present one. Undo moves to the left, and Redo to the right.
"""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Literal, NamedTuple

from wildkin.records.snapshot import Snapshot
from wildkin.server.game.changes import Deed
from wildkin.server.game.story import Story
from wildkin.server.game.timeline import Future, Moment, Past, blocks_behind

MOST_BRANCHES = 12
MOST_BYTES = 16 * 2**20

Way = Literal["undo", "redo"]


@dataclass(frozen=True)
class Keepsake:
    """All of a game that is saved. It shares nothing that the game will change."""

    world: Snapshot
    story: Story
    twin: Snapshot | None
    future: Future | None


class Change(NamedTuple):
    before: Moment
    deed: Deed

    @property
    def about(self) -> str:
        return self.deed.in_words()


@dataclass(frozen=True)
class Label:
    """What a branch has that the one which took its place lacks."""

    about: str  # what the player did to leave it
    until: int | None  # the tick to which its play goes on
    twin: bool
    worth: int  # the ticks of play, its twin's too, that only it holds
    id: str = field(default_factory=lambda: secrets.token_hex(6))


@dataclass(frozen=True)
class Branch:
    label: Label
    keepsake: Keepsake
    past: Past
    changes: tuple[Change, ...]
    began: Moment
    fork: Moment | None

    def snapshots(self) -> list[Snapshot]:
        worlds = (self.keepsake.world, self.keepsake.twin, *self.past.snapshots())
        return [it for it in worlds if it]


class Branches:
    def __init__(self) -> None:
        self._sides: dict[Way, list[Branch]] = {"undo": [], "redo": []}  # the nearest last
        self.latest: Label | None = None  # of the one that was last set aside

    def __iter__(self) -> Iterator[Branch]:
        return chain(*self._sides.values())

    def nearest(self, way: Way) -> Branch | None:
        return next(reversed(self._sides[way]), None)

    def neighbours(self) -> dict[Way, Branch]:
        return {way: side[-1] for way, side in self._sides.items() if side}

    def take(self, way: Way) -> Branch:
        return self._sides[way].pop()

    def put(self, way: Way, branch: Branch, present: Snapshot) -> None:
        """Memory that the `present` world uses anyway is not counted against the limit."""
        self._sides[way].append(branch)
        self.latest, shared = branch.label, blocks_behind([present])
        if len(list(self)) > MOST_BRANCHES:
            self._drop_one()
        while self._bytes(shared) > MOST_BYTES:
            fullest = max((it.past for it in self), key=lambda past: len(past.checkpoints))
            if not (fullest.thin() or self._drop_one()):
                break

    def _drop_one(self) -> bool:
        """The one that holds the least play, but never the nearest either way."""
        spare = [(side, at) for side in self._sides.values() for at in range(len(side) - 1)]
        if spare:
            side, at = min(spare, key=lambda place: place[0][place[1]].label.worth)
            del side[at]
        return bool(spare)

    def _bytes(self, shared: dict[int, int]) -> int:
        blocks = blocks_behind(snapshot for branch in self for snapshot in branch.snapshots())
        return sum(size for block, size in blocks.items() if block not in shared)
