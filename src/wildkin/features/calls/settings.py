"""Settings of alarm, food and mating calls."""

from typing import Any

from wildkin.scenario.fields import FAR, NumberOrGene, Section, setting
from wildkin.scenario.hooks import Footprint, Scope


def _chance(default: float, about: str) -> Any:
    return setting(default, about, (0, 1))


class Calls(Section):
    """Calls, which tell those in range where something is. The chances are drawn once in each
    interval. The rest of these settings act only if they are enabled."""

    enabled: bool = setting(False, "Whether it can call and hear.")
    range: NumberOrGene = setting(12, "How far its calls carry.", (0, FAR))
    interval: float = setting(3, "Seconds between two calls of one sort.", (0.001, 10_000))
    cost: float = setting(0.1, "Energy that a call burns at size 1.", (0, 1000))
    alarm: NumberOrGene = _chance(0.8, "The chance that it calls while it runs from a hunter.")
    food: NumberOrGene = _chance(0.3, "The chance that it calls while it eats.")
    mating: NumberOrGene = _chance(0.3, "The chance that it calls while it lacks a mate.")
    heeds_alarm: NumberOrGene = _chance(0.8, "The chance that it heeds an alarm, from any kind.")
    heeds_food: NumberOrGene = _chance(0.8, "The chance that it heeds its kind's food call.")
    heeds_mating: NumberOrGene = _chance(0.8, "The chance that it heeds its kind's mating call.")
    eavesdrops: NumberOrGene = _chance(0.5, "Hunters: the chance of heeding any call by prey.")
    alarm_lasts: float = setting(3, "Seconds for which it heeds an alarm.", (0, 10_000))
    lure_lasts: float = setting(10, "Seconds for which any other call draws it.", (0, 10_000))
    berth: NumberOrGene = setting(
        8, "It runs this far from where an alarm puts a hunter.", (0, FAR)
    )

    def footprint(self, scope: Scope) -> Footprint:
        return Footprint(creature_bytes=114)
