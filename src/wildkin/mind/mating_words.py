"""Why a creature does not breed, in words."""

from wildkin.life.body import age_of, is_adult, is_egg
from wildkin.life.metabolism import spoils_comfort
from wildkin.mind.readiness import readiness
from wildkin.model.codes import NONE, Hindrance, Law
from wildkin.model.engine import Engine
from wildkin.model.laws import trait

HINDRANCES: dict[int, str] = {
    Hindrance.TOO_YOUNG: "is too young",
    Hindrance.BRED_LATELY: "bred lately",
    Hindrance.TOO_HUNGRY: "is too hungry",
    Hindrance.CONTENT: "has no need to mate",
    Hindrance.ALONE: "had none of its kind beside it",
    Hindrance.UNAPPROACHABLE: "is fleeing",
    Hindrance.TOO_UNLIKE: "is too unlike it",
    Hindrance.BARREN: "is of a kind that never mates",
    Hindrance.MATCHED: "is already matched",
    Hindrance.CONTROLLED: "is under control",
    Hindrance.SWIMMING: "is in the water",
    Hindrance.NO_ROOM: "can have no young while the world is full",
    Hindrance.OTHER_KIND: "is of another kind",
    Hindrance.HELD: "is being held",
}


def unready(engine: Engine, row: int) -> str | None:
    """Why it is not ready for a mate, as a clause."""
    why = readiness(engine, row)
    return f"it {hindered(engine, row, why)}" if why else None


def hindered(engine: Engine, row: int, why: int) -> str:
    """A Hindrance with what lies behind it, to follow the creature's name."""
    model, state, me = engine.model, engine.state, engine.state.creatures[row]
    if why == Hindrance.TOO_YOUNG and not is_egg(state, me):
        is_stunted = age_of(model, state, me) >= me.maturity and not is_adult(model, state, me)
        return "has not eaten enough to grow up" if is_stunted else HINDRANCES[why]
    if why in (Hindrance.CONTENT, Hindrance.BRED_LATELY) and _needs_comfort(engine, row):
        first = [] if why == Hindrance.CONTENT else [HINDRANCES[why]]
        return " and ".join(first + _discomforts(engine, row)) or "is not comfortable enough yet"
    return HINDRANCES[why]


def _needs_comfort(engine: Engine, row: int) -> bool:
    model, kind = engine.model, engine.state.creatures[row].kind
    need = model.actions[kind, model.kinds[kind].mating].need
    return bool(need != NONE and model.needs[kind, need].law == Law.COMFORT)


def _discomforts(engine: Engine, row: int) -> list[str]:
    """What is making its comfort fall."""
    model, state, me = engine.model, engine.state, engine.state.creatures[row]
    met = trait(model.kinds[me.kind].comfort.met, state.genes[row])
    unmet = [
        name
        for name, law, level in zip(
            engine.names.needs, model.needs[me.kind], state.needs[row], strict=True
        )
        if spoils_comfort(law, level, met)
    ]
    crowding = ["is too crowded by other hunters"] if me.crowded else []
    return crowding + ([f"must first see to {' and '.join(unmet)}"] if unmet else [])
