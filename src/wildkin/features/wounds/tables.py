"""What has lately hurt or frightened each creature."""

from wildkin.engine import state as core
from wildkin.engine.codes import Source
from wildkin.engine.layout import on_demand
from wildkin.engine.limits import AMOUNT, actor_or_none, code, past
from wildkin.runtime.tables import Float32, Int8, Int16, Int64, Matrix, column
from wildkin.scenario.schema import Scenario


class Wound:
    wound: Float32  # the share of its health that it lacked in the tick `wounded`
    wounded: Int64 = column(past)
    attacker: Int16 = column(actor_or_none)  # the number of an actor that hurt it
    frightened_until: Int64 = column(AMOUNT)  # the tick until which it flees from that one
    angry_until: Int64 = column(AMOUNT)  # or fights it
    # It flees from the place of a noise, or of a creature's blow, until a tick.
    scare: Int8 = column(code(Source))
    scare_x: Float32
    scare_y: Float32
    scared_until: Int64 = column(AMOUNT)


def has_fights(scenario: Scenario) -> bool:
    return any(rules.fighting.enabled for rules in scenario.biologies.values())


class State(core.State):
    wounds: Matrix[Wound] = on_demand(Wound, has_fights)
