"""Catching the sickness, paying for it, recovering, and losing immunity."""

from wildkin.engine.codes import GUILDS, NONE, named_stream
from wildkin.engine.params import Model, trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.system import creatures, parallel, serial
from wildkin.features.infection.tables import Case, State, Status
from wildkin.runtime import maths
from wildkin.runtime.backend import inlined
from wildkin.runtime.grid import gather, scan
from wildkin.runtime.rng import key_of, uniform
from wildkin.sim.body.body import is_egg

_CONTACT, _COURSE = named_stream("contact"), named_stream("course of infection")


@serial
def infect_founders(model: Model, state: State, scratch: Scratch) -> None:
    for row in range(state.counters[0].creatures):
        params = model.kinds[state.creatures[row].kind].infection
        if params.enabled and _draw(model, state, row, _COURSE, 1) < params.first_cases:
            state.cases[row, 0].status = Status.SICK


@serial
def transmit(model: Model, state: State, scratch: Scratch) -> None:
    """Serial, as the sick write to their neighbours. The result is the same in any order."""
    found = scratch.space.found
    for row in range(state.counters[0].creatures):
        me, case = state.creatures[row], state.cases[row, 0]
        if case.status != Status.SICK or _is_new(state, case) or me.held:
            continue
        reach = model.kinds[me.kind].infection.range
        for layer in range(GUILDS):
            around = scan(scratch.creature_grid, layer, me.x, me.y, reach, 0.0)
            for page in range(around.pages):
                for near in found[: gather(scratch.creature_grid, around, page, found)]:
                    _expose(model, state, near.row, row)


@inlined
def _expose(model: Model, state: State, row: int, sick_row: int) -> None:
    """Of several that infect one creature in the same tick, the eldest counts as the source."""
    case, sick = state.cases[row, 0], state.creatures[sick_row]
    has_later_source = case.status == Status.SICK and _is_new(state, case) and case.source > sick.id
    if case.status == Status.SUSCEPTIBLE or has_later_source:
        chance = _chance(model, state, row, model.kinds[sick.kind].infection.transmission)
        if _draw(model, state, row, _CONTACT, sick.id) < chance:
            _become(state, case, Status.SICK.value)
            case.source = sick.id


@parallel(creatures)
def progress(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    for row in range(start, stop):
        me, genome, case = state.creatures[row], state.genes[row], state.cases[row, 0]
        params = model.kinds[me.kind].infection
        if not params.enabled or is_egg(state, me):
            continue
        rate = params.resistance_cost * trait(params.resistance, genome)
        rate += params.cost * (case.status == Status.SICK)
        cost = min(me.energy, rate * me.bulk * model.dt)
        me.energy -= cost
        me.burned += cost
        draw = _draw(model, state, row, _COURSE, 0)
        if case.status == Status.SUSCEPTIBLE:
            if draw < _chance(model, state, row, params.spillover):
                _become(state, case, Status.SICK.value)
                case.source = NONE
        elif case.status == Status.IMMUNE:
            if draw * trait(params.immunity, genome) < model.dt:
                _become(state, case, Status.SUSCEPTIBLE.value)
        elif not _is_new(state, case) and draw * trait(params.duration, genome) < model.dt:
            _become(state, case, Status.IMMUNE.value)


@inlined
def _chance(model: Model, state: State, row: int, rate: float) -> float:
    """Return the chance that a creature is infected in one tick of exposure at this rate."""
    params = model.kinds[state.creatures[row].kind].infection
    susceptibility = params.enabled * (1 - trait(params.resistance, state.genes[row]))
    return 1 - maths.exp(-rate * susceptibility * model.dt)


@inlined
def _become(state: State, case: Case, status: int) -> None:
    case.status, case.since = status, state.counters[0].tick


@inlined
def _is_new(state: State, case: Case) -> bool:
    """A case neither spreads nor ends in its first tick, so a long tick favours neither."""
    return case.since == state.counters[0].tick


@inlined
def _draw(model: Model, state: State, row: int, stream: int, number: int) -> float:
    tick, creature_id = state.counters[0].tick, state.creatures[row].id
    return uniform(key_of(model.seed, tick, creature_id, stream), number)
