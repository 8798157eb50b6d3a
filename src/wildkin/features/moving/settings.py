"""Settings of flight."""

from wildkin.scenario.fields import FAR, NumberOrGene, Section, setting
from wildkin.scenario.hooks import Footprint, Scope


class Flight(Section):
    """A flier crosses water, slopes and fences, but not walls. It flies to flee, to roam and to
    travel, and lands for all else but an attack. Only a flier can take it in the air."""

    enabled: bool = setting(False, "Whether it can fly.")
    speed: NumberOrGene = setting(1.5, "Multiplies its speed in the air.", (0.05, 10))
    altitude: NumberOrGene = setting(3, "Tiles above the ground at which it flies.", (0.1, FAR))
    climb: NumberOrGene = setting(3, "Tiles a second at which it rises and sinks.", (0.1, 100))
    hop: NumberOrGene = setting(2, "It walks to what is nearer, if the way is clear.", (0, FAR))
    cost: NumberOrGene = setting(0.05, "Energy a second burned in the air, at size 1.", (0, 1000))

    def footprint(self, scope: Scope) -> Footprint:
        return Footprint(creature_bytes=5)
