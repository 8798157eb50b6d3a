"""Settings of fighting back."""

from wildkin.scenario.fields import LONG, NumberOrGene, Section, setting
from wildkin.scenario.hooks import Footprint, Reason, Scope, Unused, keys_in


class Fighting(Section):
    """Fighting back. It strikes each creature that attacks it and, with an action whose verb is
    fight, charges an actor that hurts it. A blow takes the share w * a / (w * a + t * p) of the
    most that it can, with the striker's weapon and size and its target's toughness and size."""

    enabled: bool = setting(False, "Whether it fights back.")
    courage: NumberOrGene = setting(
        0.5, "It fights until it has lost this share of its health, and then flees.", (0, 1)
    )
    blow: NumberOrGene = setting(
        0.3, "The most health that it takes from a creature that attacks it.", (0, 10)
    )
    maul: NumberOrGene = setting(
        0, "The most health that each of its own attacks takes from its prey.", (0, 10)
    )
    temper: NumberOrGene = setting(
        10, "Seconds for which it fights an actor that hurt it.", (0, LONG)
    )

    def unused(self, scope: Scope) -> Unused:
        if any(rules.fighting.enabled for rules in scope.scenario.biologies.values()):
            yield [*keys_in("body", "healing lameness toughness"), "mind.fright"], None
        elif scope.swept:
            yield ["body.lameness"], Reason("fighting.enabled", "is false")
        if self.enabled:
            yield ["body.weapon"], None
        else:
            actions = scope.biology.actions.items()
            fights = [f"actions.{name}" for name, it in actions if it.properties.retaliates]
            yield fights, Reason("fighting.enabled", "is false")

    def footprint(self, scope: Scope) -> Footprint:
        return Footprint(creature_bytes=47)
