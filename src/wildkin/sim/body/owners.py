"""Which actor a creature belongs to."""

from wildkin.engine.codes import NO_ACTOR
from wildkin.engine.state import State
from wildkin.runtime.backend import inlined


@inlined
def owner_of(state: State, row: int) -> int:
    """Return the number of the actor that it belongs to, or NO_ACTOR."""
    if state.bonds.shape[1] and state.bonds[row, 0].tameness >= 1:
        return state.bonds[row, 0].tamer
    return NO_ACTOR


@inlined
def share_an_owner(state: State, row: int, other_row: int) -> bool:
    """Two that do neither hunt nor fear each other."""
    owner = owner_of(state, row)
    return owner != NO_ACTOR and owner == owner_of(state, other_row)


@inlined
def are_on_one_side(state: State, row: int, other_row: int) -> bool:
    """Return whether both are wild, or both belong to one actor."""
    return owner_of(state, row) == owner_of(state, other_row)
