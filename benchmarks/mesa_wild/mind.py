"""What a creature chooses to do."""

import math
from typing import Any, NamedTuple

from benchmarks.mesa_wild import genome

VITAL = ("hunger", "thirst")


class Option(NamedTuple):
    appeal: float = 0.0
    target: Any = None  # food, a creature, or for flight the point to run from


def choose(me) -> tuple[str, Option]:
    """The best of the actions that a need prompts and that have a target."""
    mind, now = me.rules.mind, me.model.now
    levels = {
        "hunger": me.energy / me.capacity,
        "thirst": me.thirst,
        "rest": me.rest,
        "mating": 1 - me.comfort if me.is_fertile else 1.0,
    }
    if me.profile and levels[me.profile] >= mind.satisfied:
        me.profile = None
    best, highest = ("migrate", Option()), 0.0
    for name, action in me.rules.actions.items():
        score = action.bias
        if action.need:
            level = levels[action.need]
            urgency = 1 - level - me.genes[action.threshold]
            if urgency <= 0 and action.need != me.profile:
                continue
            score += max(0.0, urgency) + mind.commitment * (action.need == me.profile)
            if action.need in VITAL:
                score += mind.desperation * max(0.0, 1 - level / mind.critical)
        if name in me.given_up and now < me.retry_at:
            continue
        if option := LOOK[action.verb](me, name, action):
            score += mind.appeal_weight * option.appeal
            if score > highest:
                best, highest = (name, option), score
    return best


def wishes_to_mate(me) -> bool:
    committed = me.profile == "mating" and 1 - me.comfort < me.rules.mind.satisfied
    return me.is_fertile and (committed or me.comfort > me.genes["comfort_threshold"])


def _range(me, name: str, action) -> float:
    radius = me.genes[action.range] if isinstance(action.range, str) else action.range
    if name == me.action == "flee":
        radius *= me.rules.mind.flee_persistence
    radius = min(radius, me.genes["sight"])
    return radius * me.rules.actions["sleep"].alertness if me.action == "sleep" else radius


def _best_target(me, name: str, layers, radius: float, appeal) -> Option | None:
    """It keeps the target that it has while that will do. `appeal` is None for one that won't."""
    if name == me.action and me.target.alive:
        distance = math.hypot(me.target.x - me.x, me.target.y - me.y)
        if (value := appeal(me.target, distance)) is not None:
            return Option(value, me.target)
    best = None
    for layer in layers:
        for distance, other in layer.near(me.x, me.y, radius):
            value = None if other is me.out_of_reach else appeal(other, distance)
            if value is not None and (best is None or value > best.appeal):
                best = Option(value, other)
    return best


def _food(me, name: str, action) -> Option | None:
    if me.shares[action.diet] < me.rules.diet.least_share:
        return None
    radius = _range(me, name, action)
    thing_grid = me.model.larders["plants" if action.diet == "plants" else "carrion"]

    def appeal(food, distance):
        return max(0.0, 1 - distance / radius) if food.edible(action.diet) > 1e-9 else None

    return _best_target(me, name, [thing_grid], radius, appeal)


def _prey(me, name: str, action) -> Option | None:
    if me.guild != "hunter" or me.shares["prey"] < me.rules.diet.least_share:
        return None
    radius, tiles, herds = _range(me, name, action), me.model.land.tiles, me.model.herds

    def appeal(prey, distance):
        is_seen = distance <= radius * (1 - tiles[int(prey.y)][int(prey.x)].cover)
        return 1 - distance / radius if is_seen else None

    return _best_target(me, name, [herds["grazer"], herds["scavenger"]], radius, appeal)


def _mate(me, name: str, action) -> Option | None:
    if not me.is_fertile:
        return None
    radius, law = _range(me, name, action), me.rules.breeding

    def appeal(other, distance):
        if not other.willing or other.kind != me.kind or other is me:
            return None
        alike = genome.similarity(me.genes, other.genes, me.model.weights)
        if alike < law.compatibility:
            return None
        excess, nearness = max(0.0, alike - law.ideal_similarity), max(0.0, 1 - distance / radius)
        return alike - law.penalty * excess**2 + law.nearness_weight * nearness

    return _best_target(me, name, me.model.herds.values(), radius, appeal)


def _threat(me, name: str, action) -> Option | None:
    radius = _range(me, name, action)
    if me.guild == "hunter" or not (hunters := me.model.herds["hunter"].near(me.x, me.y, radius)):
        return None
    x = me.x + sum((hunter.x - me.x) / away**2 for away, hunter in hunters if away)
    y = me.y + sum((hunter.y - me.y) / away**2 for away, hunter in hunters if away)
    return Option(1 - min(away for away, _ in hunters) / radius, (x, y))


def _water(me, name: str, action) -> Option | None:
    return Option() if (int(me.x), int(me.y)) in me.model.land.steps_to_shore else None


LOOK = {
    "eat": _food,
    "hunt": _prey,
    "mate": _mate,
    "flee": _threat,
    "visit": _water,
    "stay": lambda *_: Option(),
    "roam": lambda *_: None,  # it is what is left
}
