"""A creature's plan as steps, and how it came by that plan."""

from wildkin.engine.codes import NO_ACTOR, NONE
from wildkin.engine.engine import Engine
from wildkin.engine.names import subject_of
from wildkin.runtime import maths
from wildkin.sim.actions.plan import actor_of, follows_creature, has_gift
from wildkin.sim.actions.reach import is_stranded
from wildkin.sim.actions.settings import Target
from wildkin.sim.body.body import is_egg
from wildkin.sim.mind.explain.options import action_settings, feature_words, is_planned

_ASHORE = "dry land"


def plan(engine: Engine, row: int) -> list[str]:
    state = engine.state
    me = state.creatures[row]
    if me.held or is_egg(state, me):
        return []
    if is_stranded(engine.model, state, me):
        return [f"make for {_own_ground(engine, row)}"]
    distance = maths.hypot(me.goal_x - me.x, me.goal_y - me.y)
    if me.controlled:
        return [f"go {distance:.1f} tiles to where it is steered" if me.pace else "stand"]
    if me.action == NONE:
        return []
    rule = action_settings(engine, row, me.action)
    verb = rule.properties
    steps = [verb.phrase or engine.names.actions[me.action]]
    if verb.breeds and not me.led and engine.model.kinds[me.kind].breeding.incubation:
        steps.append("lay an egg")
    if me.actor != NO_ACTOR and verb.preposition:
        steps = [f"{steps[0]} {verb.preposition} {_target(engine, row)}"]
    if me.seeking:
        return [f"go {distance:.1f} tiles {_destination(engine, row)}", *steps]
    if me.waiting:
        return [f"wait for {_target(engine, row)} to be free", *steps]
    if me.arrived or verb.moves or verb.target == Target.NOTHING:
        return steps
    if verb.target == Target.TERRAIN:
        return [f"go to the nearest {rule.terrain}", *steps]
    way = "go round an obstacle" if me.detouring else f"go {distance:.1f} tiles"
    return [f"{way} to {_target(engine, row)}", *steps]


def _own_ground(engine: Engine, row: int) -> str:
    me = engine.state.creatures[row]
    is_dry = engine.model.terrains[engine.state.terrain[int(me.y), int(me.x)]].walkable
    if engine.model.kinds[me.kind].swims:
        return "water that suits it"
    return "ground that suits it" if is_dry else _ASHORE


def _destination(engine: Engine, row: int) -> str:
    """Where a creature that is seeking is going, in the words of the feature that offered it."""
    action = engine.state.creatures[row].action
    for option in engine.state.considered[row]:
        if option.action == action and (words := feature_words(engine, row, option)):
            return words.destination
    return "to see what is there"


def _target(engine: Engine, row: int) -> str:
    me = engine.state.creatures[row]
    if me.actor != NO_ACTOR:
        return actor_of(engine.state, me).name.decode()
    if me.target == NONE:
        food = engine.state.sward[int(me.goal_y), int(me.goal_x)].food
        return f"the {subject_of(engine.names, food) or 'ground'}"
    if follows_creature(engine.model, me):
        other = engine.state.creatures[me.target]
        return f"{engine.names.kinds[other.kind]} {other.id}"
    return f"the {engine.names.things[engine.state.things[me.target].type_id]}"


def note(engine: Engine, row: int, preface: str) -> str:
    """Return what accounts for its plan. `preface` comes first, if it is free to choose."""
    me = engine.state.creatures[row]
    if me.held:
        return "It is being held."
    if me.controlled:
        return "It is under control, and chooses nothing."
    if is_egg(engine.state, me):
        seconds = (me.born - engine.counters.tick) * engine.model.dt
        return f"It is an egg, and hatches in {seconds:.1f} s."
    return f"{preface} {_how_it_was_chosen(engine, row)}".strip()


def _how_it_was_chosen(engine: Engine, row: int) -> str:
    """How it came by its plan, unless that is simply its best option."""
    model, state = engine.model, engine.state
    me, kind = state.creatures[row], model.kinds[state.creatures[row].kind]
    if is_stranded(model, state, me):
        where = "out of the water" if _own_ground(engine, row) == _ASHORE else "there"
        return f"It can do nothing else until it is {where}."
    if me.action == NONE:
        return ""
    if has_gift(model, me):
        return f"It was given {_target(engine, row)}."
    if me.matched:
        return f"It was {'matched with' if me.led else 'put down beside'} {_target(engine, row)}."
    if me.led:
        return f"This was begun by {_target(engine, row)}, and it had no say."
    if me.waiting and kind.queues:
        return f"It will leave for anything that scores over {me.worth:.2f}."
    options = [option for option in state.considered[row] if option.action != NONE]
    floor = kind.mind.least_score
    if kind.has_floor and options and options[0].score <= floor:
        return f"Nothing else was worth doing: it takes a score over {floor:.2f} to stir it."
    if kind.queues and me.worth <= floor:
        return "It has just tired of a queue, and will choose afresh after this."
    planned = [is_planned(engine, row, option) for option in options]
    if not planned or planned[0]:
        return ""
    if not any(planned):
        return "It chose this earlier, and nothing has scored enough to replace it."
    keeps = "" if kind.sees_through else ", and keeps to it while it is among them"
    return f"It drew this by chance from its best {kind.mind.best_of} options{keeps}."
