"""What seasons add to a world."""

from wildkin.engine.codes import NONE
from wildkin.engine.engine import Engine
from wildkin.engine.feature import Feature, Tables
from wildkin.features.seasons import year
from wildkin.features.seasons.date import date_in, move_to
from wildkin.features.seasons.tables import Model


def _explain(engine: Engine, row: int) -> list[str]:
    model, me, effects = Model.of(engine), engine.state.creatures[row], []
    if extra := engine.counters.cold / me.warmth:
        effects.append(f"the cold adds {extra:.0%} to its upkeep")
    chance = year.chance_of_young(model, engine.state, row)
    if chance < 1 and model.kinds[me.kind].mating != NONE:
        effects.append(f"{chance:.0%} of its matings have young" if chance else "it does not breed")
    return [f"It is {date_in(engine).season}, so {' and '.join(effects)}."] if effects else []


def _reconfigure(before: Tables, after: Tables) -> None:
    """The date stays as it was. If there were no seasons, the first begins."""
    date = date_in(before)
    model, seasons = Model.of(after), list(after.scenario.seasons)
    if date.season:
        move_to(model, after.state, date.year, seasons.index(date.season), date.day)
    else:
        move_to(model, after.state, 1, 0, 1)


SEASONS = Feature(
    "seasons",
    is_on=lambda scenario: bool(scenario.seasons),
    model=Model,
    systems=(year.begin, year.ripen, year.limit_births, year.turn),
    explain=_explain,
    reconfigure=_reconfigure,
)
