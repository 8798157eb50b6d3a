"""The turning of the year, and what each season does."""

from wildkin.engine.codes import NONE, named_stream
from wildkin.engine.engine import Engine
from wildkin.engine.params import trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.engine.system import serial
from wildkin.features.seasons.tables import Model
from wildkin.runtime.backend import inlined
from wildkin.runtime.rng import key_of, uniform
from wildkin.sim.land.light import day_and_hour

_CONCEPTION = named_stream("conception in season")


@inlined
def year_length(model: Model) -> int:
    """In days."""
    last = model.seasons[len(model.seasons) - 1]
    return last.first + last.days


@inlined
def season_of(model: Model, day: int) -> int:
    season, day_of_year = 0, day % year_length(model)
    for later in model.seasons[1:]:
        season += later.first <= day_of_year
    return season


def begin(engine: Engine) -> None:
    set_season(Model.of(engine), engine.state, 0)


@serial
def turn(model: Model, state: State, scratch: Scratch) -> None:
    """As a tick ends, so that between ticks the season's effects agree with the date."""
    set_season(model, state, 1)


@inlined
def set_season(model: Model, state: State, ticks_ahead: int) -> None:
    season = season_of(model, day_and_hour(model, state, ticks_ahead)[0])
    state.counters[0].cold = model.seasons[season].cold
    for thing, growth in enumerate(state.growth):
        growth.rate = model.seasonal_growth[season, thing]
    for kind, outlook in enumerate(state.outlooks):
        fertility = model.fertility[season, kind]
        outlook.is_out_of_season = fertility.gene == NONE and fertility.constant == 0


@serial
def ripen(model: Model, state: State, scratch: Scratch) -> None:
    """All spawners share one clock, so the season moves each one's next drop along it."""
    abundance = state.counters[0].abundance
    for spawner in state.spawners[: state.counters[0].spawners]:
        rate = state.growth[model.spawners[spawner.type_id].food].rate
        spawner.next_drop = max(0.0, spawner.next_drop + abundance * (1 - rate))


@inlined
def chance_of_young(model: Model, state: State, row: int) -> float:
    season = season_of(model, day_and_hour(model, state, 0)[0])
    return trait(model.fertility[season, state.creatures[row].kind], state.genes[row])


@serial
def limit_births(model: Model, state: State, scratch: Scratch) -> None:
    """Keep the couples that conceive. A litter has one draw."""
    couples, kept = scratch.couples, 0
    for couple in range(scratch.counts[0].couples):
        suitor = couples[couple, 0]
        key = key_of(model.seed, state.counters[0].tick, state.creatures[suitor].id, _CONCEPTION)
        if uniform(key, 0) < chance_of_young(model, state, suitor):
            couples[kept, 0], couples[kept, 1] = suitor, couples[couple, 1]
            kept += 1
    scratch.counts[0].couples = kept
