"""What a glance and a talk do to memories, and what a spot promises. Memories are table rows."""

import math

from tests.staging import spot


def after_glance(memories, where, sight, foods, patch):
    """The (x, y, empty) that one with room to spare holds after a look round open land."""
    seen = [food for food in foods if math.dist(spot(food), where) <= sight]
    places = []
    for memory in memories:
        there = [f for f in seen if math.dist(spot(f), spot(memory)) <= patch]
        missed = math.dist(spot(memory), where) <= sight - patch
        places.append((*spot(memory), not there and missed))
    unknown = [f for f in seen if all(math.dist(spot(f), spot(m)) > patch for m in memories)]
    if unknown:
        places.append((*spot(min(unknown, key=lambda f: math.dist(spot(f), where))), False))
    return sorted(places)


def said(teller, listener, topics, trust, patch):
    """The (x, y, sureness) that a listener gains, of places that it had never heard of."""
    buffer = [
        memory
        for memory in teller
        if not memory["empty"] and all(math.dist(spot(memory), spot(m)) > patch for m in listener)
    ]
    surest = sorted(buffer, key=lambda memory: -memory["sureness"])[:topics]
    return sorted((*spot(memory), memory["sureness"] * trust) for memory in surest)


def prospects(memories, where, leg, wanted):
    """The chance of food, the novelty and the expected surprise of a spot."""
    chances, known, surprises = [0], [0], [0]
    for memory in memories:
        bearing, sure = max(0, 1 - math.dist(spot(memory), where) / leg), memory["sureness"]
        known.append(bearing * sure)
        if memory["what"] != "ground":
            surprises.append(bearing * 4 * sure * (1 - sure))
        if memory["what"] == wanted:
            chances.append(bearing * (1 - sure if memory["empty"] else sure))
    return max(chances), 1 - max(known), max(surprises)
