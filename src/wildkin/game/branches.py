"""The courses of a game that it has left, and that Undo and Redo bring back.

They stand in a row with the present one among them. Whatever would drop a future or a twin puts
the game as it stood before the present one. Undo moves to the left, and Redo to the right.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, count
from time import time_ns
from typing import Annotated, Literal, NamedTuple

import numpy as np
from pydantic import Field

from wildkin.game.changes import Deed
from wildkin.game.story import Story
from wildkin.game.timeline import Future, Moment, Past, blocks_behind
from wildkin.simulation import Simulation
from wildkin.storage.snapshot import Snapshot

MAX_BRANCHES = 12
MAX_BYTES = 16 * 2**20

Way = Literal["undo", "redo"]

_labelled = count()


@dataclass(frozen=True)
class GameSnapshot:
    """All of a game that is saved. It shares nothing that the game will change."""

    world: Snapshot
    story: Story
    twin: Snapshot | None
    future: Future | None

    def names_after(self, other: "GameSnapshot") -> dict[int, str]:
        """Return its names, and those that another branch gave to creatures that they share."""
        own = self.story.names
        if not (given := {id: it for id, it in other.story.names.items() if own.get(id) != it}):
            return dict(own)
        ours, theirs = self.origins(given), other.origins(given)
        return own | {id: it for id, it in given.items() if ours.get(id) == theirs.get(id)}

    def origins(self, ids: Collection[int]) -> dict[int, tuple[int, bytes]]:
        """When and with what genes each began: after a parting, one id can go to two creatures."""
        last = replace(self.future.end if self.future else self.world, systems={})
        logs = Simulation.from_snapshot(last).journal.logs
        first: dict[int, tuple[int, bytes]] = {}
        for rows, genomes in (logs[name].about(ids) for name in ("births", "genomes")):
            for row, genome in zip(rows, genomes, strict=True):
                had = genome[np.abs(genome) > 0]  # a gene that it lacks is 0 or NaN
                first.setdefault(int(row["id"]), (int(row["tick"]), had.tobytes()))
        return first


class UndoPoint(NamedTuple):
    """One step of Undo: a change, and the moment before it."""

    before: Moment
    deed: Deed

    @property
    def about(self) -> str:
        return self.deed.in_words()


def _new_id() -> str:
    """A later one sorts after an earlier one, even within one beat of a coarse clock."""
    return f"{time_ns():016x}{next(_labelled):08x}"


@dataclass(frozen=True)
class Label:
    """What a branch has that the one which took its place lacks."""

    about: str  # what the player did to leave it
    until: int | None  # the tick to which its play goes on
    twin: bool
    worth: int  # the ticks of play, its twin's too, that only it holds
    id: Annotated[str, Field(pattern="^[0-9a-f]{1,32}$")] = field(default_factory=_new_id)


@dataclass(frozen=True)
class Branch:
    label: Label
    snapshot: GameSnapshot
    past: Past
    changes: tuple[UndoPoint, ...]
    began: Moment
    fork: Moment | None

    def snapshots(self) -> list[Snapshot]:
        worlds = (self.snapshot.world, self.snapshot.twin, *self.past.snapshots())
        return [it for it in worlds if it]


class Branches:
    def __init__(self) -> None:
        self._sides: dict[Way, list[Branch]] = {"undo": [], "redo": []}  # the nearest last
        self.latest: Label | None = None  # of the one that was last set aside

    def __iter__(self) -> Iterator[Branch]:
        return chain(*self._sides.values())

    def nearest(self, way: Way) -> Branch | None:
        return next(reversed(self._sides[way]), None)

    def lasting(self) -> list[tuple[Way, Branch]]:
        """Return the branches that no limit drops: the nearest either way, and the longest."""
        longest = max(self, key=lambda it: it.label.worth, default=None)
        sides = self._sides.items()
        return [(way, it) for way, side in sides for it in side if it is side[-1] or it is longest]

    def take(self, way: Way) -> Branch:
        return self._sides[way].pop()

    def put(self, way: Way, branch: Branch, present: Snapshot) -> None:
        """Memory that the `present` world uses anyway is not counted against the limit."""
        self._sides[way].append(branch)
        self.latest, shared = branch.label, blocks_behind([present])
        if len(list(self)) > MAX_BRANCHES:
            self._drop_one()
        while self._bytes(shared) > MAX_BYTES:
            fullest = max((it.past for it in self), key=lambda past: len(past.checkpoints))
            if not (fullest.thin() or self._drop_one()):
                break

    def _drop_one(self) -> bool:
        """Drop the branch that holds the least play, if any may go."""
        kept = {id(it) for _, it in self.lasting()}
        sides = self._sides.values()
        spare = [(side, at) for side in sides for at, it in enumerate(side) if id(it) not in kept]
        if spare:
            side, at = min(spare, key=lambda place: place[0][place[1]].label.worth)
            del side[at]
        return bool(spare)

    def _bytes(self, shared: dict[int, int]) -> int:
        blocks = blocks_behind(snapshot for branch in self for snapshot in branch.snapshots())
        return sum(size for block, size in blocks.items() if block not in shared)
