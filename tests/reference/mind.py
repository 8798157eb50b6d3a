"""What a creature that stays put sees, how it scores that, and how a flock steers."""

import math
from typing import NamedTuple

from tests.reference import body, heredity, land
from tests.reference.body import value
from tests.staging import spot


class Option(NamedTuple):
    score: float
    action: str
    target: int  # -1 for none
    distance: float


class Memory(NamedTuple):
    """What its last decision left."""

    action: str | None = None
    target: int = -1
    profile: str | None = None


def is_committed(rules, me, need, memory):
    unsatisfied = need is not None and me[f"need_{need}"] < value(rules.mind.satisfied, me)
    return unsatisfied and need == memory.profile


def drive(rules, me, action, memory):
    """The score before a target's appeal, or None if nothing prompts the action."""
    if action.need is None:
        return value(action.bias, me)
    past = 1 - me[f"need_{action.need}"] - value(action.threshold, me)
    committed = is_committed(rules, me, action.need, memory)
    if past <= 0 and not committed:
        return None
    return max(0, past) + committed * value(rules.mind.commitment, me) + value(action.bias, me)


def targets(scenario, terrain, scene, willing, me, action, radius):
    """(appeal, id, distance) of everything that would do for the action."""
    rules = scenario.biologies[me["kind"]]
    if action.verb in ("stay", "roam"):
        return [(0, -1, 0)]
    if action.verb == "visit":
        dry = land.tiles(terrain != "water")
        steps = land.steps_from(land.beside(land.tiles(terrain == action.terrain)) & dry, dry)
        return [(0, -1, steps[int(me["x"]), int(me["y"])])]
    found = []
    for other in (scene.food if action.verb == "eat" else scene.creatures).values():
        distance = math.dist(spot(me), spot(other))
        appeal = 1 - distance / radius
        if action.verb == "eat":
            grown = scenario.foods[other["food"]].diet == "plants"
            suits = grown == (action.diet == "plants") and body.edible(other, action.diet) > 0
            suits &= body.share(rules, me, action.diet) >= rules.diet.least_share
        elif action.verb == "flee":
            suits = me["guild"] != "hunter" and other["guild"] == "hunter"
        elif action.verb == "hunt":
            cover = scenario.terrain[terrain[int(other["y"]), int(other["x"])]].cover
            suits = me["guild"] == "hunter" and other["guild"] != "hunter"
            suits &= body.share(rules, me, "prey") >= rules.diet.least_share
            suits &= distance <= radius * (1 - cover)
        else:
            alike = heredity.similarity(rules, heredity.genome(me), heredity.genome(other))
            suits = other is not me and other["kind"] == me["kind"] and other["id"] in willing
            suits &= alike >= rules.breeding.compatibility and body.is_adult(rules, me)
            appeal = heredity.mate_appeal(rules, alike, appeal)
        if suits and distance <= radius:
            found.append((appeal, other["id"], distance))
    return sorted(found, reverse=True)[: 1 if action.verb == "flee" else None]


def options(scenario, terrain, scene, willing, me, memory):
    """All of a creature's options, the best first."""
    rules = scenario.biologies[me["kind"]]
    alertness = rules.actions[memory.action].alertness if memory.action else 1
    found = []
    for name, action in rules.actions.items():
        if (wish := drive(rules, me, action, memory)) is None:
            continue
        radius = alertness * min(value(rules.body.sight, me), value(action.range, me))
        seen = targets(scenario, terrain, scene, willing, me, action, radius)
        kept = [one for one in seen if (name, one[1]) == (memory.action, memory.target)]
        for appeal, target, distance in kept or seen[: rules.mind.best_of]:
            found.append(Option(wish + rules.mind.appeal_weight * appeal, name, target, distance))
    return sorted(found, key=lambda option: -option.score)


def remember(rules, me, chosen, memory):
    ongoing = memory.profile if is_committed(rules, me, memory.profile, memory) else None
    return Memory(chosen.action, chosen.target, rules.actions[chosen.action].need or ongoing)


def flock_heading(rules, me, heading, others):
    """Headings and places are complex numbers, x + iy; a heading has length 1."""
    law, sight = rules.flocking, value(rules.body.sight, me)
    kin = [complex(*spot(o)) - complex(*spot(me)) for o in others if o["kind"] == me["kind"]]
    kin = [way for way in kin if 0 < abs(way) <= sight]
    if kin:
        heading += value(law.cohesion, me) * sum(kin) / len(kin) / sight
    for way in kin:
        too_close = max(0, 1 - abs(way) / value(law.spacing, me))
        heading -= value(law.separation, me) * too_close * way / abs(way)
    return heading / abs(heading)
