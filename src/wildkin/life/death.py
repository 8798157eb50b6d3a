"""Deaths: the carcass, the ledger and the record."""

from wildkin.core.jit import inlined, kernel
from wildkin.core.rows import Array
from wildkin.habitat.food import add_thing
from wildkin.life.rows import survivors, sweep
from wildkin.life.shuffling import bequeath
from wildkin.model.codes import NONE, Cause, Happening
from wildkin.model.engine import Engine
from wildkin.model.laws import Model
from wildkin.model.news import News, announce
from wildkin.model.state import Creature, State


def bury(engine: Engine) -> None:
    """Deal with every creature that has a cause of death."""
    staying = survivors(engine)
    bequeath(engine, staying)
    _bury(engine.model, engine.state, engine.scratch.news, staying)
    sweep(engine, staying)


@kernel
def _bury(model: Model, state: State, news: News, staying: Array) -> None:
    tally = state.tally[0]
    for row in range(len(staying)):
        if staying[row] != NONE:
            continue
        me = state.creatures[row]
        tally.ledger.burned += me.burned
        if me.cause == Cause.REMOVED:
            tally.ledger.exported += me.body + me.energy
        else:
            _leave_carcass(model, state, me)
        _register(state, news, me)


@inlined
def _leave_carcass(model: Model, state: State, me: Creature) -> None:
    carcass = add_thing(model, state, model.carcass, me.body + me.energy, me.x, me.y)
    if me.cause == Cause.HUNTED:
        law = model.kinds[me.kind].body
        carcass.prey, carcass.fresh = me.kind, carcass.energy * law.kill_share
        carcass.stale_from = state.tally[0].tick + round(law.fresh_for / model.dt)


@inlined
def _register(state: State, news: News, me: Creature) -> None:
    tally, counts = state.tally[0], news.counts[0]
    death = news.deaths[counts.deaths]
    death.tick, death.id, death.born, death.generation = tally.tick, me.id, me.born, me.generation
    death.x, death.y, death.kind, death.guild, death.cause = me.x, me.y, me.kind, me.guild, me.cause
    counts.deaths += 1
    death.species = me.species
    tally.deaths[me.guild, me.cause] += 1
    event = announce(state, news, Happening.DIED.value, me, NONE)
    if me.cause == Cause.WOUNDS:
        event.actor = me.attacker
    lineage = state.lineages[me.species]
    lineage.population -= 1
    if lineage.population == 0:
        lineage.extinct = tally.tick
        announce(state, news, Happening.EXTINCTION.value, me, me.species)
