"""Whether each kind has anything to eat: an action, a gut, and a food or prey that line up.

A kind that nothing could feed is refused. One that lacks only what a host, a system or the hand may
bring is an error just where there is none of those. But a gut for single foods, by `diet.shares`,
is a claim that the world has one of them.
"""

from collections.abc import Callable, Iterator, Sequence

from wildkin.scenario.fields import require
from wildkin.scenario.gaits import ground_of, walking
from wildkin.scenario.schema import GUILD_NAMES, Biology, Scenario
from wildkin.sim.actions.settings import Target

Span = Callable[[Biology, float | str], tuple[float, float]]  # the least and the most of a trait

_PREY = "prey"
_MEALS = (Target.FOOD, Target.TILE)
_ROUNDING = 1e-6  # of a share, which the engine keeps in single precision


def require_food(stages: Sequence[Scenario]) -> None:
    """Refuse a kind that is meant to eat, and can't under any of a scenario's stages.

    One with no `eats` and no action that feeds may be meant to starve, or to be fed by command.
    """
    first, mend = stages[0], "Change that, or set its body.starves = false if it needs no food."
    for kind, rules in first.biologies.items():
        if _comes(first, kind) and (rules.eats or _feeding(rules)):
            lacks = [_lack(stage, kind, _possible) for stage in stages]
            problem = f"eats nothing in this world: {lacks[0]}. {mend}"
            require(not all(lacks), f"kinds.{kind}", problem)


def unfed(scenario: Scenario) -> Iterator[str]:
    """Tell of each kind whose founders will starve if the world is left to itself."""
    if any(row.command == "configure" for row in scenario.interventions):
        return
    span = _possible if scenario.fauna else of_founders
    for kind in scenario.kinds:
        if _comes(scenario, kind) and (lack := _lack(scenario, kind, span, True)):
            yield f"kinds.{kind} eats nothing in this world, unless it is given food: {lack}."


def _lack(scenario: Scenario, kind: str, span: Span, is_alone: bool = False) -> str | None:
    """Return why a kind must starve, if it must. A world that `is_alone` has no outside help."""
    rules = scenario.biologies[kind]
    if not _can_starve(rules):
        return None
    if not (feeding := _feeding(rules)):
        return "it has no action that eats or grazes"
    if is_alone and not span(rules, rules.diet.bite)[1]:
        return "its diet.bite is 0"
    reasons = []
    for target, diet in feeding:
        foods = [_PREY] if diet == _PREY else _foods(scenario, diet)
        if target == Target.TILE:
            foods = [plant.food for plant in scenario.plants.values()]
        digested = [it for it in foods if _digests(scenario, rules, span, it)]
        liked = [it for it in digested if _likes(rules, span, "carcass" if it == _PREY else it)]
        any_food = not is_alone and _digests(scenario, rules, span, diet)  # as a host may bring
        if target == Target.TILE:
            there = liked
        elif diet == _PREY:
            there = liked if _has_prey(scenario, kind, is_alone) else []
        else:
            there = [it for it in liked if any_food or _is_supplied(scenario, kind, it)]
        # Only a note, as it can still take what lies at the very edge of its ground.
        if is_alone and there and diet != _PREY and not _can_get_at(scenario, rules, there):
            reasons.append(f"it enters no terrain where {_any_of(there)} lies")
            continue
        # An actor can be food for any diet, but one that lists what it eats must name the actor.
        names_actor = rules.eats.keys() & scenario.named_actors
        eats_actor = (any_food or digested) if names_actor else (any_food and not rules.eats)
        if there or (target == Target.FOOD and not is_alone and eats_actor):
            return None
        if liked:
            reasons.append(
                "there is no prey for it"
                if diet == _PREY
                else f"nothing leaves pieces of {_any_of(liked)} on the map"
            )
        elif digested:
            reasons.append(f"it has no taste for {_any_of(digested)}")
        elif foods:
            reasons.append(f"its share for {_any_of(foods)} is under diet.least_share")
        else:
            reasons.append(
                "there are no plants to graze"
                if target == Target.TILE
                else f"no food has the diet {diet}"
            )
    return "; ".join(dict.fromkeys(reasons))


def _any_of(names: Sequence[str]) -> str:
    return " or ".join(dict.fromkeys(names))


def _can_starve(rules: Biology) -> bool:
    body = rules.body
    prices = [it.upkeep for it in rules.genes.values()] + [it.upkeep for it in rules.parts.values()]
    burns = body.upkeep or body.running_cost or any(prices)
    is_fatal = any(need.law == "stores" and need.fatal for need in rules.needs.values())
    return bool(burns and (body.starves or is_fatal))


def _feeding(rules: Biology) -> list[tuple[Target, str]]:
    """The target and the diet of each action that feeds."""
    actions = ((it.properties.target, it.diet) for it in rules.actions.values())
    return [it for it in actions if it[0] in _MEALS]


def _foods(scenario: Scenario, diet: str) -> list[str]:
    return [name for name, food in scenario.foods.items() if food.diet == diet]


def _digests(scenario: Scenario, rules: Biology, span: Span, food: str) -> bool:
    """Whether its share for a food or a whole diet can be large enough. Like foods count too."""

    def likeness(other: str) -> float:
        pairs = ((food, other), (other, food))
        given = (scenario.foods[a].like.get(b, 0) for a, b in pairs if a in scenario.foods)
        return 1 if other == food else max(given, default=0)

    diet = rules.diet
    gut = [(share, likeness(name)) for name, share in (*diet.shares.items(), (_PREY, diet.prey))]
    for whole in ("plants", "carrion"):
        rest = (it for it in _foods(scenario, whole) if it not in diet.shares)
        gut.append((getattr(diet, whole), max(map(likeness, (whole, *rest)))))
    most = sum(span(rules, share)[1] * weight for share, weight in gut)
    least_total = sum(span(rules, share)[0] for share, _ in gut)
    return most / max(1, least_total) >= diet.least_share - _ROUNDING


def _likes(rules: Biology, span: Span, food: str) -> bool:
    taste = (rules.diet.tastes | rules.eats).get(food, 1)
    return span(rules, taste)[1] >= rules.diet.least_taste - _ROUNDING


def _can_get_at(scenario: Scenario, rules: Biology, foods: Sequence[str]) -> bool:
    """Whether any lies on its ground, or it reaches over a tile. The dead may lie anywhere."""
    beds = {bed for it in foods for bed in scenario.foods[it].terrain or walking(scenario).ground}
    meals = (it for it in rules.actions.values() if it.properties.target in _MEALS)
    return bool(
        "carcass" in foods
        or beds & set(ground_of(scenario, rules.moving))
        or any(it.reach > 1 for it in meals)
    )


def _others(scenario: Scenario, kind: str, is_alone: bool) -> list[str]:
    """The other kinds that may be there. No kind can live on its own dead."""
    return [
        name
        for name in scenario.kinds
        if name != kind
        if not is_alone or _comes(scenario, name) or scenario.is_timed("spawn", "kind", name)
    ]


def _comes(scenario: Scenario, kind: str) -> bool:
    """Whether it has founders or immigrants."""
    return bool(
        scenario.number_of(scenario.kinds[kind]) or scenario.biologies[kind].immigration.enabled
    )


def _has_prey(scenario: Scenario, kind: str, is_alone: bool) -> bool:
    """Whether some kind hunts another, since a kill can be eaten by others than its killer."""
    others = _others(scenario, kind, is_alone)
    for rules in (scenario.biologies[name] for name in (kind, *others)):
        if any(action.properties.attacks for action in rules.actions.values()):
            wanted = {name for name, appetite in rules.eats.items() if appetite}
            is_open = wanted & {*GUILD_NAMES} or not wanted & scenario.kinds.keys()
            if any(name in wanted or (is_open and name not in rules.eats) for name in others):
                return True
    return False


def _is_supplied(scenario: Scenario, kind: str, food: str) -> bool:
    spawners = [(name, it) for name, it in scenario.spawners.items() if it.food == food]
    return bool(
        scenario.foods[food].per_1000_tiles
        or scenario.is_timed("place_food", "food", food)
        or (food == "carcass" and _others(scenario, kind, True))
        or (scenario.fungi.is_on and scenario.fungi.food == food)
        or any(scenario.number_of(it) or it.per_1000_suited_tiles for _, it in spawners)
        or any(scenario.is_timed("place_spawner", "spawner", name) for name, _ in spawners)
    )


def _possible(rules: Biology, trait: float | str) -> tuple[float, float]:
    return rules.genes[trait].range if isinstance(trait, str) else (trait, trait)


def budget_of(rules: Biology, share: float | str) -> str | None:
    return rules.genes[share].budget if isinstance(share, str) else None


def drawn(rules: Biology, share: float | str) -> tuple[float, float]:
    """Return the least and the most of a share that founders draw."""
    if isinstance(share, str):
        return rules.genes[share].start or rules.genes[share].range
    return share, share


def of_founders(rules: Biology, share: float | str) -> tuple[float, float]:
    """Return the least and the most that founders have, once the budget is scaled to sum to 1."""
    low, high = drawn(rules, share)
    if not (budget := budget_of(rules, share)):
        return low, high
    rest = [drawn(rules, g) for g in rules.genes if g != share and budget_of(rules, g) == budget]
    least, most = sum(span[0] for span in rest), sum(span[1] for span in rest)
    return low / (low + most) if most else 1, high / (high + least) if high else 0
