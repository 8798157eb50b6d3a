"""One creature's search for the targets of one action, and the option slots that they fill."""

from typing import NamedTuple

from numpy import float32

from wildkin.engine.codes import NO_ACTOR, NONE, Source
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Option
from wildkin.runtime.backend import inlined
from wildkin.runtime.grid import Sighting
from wildkin.runtime.rng import Key, absorb
from wildkin.runtime.tables import Table


class Search(NamedTuple):
    scratch: Scratch
    row: int
    action: int
    radius: float
    skipped: int  # the id of a target to leave out
    was_blocked: bool  # whether the creature lately found no way to a target
    key: Key
    draw: float
    found: Table[Sighting]
    slots: Table[Option]  # those that this action may use


@inlined
def nearness(search: Search, distance: float) -> float:
    """Return 1 beside the creature, and 0 at the edge of its range or, on a detour, beyond."""
    return max(0.0, 1.0 - distance / search.radius)


@inlined
def shortlist(seen: Table[Sighting], kept: int, one: Sighting, will_do: bool, appeal: float) -> int:
    """Put a sighting after those that are kept, and return how many are kept now.

    It has no branch, so the processor can weigh the next before it knows whether this will do.
    """
    place = seen[kept]
    place.row, place.distance, place.appeal = one.row, one.distance, appeal
    return kept + will_do


@inlined
def could_win(search: Search, used: int, appeal: float) -> bool:
    """Return whether a target of this appeal would take a slot, or tie for one."""
    if used < len(search.slots):
        return True
    for slot in search.slots:  # noqa: SIM110
        if float32(appeal) >= slot.appeal:
            return True
    return False


@inlined
def offer(
    search: Search, used: int, row: int, id: int, x: float, y: float, distance: float, appeal: float
) -> int:
    """Keep a target if it is among the action's most appealing. Returns the slots now used."""
    if id == search.skipped and row != NONE:
        return used
    slots, slot = search.slots, used
    if used < len(slots):
        used += 1
    else:
        slot = 0
        for other in range(1, used):
            if not _beats(search, slots[other].appeal, slots[other].target_id, slots[slot]):
                slot = other
        if not _beats(search, appeal, id, slots[slot]):
            return used
    fill(slots[slot], search.action, x, y, distance, appeal)
    slots[slot].target, slots[slot].target_id = row, id
    return used


@inlined
def fill(option: Option, action: int, x: float, y: float, distance: float, appeal: float) -> None:
    """Make a slot an option with no target. Every field is reset, as options are saved."""
    option.action, option.target, option.target_id = action, NONE, NONE
    option.x, option.y, option.distance, option.appeal = x, y, distance, appeal
    option.source, option.what, option.actor = Source.SENSED, 0, NO_ACTOR
    option.sureness = option.novelty = option.surprise = option.pull = 0.0


@inlined
def _beats(search: Search, appeal: float, id: int, rival: Option) -> bool:
    """Break ties by a hash of the ids, because the order of a search would favour one direction."""
    if float32(appeal) != rival.appeal:
        return appeal > rival.appeal
    return bool(absorb(search.key, id + 1) > absorb(search.key, rival.target_id + 1))
