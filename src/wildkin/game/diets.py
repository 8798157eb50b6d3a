"""What each species lives on, from the totals of what it ate."""

import numpy as np

from wildkin.engine.codes import Flow
from wildkin.runtime.tables import Array

LATELY = 2  # minutes: few enough that a change of diet shows while the player watches
KILLER_SHARE = 0.3  # of its energy, from its own kills, as the reproduction `radiation` has it


def killers(flows: Array) -> list[int]:
    """Return the species that live by killing."""
    species, energy = flows["species"], flows["amount"] * (flows["flow"] <= Flow.KILL)
    eaten = np.bincount(species, energy)
    killed = np.bincount(species, energy * (flows["flow"] == Flow.KILL))
    return np.flatnonzero((killed > 0) & (killed >= KILLER_SHARE * eaten)).tolist()


def non_killers(flows: Array) -> list[int]:
    """Return the species that have eaten, and don't live by killing."""
    return sorted(set(flows["species"][flows["flow"] <= Flow.KILL].tolist()) - set(killers(flows)))


def staples(meals: Array, foods: tuple[str, ...]) -> dict[int, str]:
    """Return the food from which each species got most energy, by its id."""
    meals = meals[meals["subject"] >= 0]  # a bite of an actor is no food
    cells, places = np.unique(meals["species"] * len(foods) + meals["subject"], return_inverse=True)
    largest_last = cells[np.argsort(np.bincount(places, meals["amount"]), kind="stable")]
    return {cell // len(foods): foods[cell % len(foods)] for cell in largest_last.tolist()}
