"""Where a thinker's options lie. A slot is a row of both `Scratch.options` and `Scratch.terms`.

The last slots are a full-size run for each of the tick's thinkers. Few need so many, so sensing
packs their options into the slots before those, and the rest is never touched. A thinker uses its
own run only if it gains an option later, or if the packed slots run out.
"""

from wildkin.engine.scratch import Scratch
from wildkin.runtime.backend import atomics, inlined

_THINKERS_A_CLAIM = 32  # a thread claims the most that so many could need, and fits in what it can


@inlined
def option_slots(scratch: Scratch, thinker: int) -> range:
    """The slots of its options. They move when it gains one."""
    first = int(scratch.first_slots[thinker])
    return range(first, first + scratch.option_counts[thinker])


@inlined
def claim_slots(scratch: Scratch, thinkers: int) -> tuple[int, int]:
    """Return the start and end of some packed slots, for a thread with so many thinkers to go.

    If there are too few left, it gets none. Each share of the thinkers has its own stretch of the
    slots, so that they stay in one core's caches from tick to tick. Any thread may claim from any
    stretch, so one that is not in a team just uses the last share that it had.
    """
    shares = len(scratch.claimed_slots)
    share, room = scratch.space.share[0] % shares, len(scratch.options) // shares
    size = scratch.most_options * min(thinkers, _THINKERS_A_CLAIM)
    start, limit = share * room, min((share + 1) * room, own_run(scratch, 0))
    if start + scratch.claimed_slots[share] + size > limit:  # a plain look is cheaper than a claim
        return 0, 0
    first = start + atomics.add(scratch.claimed_slots, share, size)
    return (first, first + size) if first + size <= limit else (0, 0)


@inlined
def own_run(scratch: Scratch, thinker: int) -> int:
    """The first slot of its full-size run."""
    return len(scratch.options) - scratch.most_options * (scratch.counts[0].thinkers - thinker)


@inlined
def spare_slot(scratch: Scratch, thinker: int) -> int:
    """Return the slot after its options, which is one of them once it is counted."""
    old, new = int(scratch.first_slots[thinker]), own_run(scratch, thinker)
    if old != new:
        for place in range(scratch.option_counts[thinker]):
            _copy_slot(scratch, old + place, new + place)
        scratch.first_slots[thinker] = new
    return new + int(scratch.option_counts[thinker])


@inlined
def add_slot(scratch: Scratch, thinker: int) -> int:
    """Give it one more option, for the caller to fill, and return the slot."""
    slot = spare_slot(scratch, thinker)
    scratch.option_counts[thinker] += 1
    return slot


@inlined
def remove_slot(scratch: Scratch, thinker: int, slot: int) -> None:
    """Take away one of its options. Those after it move up."""
    scratch.option_counts[thinker] -= 1
    for place in range(slot, option_slots(scratch, thinker).stop):
        _copy_slot(scratch, place + 1, place)


@inlined
def _copy_slot(scratch: Scratch, source: int, target: int) -> None:
    scratch.options[target] = scratch.options[source]
    for term in range(scratch.terms.shape[1]):
        scratch.terms[target, term] = scratch.terms[source, term]
