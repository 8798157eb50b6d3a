"""How a creature gets about, in words."""

from collections.abc import Iterator

from wildkin.engine.engine import Engine
from wildkin.engine.params import trait
from wildkin.features.moving.tables import State
from wildkin.runtime.words import spaced
from wildkin.sim.land.gaits import can_stand, depth_at, ease_of, flies


def explain(engine: Engine, row: int) -> list[str]:
    model, state = engine.model, State.of(engine)
    me, sentences = state.creatures[row], list(_height(engine, row))
    terrain = engine.names.terrain[state.terrain[int(me.y), int(me.x)]]
    moving = engine.scenario.biologies[engine.names.kinds[me.kind]].moving
    if moving.speeds.get(terrain) and not me.aloft:
        ease = ease_of(model, state, row)
        sentences.append(f"In the {spaced(terrain)} it goes at {ease:.0%} of its speed.")
    if (steepest := model.gaits[model.gaits[me.gait].on_foot].steepest) < 1:
        sentences.append(f"It can't cross a slope of over {steepest:.3g} a tile on foot.")
    return sentences


def _height(engine: Engine, row: int) -> Iterator[str]:
    model, state = engine.model, State.of(engine)
    me = state.creatures[row]
    kind = model.kinds[me.kind]
    if me.held:
        return
    if me.aloft:
        cost = trait(kind.flight.cost, state.genes[row]) * me.bulk
        yield (
            f"It is flying {state.wings[row, 0].altitude:.1f} tiles up, where only a flier can "
            f"catch it. That burns {cost:.2g} energy a second."
        )
    elif kind.swims and (depth := depth_at(model, state, me.x, me.y)):
        yield (
            f"It is swimming in water {depth:g} tiles deep. Only a swimmer, or a hunter that can "
            "dip so far, can catch it there."
        )
    elif flies(model, me) and can_stand(model, state, me.gait, me.x, me.y):
        yield "It has landed, and can be caught until it takes off."
