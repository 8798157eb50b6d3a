"""Giving a thinker an option that its own senses did not, once the others have been scored."""

import math
from collections.abc import Callable
from typing import Any

from wildkin.engine.codes import NONE
from wildkin.engine.options import option_slots, remove_slot, spare_slot
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State, Thing
from wildkin.runtime.backend import inlined
from wildkin.runtime.grid import gather, scan
from wildkin.sim.actions.plan import has_given_up
from wildkin.sim.actions.reach import foothold
from wildkin.sim.actions.verbs.eat import edible
from wildkin.sim.food.foraging import likes
from wildkin.sim.mind.scoring import is_prompted, score_options
from wildkin.sim.mind.senses import add_option, out_of_reach


@inlined
def action_with(model: Model, me: Creature, verb: int) -> int:
    """Return its first action that has a verb, or NONE."""
    for code, action in enumerate(model.actions[me.kind]):
        if action.present and action.verb == verb:
            return code
    return NONE


@inlined
def may_try(model: Model, state: State, row: int, code: int, target_id: int) -> bool:
    """Return whether it has neither just given an action up, nor found no way to this target."""
    if has_given_up(state.creatures[row], code, state.counters[0].tick):
        return False
    return target_id == NONE or out_of_reach(model, state, row, code) != target_id


@inlined
def wishes(model: Model, state: State, row: int, code: int) -> bool:
    """Return whether its needs prompt an action."""
    me = state.creatures[row]
    return is_prompted(model, me.kind, code, state.genes[row], state.needs[row], me.active_need)


@inlined
def can_feed_on(model: Model, state: State, row: int, code: int, thing: Thing) -> bool:
    """Return whether it would eat a thing by an action, and for all it knows can get at it."""
    me = state.creatures[row]
    action = model.actions[me.kind, code]
    if edible(thing, action.diet) <= 0 or thing.id == out_of_reach(model, state, row, code):
        return False
    is_within_reach = foothold(model, state, me, action, thing.x, thing.y)[0]
    return is_within_reach and likes(model, state, row, action.diet, thing.type_id)


@inlined
def nearest_thing(
    model: Model,
    state: State,
    scratch: Scratch,
    row: int,
    code: int,
    radius: float,
    will_do: Callable[[Any, Any, int, int, int], bool],
    is_thorough: bool,
) -> int:
    """Return the row of the nearest thing in an action's layer that passes a test, or NONE.

    `will_do` is an inlined function of the model, the state, `row`, `code` and the thing's row.
    Amid plenty, a search that is not thorough ends with the first page that has any.
    """
    me, grid, found = state.creatures[row], scratch.thing_grid, scratch.space.found
    around = scan(grid, model.actions[me.kind, code].layer, me.x, me.y, radius, 0.0)
    nearest, least = NONE, math.inf
    for page in range(around.pages):
        for near in found[: gather(grid, around, page, found)]:
            if near.distance < least and will_do(model, state, row, code, near.row):
                nearest, least = int(near.row), float(near.distance)
        if nearest != NONE and not is_thorough:
            break
    return nearest


@inlined
def withdraw(scratch: Scratch, thinker: int, code: int) -> None:
    """Take away a thinker's options for one action, and keep the rest in order."""
    slots = option_slots(scratch, thinker)
    for slot in range(slots.stop - 1, slots.start - 1, -1):
        if scratch.options[slot].action == code:
            remove_slot(scratch, thinker, slot)


@inlined
def propose(
    model: Model, state: State, scratch: Scratch, thinker: int, code: int, x: float, y: float
) -> int:
    """Make this the action's only option, as appealing as can be, and return its slot."""
    withdraw(scratch, thinker, code)
    row, slot = scratch.thinkers[thinker], spare_slot(scratch, thinker)
    add_option(state, scratch, thinker, code, x, y, 1.0)
    score_options(model, state, scratch, row, range(slot, slot + 1))
    return slot
