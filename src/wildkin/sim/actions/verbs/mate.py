"""Mate with a willing creature whose genes are similar enough. A male only waits to be courted."""

from wildkin.engine.codes import EventType
from wildkin.engine.events import emit
from wildkin.engine.params import ActionParams, Model, trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State, genes_of
from wildkin.runtime.backend import inlined
from wildkin.runtime.backend.prefetch import prefetch
from wildkin.runtime.grid import Sighting
from wildkin.runtime.maths import power
from wildkin.runtime.tables import LINE, Table
from wildkin.sim.body.body import can_mate
from wildkin.sim.heredity.outlook import may_breed
from wildkin.sim.heredity.sexes import courts, is_courted
from wildkin.sim.heredity.similarity import allure, mate_appeal, similarity_of
from wildkin.sim.mind.search import Search, shortlist


@inlined
def is_able(model: Model, state: State, me: Creature, action: ActionParams) -> bool:
    return can_mate(model, state, me) & may_breed(state, me) & courts(model, me)


@inlined
def weigh(model: Model, state: State, search: Search, seen: Table[Sighting]) -> int:
    kind, willing, kept = state.creatures[search.row].kind, 0, 0
    for one in seen:
        other = state.creatures[one.row]
        will_do = other.willing & (other.kind == kind) & is_courted(model, other)
        willing = shortlist(seen, willing, one, will_do & (one.row != search.row), 0.0)
    for one in seen[:willing]:
        prefetch(genes_of(state).genotypic, one.row, LINE)
    params = model.kinds[kind].breeding
    for one in seen[:willing]:
        alike = similarity_of(model, state, search.row, one.row)
        appeal = mate_appeal(alike, min(one.distance, search.radius), search.radius, params)
        for gene in range(state.genes.shape[1] * model.kinds[kind].has_preferences):
            appeal += allure(model, state, search.row, one.row, gene)
        kept = shortlist(seen, kept, one, alike >= params.compatibility, appeal)
    return kept


@inlined
def settle(model: Model, state: State, scratch: Scratch, row: int) -> bool:
    me = state.creatures[row]
    partner = state.creatures[me.target]
    emit(state, scratch.buffer, EventType.MATED.value, me, partner.id)
    _rest(model, state, row)
    if not model.kinds[me.kind].breeding.sires:
        _rest(model, state, me.target)
    me.willing = partner.willing = False  # so that none has two young in a tick
    return True


@inlined
def _rest(model: Model, state: State, row: int) -> None:
    me = state.creatures[row]
    kind = model.kinds[me.kind]
    rest = trait(kind.breeding.interval, state.genes[row]) * power(me.bulk, kind.body.life_scaling)
    rest /= model.pace_of_life * state.outlooks[me.kind].haste
    me.fertile_from = state.counters[0].tick + max(1, round(rest / model.dt))
    me.comfort = 0.0
