"""What immigration adds to a world."""

from wildkin.engine.columns import Column, stored
from wildkin.engine.engine import Engine
from wildkin.engine.feature import Chart, Feature, History
from wildkin.engine.limits import AMOUNT
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch, last_sample
from wildkin.engine.system import serial
from wildkin.features.immigration import arrival
from wildkin.features.immigration.tables import State
from wildkin.runtime.tables import Int64, column
from wildkin.scenario.schema import Scenario


class Sample:
    immigrants: Int64 = column(AMOUNT)  # since the start


@serial
def count_immigrants(model: Model, state: State, scratch: Scratch) -> None:
    if scratch.counts[0].is_sampling:
        sample = last_sample(scratch)
        sample.immigrants = 0
        for arrivals in state.arrivals:
            sample.immigrants += arrivals.immigrants


def _largest_group(scenario: Scenario) -> int:
    """0 if none arrive."""
    sections = (rules.immigration for rules in scenario.biologies.values())
    return max(it.group * it.enabled for it in sections)


def _explain(engine: Engine, row: int) -> list[str]:
    if not State.of(engine).origins[row, 0].immigrant:
        return []
    return ["It is an immigrant: it came from beyond the map when its kind was below its range."]


_IMMIGRANT = Column(
    "immigrant", "flag", "Whether it came from beyond the map.", stored("immigrant", "origins")
)
IMMIGRATION = Feature(
    "immigration",
    is_on=lambda scenario: _largest_group(scenario) > 0,
    state=State,
    systems=(arrival.immigrate, count_immigrants),
    columns=(_IMMIGRANT,),
    history=History(
        Sample,
        count_immigrants,
        Chart("Immigrants", "arrivals so far", {"immigrants": "immigrants"}),
    ),
    explain=_explain,
    most_creatures=_largest_group,
)
