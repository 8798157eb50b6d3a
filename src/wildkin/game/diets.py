"""What each species lives on, from the totals of what it ate."""

import numpy as np

from wildkin.engine.codes import Flow
from wildkin.records.food_web import killers
from wildkin.runtime.tables import Array

# Far fewer than the food web's usual ten, so that a change of diet shows while the player watches.
DIET_MINUTES = 2


def non_killers(flows: Array) -> list[int]:
    """Return the species that have eaten, and don't live by killing."""
    return sorted(set(flows["species"][flows["flow"] <= Flow.KILL].tolist()) - set(killers(flows)))


def staples(meals: Array, foods: tuple[str, ...]) -> dict[int, str]:
    """Return the food from which each species got most energy, by its id."""
    meals = meals[meals["subject"] >= 0]  # a bite of an actor is no food
    cells, places = np.unique(meals["species"] * len(foods) + meals["subject"], return_inverse=True)
    largest_last = cells[np.argsort(np.bincount(places, meals["amount"]), kind="stable")]
    return {cell // len(foods): foods[cell % len(foods)] for cell in largest_last.tolist()}
