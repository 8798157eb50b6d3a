"""What an action is worth to a utility mind."""

import numpy as np

from tests.reference.body import value


def height(curve, me, level):
    """The points are evenly spaced, and the curve is level beyond them."""
    points = [value(point, me) for point in curve]
    return np.interp(level, np.linspace(0, 1, len(points)), points)


def terms(rules, me, action):
    """U(now) - U(now + fulfilment), for each need that the action fulfils."""
    reliefs = {}
    for need, fulfilment in action.fulfils.items():
        curve, now = rules.needs[need].curve, me[f"need_{need}"]
        reliefs[f"need_{need}"] = height(curve, me, now) - height(curve, me, now + fulfilment)
    return reliefs


def score(rules, me, action):
    return sum(terms(rules, me, action).values()) + value(action.bias, me)
