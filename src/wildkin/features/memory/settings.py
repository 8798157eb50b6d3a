"""Settings of what a creature knows: memory, gossip and exploring."""

from typing import Any

from wildkin.scenario.fields import FAR, LONG, NumberOrGene, Section, setting

MAX_MEMORIES = 32


class Knowledge(Section):
    """A memory of places, which fades. The rest of these settings act only if it is limited."""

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


def memory_slots(scenario: Any) -> int:
    """Return the most places that any creature in a scenario could remember."""
    limited = (rules for rules in scenario.biologies.values() if rules.knowledge.limited)
    slots = ((rules.knowledge.slots, rules.genes) for rules in limited)
    most = (genes[it].range[1] if isinstance(it, str) else it for it, genes in slots)
    return round(max(most, default=0))
