"""The memory that a tick or a command can need, which is made sure of before it begins.

Neither can be undone half way, and a copy of the world to go back to would double its size.
"""

from collections.abc import Collection

from wildkin.commands import Command, Configure
from wildkin.engine.engine import Engine
from wildkin.engine.step import most_added
from wildkin.records.journal import Journal
from wildkin.runtime.memory import OutOfMemoryError, can_refuse_little

# Bytes, for arrays that are made on the way and let go.
_A_THREAD = 16 * 2**20  # its stack, Python's own objects, and whatever is small in any world
_A_ROW = 64  # of creatures or of things
_A_TILE = 32  # if the land changes
_FEW_ROWS = 100_000  # of creatures and things: a tick of so few asks for little


def reserve(
    engine: Engine, journal: Journal, commands: Collection[Command], after_tick: bool = False
) -> None:
    """Make room for these commands and then a tick, or raise OutOfMemoryError and change nothing.

    With `after_tick`, the commands will come only after a tick, which may add rows of its own.
    """
    creatures = int(engine.counters.creatures)
    newcomers = things = spare = 0
    if commands or creatures + engine.counters.things > _FEW_ROWS or can_refuse_little():
        asked = sum(command.newcomers for command in commands)
        born, things = most_added(engine.model, engine.state, creatures) if after_tick else (0, 0)
        newcomers = min(asked + born, engine.model.population_limit - creatures)
        spare = working_bytes(engine, journal, creatures + newcomers, commands)
    try:
        engine.make_room(newcomers, things + len(commands), spare)
    except MemoryError:
        raise OutOfMemoryError from None


def working_bytes(
    engine: Engine, journal: Journal, creatures: int, commands: Collection[Command]
) -> int:
    state = engine.state
    size = _A_THREAD * engine.pool.in_use + _A_ROW * (creatures + int(engine.counters.things))
    size += journal.most_growth(state, creatures) + _A_ROW * engine.model.feature_things
    size += engine.grid_bytes  # a feature's system may copy one
    size += 3 * (state.lineages.nbytes + state.centres.nbytes)  # each new species copies them
    if any(command.changes_land or isinstance(command, Configure) for command in commands):
        size += _A_TILE * state.terrain.size
    if any(isinstance(command, Configure) for command in commands):  # which makes a new engine
        size += 3 * sum(rows.nbytes for rows in state)
    return size
