"""Settings of emotions: how long they last, and what each does to scores."""

from typing import Any

from wildkin.scenario.fields import FAR, NumberOrGene, Section, setting
from wildkin.scenario.hooks import Footprint, Reason, Scope, Unused, keys_in


def _gain(default: float, about: str) -> Any:
    return setting(default, about, (-100, 100))


class Emotions(Section):
    """An emotion's intensity is a desire times a belief. The setting named for each is its gain:
    what it does to a score at full intensity. Those that are about places need knowledge.limited.
    The rest of these settings act only if they are enabled."""

    enabled: bool = setting(False, "Whether it has emotions.")
    half_life: NumberOrGene = setting(6, "Seconds in which an emotion halves.", (0.1, 10_000))
    surprise_half_life: float = setting(1, "The same, for surprise.", (0.1, 10_000))
    faintest: float = setting(0.05, "A weaker emotion is not felt.", (0.001, 1))
    dread: NumberOrGene = setting(1, "The strength of its desire to come to no harm.", (0, 1))
    threat: float = setting(
        0.5, "Its belief in harm from a hunter far off. It rises to 1 as one closes in.", (0, 1)
    )
    berth: NumberOrGene = setting(8, "How far around a place of danger it is afraid.", (0.1, FAR))
    shying: NumberOrGene = setting(
        4, "The push from there as it roams, for each unit of fear's gain.", (0, 100)
    )
    lately: float = setting(
        10, "Seconds for which it is no surprise that what it saw has gone.", (0, 10_000)
    )
    happiness: NumberOrGene = _gain(0.05, "Added to talking, mating and play.")
    unhappiness: NumberOrGene = _gain(0.05, "Added to eating and talking, as comforts.")
    hope: NumberOrGene = _gain(0.05, "Added to places that it remembers or was told of.")
    fear: NumberOrGene = _gain(1, "Added to fleeing, and taken off whatever lies near danger.")
    surprise: NumberOrGene = _gain(0.05, "Added to exploring.")
    relief: NumberOrGene = _gain(0.05, "Added to sleeping.")
    disappointment: NumberOrGene = _gain(0.05, "Taken off places that it remembers or was told of.")

    def unused(self, scope: Scope) -> Unused:
        if self.enabled:
            yield ["mind.critical"], None
        if not scope.biology.knowledge.limited:
            about_places = keys_in("emotions", "berth shying hope disappointment")
            yield about_places, Reason("knowledge.limited", "is false")

    def footprint(self, scope: Scope) -> Footprint:
        return Footprint(creature_bytes=266)
