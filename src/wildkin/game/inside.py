"""The server's one door to the parts of a World that are not public.

Read what these give, and change a world only through its own methods or `rewind`. Don't keep an
engine or a journal: Configure and a rewind replace both.
"""

from collections.abc import Mapping, Sequence

from wildkin.commands import Command
from wildkin.engine.engine import Engine
from wildkin.records.frames.events import EventReader
from wildkin.records.frames.frame import Columns, Frame
from wildkin.records.frames.picture import Area
from wildkin.records.journal import Journal
from wildkin.runtime.tables import Array
from wildkin.storage.snapshot import Snapshot, frozen
from wildkin.world import World


def engine_of(world: World) -> Engine:
    return world._engine


def journal_of(world: World) -> Journal:
    return world._journal


def timetable_of(world: World) -> Mapping[int, Mapping[str, Command]]:
    """The scenario's interventions, by tick and then by key."""
    return world._timetable


def is_mid_tick(world: World) -> bool:
    return world._mid_tick


def frame_of(world: World, area: Area, share: float, reader: EventReader) -> Frame:
    return world._frame(area, share, reader)


def snapshot_of(world: World) -> Snapshot:
    """It shares nothing that the world will change."""
    return frozen(world._snapshot("save"))


def world_of(saved: Snapshot) -> World:
    return World._of(saved)


def rewind(world: World, saved: Snapshot) -> None:
    world._resume(saved, world._systems.functions, 1)


def codes_of(table: Columns) -> dict[str, Array]:
    """A frame's columns, with codes in place of words."""
    return table._columns


def words_of(table: Columns, column: str) -> Sequence[str]:
    """What the codes of a frame's column count along."""
    return table._words[column]
