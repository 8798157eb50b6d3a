"""Why a creature does not breed, in words."""

import numpy as np

from wildkin.engine.codes import NONE, MatingBlocker, NeedDynamics
from wildkin.engine.engine import Engine
from wildkin.engine.params import trait
from wildkin.engine.state import in_use
from wildkin.runtime.words import spaced
from wildkin.sim.body.body import age_of, is_adult, is_egg
from wildkin.sim.body.metabolism import bodily_level
from wildkin.sim.heredity.similarity import allure
from wildkin.sim.mind.readiness import readiness

BLOCKERS: dict[int, str] = {
    MatingBlocker.TOO_YOUNG: "is too young",
    MatingBlocker.BRED_LATELY: "bred lately",
    MatingBlocker.TOO_HUNGRY: "is too hungry",
    MatingBlocker.CONTENT: "has no need to mate",
    MatingBlocker.ALONE: "had none of its kind beside it",
    MatingBlocker.UNAPPROACHABLE: "is fleeing",
    MatingBlocker.TOO_UNLIKE: "is too unlike it",
    MatingBlocker.BARREN: "is of a kind that never mates",
    MatingBlocker.MATCHED: "is already matched",
    MatingBlocker.CONTROLLED: "is under control",
    MatingBlocker.SWIMMING: "is in the water",
    MatingBlocker.NO_ROOM: "can have no young while the world is full",
    MatingBlocker.OTHER_KIND: "is of another kind",
    MatingBlocker.HELD: "is being held",
    MatingBlocker.TOO_MANY: "is of a kind that has reached the top of its range of numbers",
    MatingBlocker.OUT_OF_SEASON: "does not breed in this season",
    MatingBlocker.SAME_SEX: "is of the same sex",
}


def unready(engine: Engine, row: int) -> str | None:
    """Why it is not ready for a mate, as a clause."""
    why = readiness(engine, row)
    return f"it {hindered(engine, row, why)}" if why else None


def attractions(engine: Engine, row: int, mate_id: int) -> str:
    """What its preferences make of a mate's genes, to follow a clause about that mate."""
    creatures = in_use(engine.state).creatures
    return "".join(
        f", and its {spaced(name)} of {engine.state.genes[mate, code]:.2g} is "
        f"{'attractive' if amount > 0 else 'off-putting'}"
        for mate in np.flatnonzero(creatures["id"] == mate_id).tolist()
        for code, name in enumerate(engine.names.genes)
        if round(amount := allure(engine.model, engine.state, row, mate, code), 2)
    )


def hindered(engine: Engine, row: int, why: int) -> str:
    """A MatingBlocker with what lies behind it, to follow the creature's name."""
    model, state, me = engine.model, engine.state, engine.state.creatures[row]
    if why == MatingBlocker.TOO_YOUNG and not is_egg(state, me):
        is_stunted = age_of(model, state, me) >= me.maturity and not is_adult(model, state, me)
        return "has not eaten enough to grow up" if is_stunted else BLOCKERS[why]
    if why in (MatingBlocker.CONTENT, MatingBlocker.BRED_LATELY) and _needs_comfort(engine, row):
        first = [] if why == MatingBlocker.CONTENT else [BLOCKERS[why]]
        return " and ".join(first + _discomforts(engine, row)) or "is not comfortable enough yet"
    return BLOCKERS[why]


def _needs_comfort(engine: Engine, row: int) -> bool:
    model, kind = engine.model, engine.state.creatures[row].kind
    need = model.actions[kind, model.kinds[kind].mating].need
    return bool(need != NONE and model.needs[kind, need].dynamics == NeedDynamics.COMFORT)


def _discomforts(engine: Engine, row: int) -> list[str]:
    """What is making its comfort fall."""
    model, state, me = engine.model, engine.state, engine.state.creatures[row]
    met = trait(model.kinds[me.kind].comfort.met, state.genes[row])
    unmet = [
        name
        for name, params, level in zip(
            engine.names.needs, model.needs[me.kind], state.needs[row], strict=True
        )
        if bodily_level(params, level) < met
    ]
    crowding = ["is too crowded by other hunters"] if me.crowded else []
    return crowding + ([f"must first see to {' and '.join(unmet)}"] if unmet else [])
