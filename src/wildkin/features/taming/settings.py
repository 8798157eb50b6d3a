"""Settings of taming."""

from wildkin.scenario.fields import FAR, NumberOrGene, Section, setting
from wildkin.scenario.hooks import Reason, Scope, Unused


class Taming(Section):
    """How it takes to a host's Tame command, and how it behaves once it is tame."""

    docility: NumberOrGene = setting(
        1, "Multiplies the amount of each Tame. At 0 it can't be tamed.", (0, 100)
    )
    leash: NumberOrGene = setting(
        12, "The distance from its owner at which following scores mind.attachment.", (0.1, FAR)
    )
    forage: NumberOrGene = setting(
        0.4, "With its stores, or a need that kills, below this, it fends for itself.", (0, 1)
    )

    def unused(self, scope: Scope) -> Unused:
        if scope.swept:
            yield ["taming"], Reason("", "it acts only under a host's or a player's commands")
