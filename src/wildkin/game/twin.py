"""Where a twin parted from its world, and what it was at another tick than its own."""

from collections import deque
from collections.abc import Callable

from wildkin.game.timeline import Future, Moment, Past, Timeline
from wildkin.simulation import Simulation
from wildkin.storage.snapshot import Snapshot

Revive = Callable[[Snapshot], Simulation]  # which gives a world the user's systems that it names


def fork_of(
    twin: Simulation | None, tick: int | None, world: Simulation, future: Future | None
) -> Moment | None:
    """The moment of the fork, on a timeline that begins with the world as it is.

    A twin has had exactly the commands that came before its fork, so its log tells how many of
    that tick's those were. If the world had others, it is no twin of this world, and this is None.
    """
    if twin is None or tick is None:
        return None
    logs = twin.journal.commands, world.journal.commands
    known = max(log.complete_from for log in logs)
    # Moves are not compared, as a log keeps only the last of those in one tick.
    shared = deque(it for it in logs[0] if it[0] >= known and it[1].mover is None)
    behind = list(logs[1])
    applied = -len(behind)
    for entry in (*behind, *(future.commands if future else ())):
        when, command = entry
        is_compared = when >= known and command.mover is None
        if when > tick or (when == tick and is_compared and not shared):
            break
        if is_compared and not (shared and shared.popleft() == entry):
            return None
        applied += 1
    return None if shared else Moment(tick, applied)


def caught_up(twin: Snapshot, tick: int, revive: Revive) -> Simulation:
    world = revive(twin)
    world.step(tick - world.tick)
    return world


def remade(
    world: Snapshot, past: Past, is_rewound: bool, fork: Moment, revive: Revive
) -> Simulation:
    """The twin of this world, from its timeline's fork."""
    timeline = Timeline(revive(world))
    timeline.take_up(past, world, is_rewound)
    timeline.seek(*fork)
    timeline.world.step(past.now.tick - fork.tick)
    return timeline.world
