"""Finds the creatures whose plans have a given target, for a command that moves or removes it.

As in sim/directory.py, a search first files anew the rows that could be in its answer. Those are
near the target or loose, as moving notes each creature whose goal is over TETHER off. So a creature
that has a target must keep its goal there.

A command must call `interrupt` or `withdraw` before it moves a row, and `refile` after it has moved
a creature or given it a target. New rows need no call, nor do plans that are dropped.
"""

from wildkin.engine.codes import GUILDS, NO_ACTOR, NONE
from wildkin.engine.directory import LONGEST_LEAP, TETHER
from wildkin.engine.orders import GO_ON, Order, rule
from wildkin.engine.params import Model
from wildkin.engine.prefetch import MOVED
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State
from wildkin.runtime import chains
from wildkin.runtime.backend import inlined
from wildkin.runtime.backend.prefetch import prefetch
from wildkin.scenario.commands import BaseCommand
from wildkin.sim.actions.plan import drop_plan, follows_creature
from wildkin.sim.directory import AHEAD, present_row, refile_creature, square, visit_near


@inlined
def interrupt(model: Model, state: State, scratch: Scratch, row: int) -> None:
    """Drop the plan of every creature that is heading for this one, and then its own."""
    redirect(model, state, scratch, row, NONE)
    drop_plan(state.creatures[row])


@rule(BaseCommand)
def interrupt_creature(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    """A step for the outcome's creature."""
    interrupt(model, state, scratch, scratch.outcome[0].creature)
    return GO_ON


@inlined
def withdraw(model: Model, state: State, scratch: Scratch, row: int) -> None:
    """Drop every plan that is for a thing, and free it."""
    if redirect(model, state, scratch, aim_at_thing(state, row), NONE):
        state.things[row].in_use = False


@inlined
def refile(model: Model, state: State, scratch: Scratch, row: int) -> None:
    """Note a creature's new place or new target."""
    refile_creature(state, scratch, row)
    chains.file(scratch.directory.followers, row, _aim(model, state, state.creatures[row]))


@inlined
def aim_at_thing(state: State, row: int) -> int:
    """An aim is a target of any sort, as one number. A creature's is its row."""
    return len(state.creatures) + row


@inlined
def aim_at_actor(state: State, number: int) -> int:
    return len(state.creatures) + len(state.things) + number - 1


@inlined
def _aim(model: Model, state: State, me: Creature) -> int:
    if me.target == NONE:
        return NONE if me.actor == NO_ACTOR else aim_at_actor(state, me.actor)
    return int(me.target) if follows_creature(model, me) else aim_at_thing(state, me.target)


@inlined
def redirect(model: Model, state: State, scratch: Scratch, aim: int, target: int) -> bool:
    """Give each plan that has an aim another row as its target, or with NONE, drop it.

    Returns whether there was any.
    """
    followers, count, found = scratch.directory.followers, state.counters[0].creatures, False
    _file_followers(model, state, scratch, aim)
    while chains.first(followers, aim) != NONE:
        row = chains.first(followers, aim)
        me = state.creatures[row]
        if row < count and _aim(model, state, me) == aim:
            me.target, found = target, True
            if target == NONE:
                drop_plan(me)
        chains.file(followers, row, _aim(model, state, me) if row < count else NONE)
    return found


@inlined
def _file_followers(model: Model, state: State, scratch: Scratch, aim: int) -> None:
    """Of those that were near the target as the last tick began, new or loose."""
    directory, count = scratch.directory, state.counters[0].creatures
    x, y, far, layers = 0.0, 0.0, float(TETHER + LONGEST_LEAP), GUILDS + 1
    if aim >= aim_at_actor(state, 1):
        target, layers = NONE, 0  # all that heed one are loose
    elif aim >= aim_at_thing(state, 0):
        target = aim - aim_at_thing(state, 0)
        x, y = state.things[target].x, state.things[target].y
    else:
        target, it = aim, state.creatures[aim]
        x, y, far = it.x, it.y, far + it.moved  # a follower's goal may be where it set out from
        if _may_have_left_a_partner(state, scratch, target):
            for row in range(count):
                _file_if_for((model, state, scratch, target), row)
    moves, grid, box = scratch.creature_moves, scratch.creature_grid, square(x, y, far)
    search = model, state, scratch, target
    visit_near(directory.creatures, moves, grid, layers, box, _file_if_for, search)
    for row in range(directory.followers.filed[0], count):
        prefetch(state.creatures, row + AHEAD, MOVED)
        chains.file(directory.followers, row, _aim(model, state, state.creatures[row]))
    directory.followers.filed[0] = count


@inlined
def _may_have_left_a_partner(state: State, scratch: Scratch, row: int) -> bool:
    """One that is led just waits, so only its leader is noted as loose when the two are far apart.

    The leader may since have lost its plan, which its partner learns only in the next tick.
    """
    me, register, moves = state.creatures[row], scratch.directory.creatures, scratch.creature_moves
    is_loose = False
    if me.engaged or me.action == NONE:
        for old_row in moves.listed[: register.turnover[0].loose]:
            is_loose |= present_row(register, moves, old_row) == row
    return is_loose


@inlined
def _file_if_for(search: tuple[Model, State, Scratch, int], row: int) -> None:
    """It reads `Scratch.targets`, which is far smaller than the creatures."""
    model, state, scratch, target = search
    if 0 <= row < state.counters[0].creatures and scratch.targets[row] == target:
        chains.file(scratch.directory.followers, row, _aim(model, state, state.creatures[row]))
