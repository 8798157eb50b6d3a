"""Noting why a creature did not do as the hand wished, and putting that in words."""

import numpy as np

from wildkin.engine.engine import Engine
from wildkin.engine.state import in_use
from wildkin.features.hand.tables import Rebuff, Refusal, State
from wildkin.runtime.tables import table
from wildkin.sim.mind.explain.mating import BLOCKERS, hindered

_NO_REBUFF: Rebuff = table(Rebuff, 1)[0]
_REFUSALS: dict[int, str] = {
    Refusal.NO_USE: "it has no use for that",
    Refusal.INDIGESTIBLE: "it can't stomach that",
    Refusal.FULL: "it is full",
    Refusal.PUT_OFF: "the like has lately sickened it",
    Refusal.PROMISED: "it is busy with its mate",
}


def note_rebuff(engine: Engine, row: int, **fields: int) -> None:
    """Set these fields of a creature's Rebuff. Any others that still hold are kept."""
    engine.allocate("rebuffs")
    state = State.of(engine)
    state.rebuffs[row, 0] = rebuff_of(engine, row)
    for name, value in fields.items():
        state.rebuffs[name][row] = value
    state.creatures[row].rebuffed = True


def rebuff_of(engine: Engine, row: int) -> Rebuff:
    """Return a creature's Rebuff, which is all zeros if none holds."""
    state = State.of(engine)
    return state.rebuffs[row, 0] if state.creatures[row].rebuffed else _NO_REBUFF


def rebuff(engine: Engine, row: int) -> str:
    """Return a sentence on why it did not do as the hand wished, or nothing."""
    last = rebuff_of(engine, row)
    if last.declined in _REFUSALS:
        gift = engine.names.things[last.declined_type]
        return f"It was offered the {gift}, and declined: {_REFUSALS[last.declined]}."
    if last.unmatched not in BLOCKERS:
        return ""
    creatures, who, why = in_use(engine.state).creatures, "its mate", BLOCKERS[last.unmatched]
    for other in np.flatnonzero(creatures["id"] == last.unmatched_by).tolist():
        kind = engine.names.kinds[creatures[other].kind]
        who = "it" if other == row else f"{kind} {last.unmatched_by}"
        why = hindered(engine, other, last.unmatched)
    return f"It was put down, and made no match: {who} {why}."
