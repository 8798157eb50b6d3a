"""Settings of what a creature knows: memory, gossip and exploring."""

from collections.abc import Iterator
from typing import Any

from wildkin.scenario.fields import FAR, LONG, NumberOrGene, Section, require, setting
from wildkin.scenario.hooks import Footprint, Reason, Scope, Unused, keys_except, keys_in
from wildkin.sim.actions.settings import Target

MAX_MEMORIES = 32


class Knowledge(Section):
    """A memory of places, which fades. The rest of these settings act only if it is limited."""

    switch = "limited"

    limited: bool = setting(
        False, "Whether it knows only what it sees, remembers or is told, even of water."
    )
    slots: NumberOrGene = setting(8, "How many places it can remember.", (0, MAX_MEMORIES))
    glance_interval: float = setting(
        0, "Seconds between looks round for places; 0 for a look at every decision.", (0, 60)
    )
    half_life: NumberOrGene = setting(120, "Seconds in which sureness halves.", (0.1, LONG))
    faintest: float = setting(0.1, "A memory that is less sure is forgotten.", (0.001, 1))
    patch: float = setting(3, "Like things this near to each other are one place.", (0.1, FAR))
    caution: NumberOrGene = setting(
        0.5, "The share of its score that a place loses as sureness falls to 0.", (0, 1)
    )
    topics: NumberOrGene = setting(
        2, "How many places it tells of in one talk; 0 for no gossip.", (0, MAX_MEMORIES)
    )
    trust: NumberOrGene = setting(0.7, "Multiplies the sureness of what it is told.", (0, 0.99))
    leg: NumberOrGene = setting(10, "Exploring: how far it goes before it turns.", (1, FAR))
    promise_weight: NumberOrGene = setting(
        0.1, "Exploring: the score for expecting to find what it needs there.", (0, 100)
    )
    novelty_weight: NumberOrGene = setting(
        0.05, "Exploring: the score for knowing nothing of a place.", (0, 100)
    )
    surprise_weight: NumberOrGene = setting(
        0.02, "Exploring: the score for a place of which it is just half sure.", (0, 100)
    )

    def most_slots(self, biology: Any) -> int:
        """Return the most places that one of this kind could remember."""
        slots = self.slots if self.limited else 0
        return round(biology.genes[slots].range[1] if isinstance(slots, str) else slots)

    def check_in(self, scope: Scope) -> None:
        require(
            not (self.limited and scope.biology.eyes.omniscient),
            "knowledge.limited",
            "can't be true of one that is omniscient. Set eyes.omniscient = false.",
        )

    def unused(self, scope: Scope) -> Unused:
        actions = scope.biology.actions
        for name, action in actions.items():
            if self.limited:
                yield [f"actions.{name}.range"], None  # it knows of places beyond its sight
            elif action.properties.target == Target.UNKNOWN:
                keys = keys_except(f"actions.{name}", action, "verb")
                yield keys, Reason("knowledge.limited", "is false")
        if not any(action.verb == "talk" for action in actions.values()):
            reason = Reason("actions", "has none with the verb talk")
            yield keys_in("knowledge", "topics trust"), reason

    def advice(self, scope: Scope) -> Iterator[str]:
        targets = (action.properties.target for action in scope.biology.actions.values())
        if Target.UNKNOWN in targets and not self.limited:
            yield f"kinds.{scope.kind} will never explore. For that, set knowledge.limited = true."

    def footprint(self, scope: Scope) -> Footprint:
        slots = self.most_slots(scope.biology)
        return Footprint(
            creature_bytes=40 * slots + 48 * bool(slots), entries=slots, offers=slots > 0
        )


def memory_slots(scenario: Any) -> int:
    """Return the most places that any creature in a scenario could remember."""
    slots: int = max(it.knowledge.most_slots(it) for it in scenario.biologies.values())
    return slots
