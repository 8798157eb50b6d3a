"""The memory that a tick or a command can need, which is made sure of before it begins.

Neither can be undone half way, and a copy of the world to go back to would double its size.
"""

from collections.abc import Collection
from contextlib import suppress

from wildkin.commands import Command, Configure
from wildkin.engine.engine import Engine
from wildkin.engine.events import longer_batch
from wildkin.engine.layout import OWNERS
from wildkin.engine.step import ADDED_TO, most_added
from wildkin.records.journal import Journal
from wildkin.runtime.backend.bundle import Bundle
from wildkin.runtime.memory import OutOfMemoryError, can_refuse_little

# Bytes, for arrays that are made on the way and let go.
_A_THREAD = 16 * 2**20  # its stack, Python's own objects, and whatever is small in any world
_A_ROW = 64  # of creatures or of things
_A_TILE = 32  # if the land changes
_FEW_ROWS = 100_000  # of creatures and things: a tick of so few asks for little
_SLACK = 128  # rows


def reserve(
    engine: Engine, journal: Journal, commands: Collection[Command], after_tick: bool = False
) -> None:
    """Make room for these commands and then a tick, or raise OutOfMemoryError and change nothing.

    With `after_tick`, the commands will come only after a tick, which may add rows of its own.
    """
    counters = engine.counters
    creatures, spare = int(counters.creatures), 0
    rows: dict[str, int] = {}
    if commands or creatures + counters.things > _FEW_ROWS or can_refuse_little():
        added = most_added(engine.model, creatures, counters.spawners, counters.lineages)
        rows = {owner: int(most) * after_tick for owner, most in zip(ADDED_TO, added, strict=True)}
        for command in commands:
            rows |= {
                owner: rows.get(owner, 0) + command.rows_added(owner) for owner in command.adds
            }
        rows["creatures"] = min(rows["creatures"], engine.model.population_limit - creatures)
        spare = working_bytes(engine, journal, creatures + rows["creatures"], commands)
    try:
        engine.make_room(spare, **rows)
    except MemoryError:
        raise OutOfMemoryError from None


def reserve_for_frames(engine: Engine) -> None:
    """Make room for a host's world to double, as a frame has no time for its tables to grow.

    The system gives memory only to rows that come to be used. If it refuses, they grow later.
    """
    counters = engine.counters
    rows = {it: min(int(getattr(counters, it)), _FEW_ROWS) + _SLACK for it in OWNERS}
    rows["creatures"] = min(rows["creatures"], engine.model.population_limit - counters.creatures)
    with suppress(MemoryError):
        engine.make_room(**rows)
    engine.pool.fit(int(counters.creatures))


def make_room_for(engine: Engine, command: Command) -> None:
    """And for a tick, as a command may tally as much as one. Past the limit, it will be refused."""
    rows = {owner: command.rows_added(owner) for owner in command.adds}
    left = engine.model.population_limit - int(engine.counters.creatures)
    engine.make_room(**rows | {"creatures": min(command.newcomers, left)})


def working_bytes(
    engine: Engine, journal: Journal, creatures: int, commands: Collection[Command]
) -> int:
    state = engine.state
    size = _A_THREAD * max(engine.pool.in_use, engine.pool.team)
    size += _A_ROW * (creatures + int(engine.counters.things))
    # A batch of ticks goes on while the table has room for the next one's young.
    later = 2 * len(state.creatures) // (2 + engine.model.largest_litter)
    later = max(creatures, later) + longer_batch(later)
    size += journal.most_growth(state, later) + _A_ROW * engine.model.feature_things
    if any(command.changes_land or isinstance(command, Configure) for command in commands):
        size += _A_TILE * state.terrain.size
    if any(isinstance(command, Configure) for command in commands):  # which makes a new engine
        size += 3 * _bytes_of(state) + _bytes_of(engine.scratch)
    return size


def _bytes_of(bundle: Bundle) -> int:
    """Its tuples hold only views of the state, and are left out."""
    return sum(
        _bytes_of(it) if isinstance(it, Bundle) else getattr(it, "nbytes", 0) for it in bundle
    )
