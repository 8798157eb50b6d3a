"""The energy ledger, as users see it."""

from wildkin.engine.state import State, in_use


def balance_sheet(state: State) -> dict[str, float]:
    """Energy since the start. The first two entries sum to the same as the rest."""
    state = in_use(state)
    ledger, creatures = state.counters[0].ledger, state.creatures
    entries = {
        "grown": ledger.grown,
        "imported": ledger.imported,
        "exported": ledger.exported,
        "burned": ledger.burned + creatures["burned"].sum(),
        "undigested": ledger.undigested,
        "rotted": ledger.rotted,
        "in_creatures": creatures["energy"].sum() + creatures["body"].sum(),
        "in_food": state.things["energy"].sum() + state.sward["energy"].astype(float).sum(),
    }
    return {name: float(energy) for name, energy in entries.items()}
