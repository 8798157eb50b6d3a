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


def _range(me, name: str, action) -> float:
    radius = me.genes[action.range] if isinstance(action.range, str) else action.range
    if name == me.action == "flee":
        radius *= me.rules.mind.flee_persistence
    earshot = me.rules.breeding.range if action.verb == "mate" else 0
    radius = min(radius, max(me.genes["sight"], earshot))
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
    """It prefers what promises the most energy a second, over the walk and the meal."""
    diet = action.diet
    if not (digestion := me.digestion.get(diet)):
        return None
    speed, bite = me.genes["speed"] * action.pace, me.rules.diet.bite * me.size
    larder = me.model.larders["plants" if diet == "plants" else "carrion"]

    def appeal(food, distance):
        if (meal := min(food.edible(diet), me.capacity)) <= 1e-9:
            return None
        walk = max(0.0, distance - action.reach) / speed
        rate = meal * digestion / (walk + max(1.0, meal / bite) * action.duration)
        return rate / (rate + me.size)

    return _best_target(me, name, [larder], _range(me, name, action), appeal)


def _prey(me, name: str, action) -> Option | None:
    """Likewise, over the chase and then either the meal or the rest after a miss."""
    if not (digestion := me.digestion.get("prey")):
        return None
    radius, tiles, rules = _range(me, name, action), me.model.land.tiles, me.rules
    speed, bite = me.genes["speed"] * action.pace, rules.diet.bite * me.size

    def appeal(prey, distance):
        is_seen = distance <= radius * (1 - tiles[int(prey.y)][int(prey.x)].cover)
        if not is_seen or prey is me or not me.would_hunt(prey):
            return None
        chance = me.kill_chance(prey)
        meal = min((prey.body + prey.energy) * prey.rules.body.kill_share, me.capacity)
        chase = me.model.dt + max(0.0, distance - action.reach) / speed
        feast = max(1.0, meal / bite) * rules.actions["feast"].duration
        seconds = chase + chance * feast + (1 - chance) * rules.mind.respite
        rate = chance * meal * digestion / seconds
        return rate / (rate + me.size)

    return _best_target(me, name, me.model.herds.values(), radius, appeal)


def _mate(me, name: str, action) -> Option | None:
    if not me.can_breed:
        return None
    radius, law = _range(me, name, action), me.rules.breeding

    def appeal(other, distance):
        if not other.willing or other.kind != me.kind or other is me:
            return None
        alike = genome.similarity(me.likeness, other.likeness)
        if alike < law.compatibility:
            return None
        excess, nearness = max(0.0, alike - law.ideal_similarity), max(0.0, 1 - distance / radius)
        return alike - law.penalty * excess**2 + law.nearness_weight * nearness

    return _best_target(me, name, me.model.herds.values(), radius, appeal)


def _threat(me, name: str, action) -> Option | None:
    radius = _range(me, name, action)
    near = me.model.herds["hunter"].near(me.x, me.y, radius)
    hunters = [(away, other) for away, other in near if other is not me and other.would_hunt(me)]
    if not hunters:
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
