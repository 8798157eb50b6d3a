"""How high each creature is."""

from wildkin.engine import state as core
from wildkin.engine.layout import per_creature
from wildkin.engine.names import Names
from wildkin.runtime.tables import Flag, Float32, Matrix, column
from wildkin.scenario.fields import FAR
from wildkin.scenario.schema import Scenario


class Wings:
    altitude: Float32 = column((0, FAR))  # tiles above the ground
    courted: Flag  # a suitor is close by, so it comes down


def _if_any_flies(scenario: Scenario, _: Names) -> tuple[int]:
    return (int(any(rules.flight.enabled for rules in scenario.biologies.values())),)


class State(core.State):
    wings: Matrix[Wings] = per_creature(Wings, _if_any_flies)
