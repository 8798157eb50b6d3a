"""A world's past, as checkpoints and the commands between them, from which any moment is remade."""

import math
import weakref
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from wildkin.commands import Command, validated
from wildkin.records import command_log
from wildkin.runtime.errors import WildkinError
from wildkin.scenario.commands import Added
from wildkin.simulation import Simulation
from wildkin.storage.saves import arrays_of
from wildkin.storage.snapshot import Snapshot
from wildkin.storage.whole_logs import keep_whole

CHECKPOINT_TICKS = 100
CHECKPOINT_COMMANDS = 500  # or those given while paused would all be kept, and all be replayed
CHECKPOINT_SHARE = 1 / 16  # likewise, of the bytes that commands may take
MAX_CHECKPOINTS = 64
MIN_CHECKPOINTS = 4
MAX_BYTES = 256 * 2**20
SHARED_BYTES = 2**30  # for all the timelines of a process

_sizes: dict[int, int] = {}  # of each of those, by its id


class Moment(NamedTuple):
    """Several commands can share a tick, so a tick alone does not say where in the past one is."""

    tick: int
    applied: int  # commands since the timeline began


@dataclass
class Checkpoint:
    moment: Moment
    snapshot: Snapshot
    commands: list[tuple[int, Command]] = field(default_factory=list)  # up to the next checkpoint
    command_bytes: int = 0

    def extend(self, commands: list[tuple[int, Command]]) -> None:
        self.commands += commands
        self.command_bytes += _size_of(commands)

    def keep_first(self, count: int) -> None:
        self.command_bytes -= _size_of(self.commands[count:])
        del self.commands[count:]

    @property
    def is_full(self) -> bool:
        max_bytes = CHECKPOINT_SHARE * command_log.MAX_BYTES
        return len(self.commands) >= CHECKPOINT_COMMANDS or self.command_bytes >= max_bytes


class Future(NamedTuple):
    """What lies ahead of a rewound world."""

    commands: list[tuple[int, Command]]
    end: Snapshot


class Past(NamedTuple):
    """A timeline that has been set aside."""

    now: Moment
    checkpoints: list[Checkpoint]

    def copy(self) -> "Past":
        return Past(self.now, [replace(it, commands=list(it.commands)) for it in self.checkpoints])

    def snapshots(self) -> list[Snapshot]:
        return [kept.snapshot for kept in self.checkpoints]

    def thin(self) -> bool:
        """Drop every other checkpoint. Returns whether it had any to spare."""
        kept = self.checkpoints
        if len(kept) <= MIN_CHECKPOINTS:
            return False
        for spare in range(len(kept) - 2, 0, -2):
            kept[spare - 1].extend(kept.pop(spare).commands)
        return True


class Timeline:
    """Step the world and apply commands through this, and not directly."""

    def __init__(self, world: Simulation, future: Future | None = None) -> None:
        self.world = world
        keep_whole(world.engine, world.journal)  # so a checkpoint holds few rows
        weakref.finalize(self, _sizes.pop, id(self), None)
        self._applied = 0
        self._checkpoints: list[Checkpoint] = []
        self._keep()
        self.is_rewound = future is not None
        if future:
            self._checkpoints[0].extend(future.commands)
            end = Moment(future.end.tick, len(future.commands))
            self._checkpoints.append(Checkpoint(end, future.end))

    @property
    def now(self) -> Moment:
        return Moment(self.world.tick, self._applied)

    @property
    def first(self) -> Moment:
        return self._checkpoints[0].moment

    @property
    def last(self) -> Moment:
        return self._checkpoints[-1].moment if self.is_rewound else self.now

    def future(self) -> Future | None:
        if not self.is_rewound:
            return None
        commands = [command for kept in self._checkpoints for command in kept.commands]
        return Future(
            commands[self._applied - self.first.applied :], self._checkpoints[-1].snapshot
        )

    def past(self) -> Past:
        return Past(self.now, self._checkpoints).copy()

    def take_up(self, past: Past, world: Snapshot, is_rewound: bool) -> None:
        """Become another timeline. `world` is as it stood there."""
        self.world.restore(world)
        self._applied, self._checkpoints = past.now.applied, past.copy().checkpoints
        self.is_rewound = is_rewound

    def step(self) -> None:
        self.world.step()
        if self.world.tick % CHECKPOINT_TICKS == 0:
            self._keep()

    def apply(self, command: Command) -> Added:
        """If the command is refused, the future is kept."""
        command = validated(command)  # as the world's log will have it
        added = self.world.apply(command)
        self.drop_future()
        self._checkpoints[-1].extend([(self.world.tick, command)])
        self._applied += 1
        if self._checkpoints[-1].is_full:
            self._keep()
        while len(self._checkpoints) > 1 and self._has_too_many_commands():
            del self._checkpoints[0]
        return added

    def seek(self, tick: int, applied: float = math.inf) -> None:
        """Remake the world at a tick, after the commands of that tick or only the first few."""
        if not self.first.tick <= tick <= self.last.tick:
            raise WildkinError(
                f"The timeline runs from tick {self.first.tick} to {self.last.tick}, "
                f"so it can't go to {tick}."
            )
        if not self.is_rewound:
            self._keep()
        start = [kept for kept in self._checkpoints if kept.moment <= (tick, applied)][-1]
        world, self._applied = self.world, start.moment.applied
        world.restore(start.snapshot)
        for when, command in start.commands:
            if when > tick or self._applied >= applied:
                break
            world.step(when - world.tick)
            world.apply(command)
            self._applied += 1
        world.step(tick - world.tick)
        self.is_rewound = self.now < self._checkpoints[-1].moment

    def recover(self) -> None:
        """Leave a world that broke off in the middle of a tick, for the last checkpoint."""
        self.is_rewound = True
        self.seek(*self._checkpoints[-1].moment)
        self._checkpoints[-1].keep_first(0)

    def drop_future(self) -> None:
        """Make the moment that was last sought the end of the timeline."""
        if self.is_rewound:
            self.is_rewound = False
            self._checkpoints = [kept for kept in self._checkpoints if kept.moment <= self.now]
            last = self._checkpoints[-1]
            last.keep_first(self._applied - last.moment.applied)

    def _keep(self) -> None:
        kept = self._checkpoints
        if kept and kept[-1].moment == self.now:
            return
        kept.append(Checkpoint(self.now, self.world.snapshot()))
        while len(kept) > MAX_CHECKPOINTS or (self._is_too_large() and len(kept) > MIN_CHECKPOINTS):
            spare = min(range(1, len(kept) - 1), key=self._loss)
            kept[spare - 1].extend(kept.pop(spare).commands)

    def _has_too_many_commands(self) -> bool:
        """The limits are the log's, as a rewound game's save holds the commands ahead of it."""
        return (
            self._applied - self.first.applied > self.world.scenario.limits.commands
            or sum(kept.command_bytes for kept in self._checkpoints) > command_log.MAX_BYTES
        )

    def _loss(self, place: int) -> float:
        """The gap that dropping a checkpoint would leave. It matters less in the far past."""
        before, after = (self._checkpoints[place + side].moment.tick for side in (-1, 1))
        return (after - before) / math.sqrt(1 + self.world.tick - before)

    def _is_too_large(self) -> bool:
        """While the timelines together are, each keeps a checkpoint short of an equal share."""
        size = _sizes[id(self)] = self._bytes()
        is_short = sum(_sizes.values()) > SHARED_BYTES
        with_another = size + size / len(self._checkpoints)
        return size > MAX_BYTES or (is_short and with_another > SHARED_BYTES / len(_sizes))

    def _bytes(self) -> int:
        return sum(blocks_behind(kept.snapshot for kept in self._checkpoints).values())


def blocks_behind(snapshots: Iterable[Snapshot]) -> dict[int, int]:
    """The size of each block of memory that they use, by its id, as many are shared."""
    tables = (rows for snapshot in snapshots for rows in arrays_of(snapshot).values())
    blocks = (rows.base if isinstance(rows.base, np.ndarray) else rows for rows in tables)
    return {id(block): block.nbytes for block in blocks}


def _size_of(commands: list[tuple[int, Command]]) -> int:
    return sum(command_log.size_of(command) for _, command in commands)
