"""Creatures leave their scent where they stand."""

from wildkin.core.jit import kernel
from wildkin.habitat.scent import is_due, leave
from wildkin.life.body import is_egg
from wildkin.model.engine import Engine
from wildkin.model.laws import Model, trait
from wildkin.model.state import State


def leave_marks(engine: Engine) -> None:
    if is_due(engine):
        air = engine.scenario.air
        _mark(engine.model, engine.state, air.cell, air.faintest)


@kernel
def _mark(model: Model, state: State, cell: int, faintest: float) -> None:
    for row in range(state.tally[0].creatures):
        me, genome = state.creatures[row], state.genes[row]
        if me.held or is_egg(state, me):
            continue
        for channel in range(len(state.scent)):
            law = model.smells[me.kind, channel]
            strength = trait(law.emits, genome) + me.willing * trait(law.courting_emits, genome)
            marks = state.scent[channel, int(me.y) // cell, int(me.x) // cell]
            leave(marks, min(1.0, strength), me.id, faintest)
