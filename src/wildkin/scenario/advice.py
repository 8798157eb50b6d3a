"""Notes on a scenario that is valid, but may not do what its author meant."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from wildkin.commands import Spawn, Unblock
from wildkin.scenario import units
from wildkin.scenario.feeding import budget_of, drawn, of_founders, unfed
from wildkin.scenario.schema import Biology, Scenario, all_sections
from wildkin.scenario.stocking import stocks
from wildkin.scenario.timetable import Timetable
from wildkin.sim.actions.settings import Target

_GUILD_OF = {"plants": "grazers", "carrion": "scavengers", "prey": "hunters"}
# Text at these keys is never a gene's name, even if a gene is spelt the same.
_OTHER_TEXT = {"about", "diet", "fatal", "law", "need", "scorer", "shuffled", "terrain", "verb"}


def notes(scenario: Scenario) -> list[str]:
    return [
        *lack_of_water(scenario),
        *unfed(scenario),
        *_unmet_needs(scenario),
        *_unoffered_uses(scenario),
        *_buried_terrain(scenario),
        *_spawns_in_walls(scenario),
        *_mixed_guilds(scenario),
        *_wasted_kills(scenario),
        *_ungrazed(scenario),
        *_named_actors(scenario),
        *(note for section, scope in all_sections(scenario) for note in section.advice(scope)),
        *_neutral_genes(scenario),
        *_unpacked_kinds(scenario),
    ]


def lack_of_water(scenario: Scenario) -> Iterator[str]:
    """Noise gives a known share of water, but a user's heightmap may give none."""
    land = scenario.map
    kinds = [kind for kind, rules in scenario.biologies.items() if _must_drink(rules)]
    if not (land.heightmap and kinds):
        return
    heights = land.by_tile("heightmap")
    heights = heights[~land.by_tile("blocked")] if land.blocked else heights
    if heights.size and heights.min() >= land.sea_level:
        level = round(float(np.quantile(heights, 0.1)) + 0.001, 3)
        flood = f"Set map.sea_level = {level} to flood its lowest ground, or paint"
        yield (
            f"The map has no water, without which these will die: {', '.join(kinds)}. "
            f"{flood if level < heights.max() else 'Paint'} ponds with PaintTerrain."
        )


def _must_drink(rules: Biology) -> bool:
    drinks = (action for action in rules.actions.values() if action.terrain == "water")
    needs = (rules.needs[name] for action in drinks for name in action.fulfils)
    return any(need.fatal and need.decay != 0 for need in needs)


def _unmet_needs(scenario: Scenario) -> Iterator[str]:
    for need in scenario.names("needs"):
        if kinds := [
            kind for kind, rules in scenario.biologies.items() if _is_fatal_and_unmet(rules, need)
        ]:
            yield (
                f"needs.{need} is fatal, and no action fulfils it for {', '.join(kinds)}. "
                "Add one that does, or set fatal = false."
            )


def _is_fatal_and_unmet(rules: Biology, name: str) -> bool:
    need, actions = rules.needs.get(name), rules.actions.values()
    if not (need and need.fatal):
        return False
    if need.law == "stores":
        return not any(it.properties.target in (Target.FOOD, Target.TILE) for it in actions)
    falls = need.law == "linear" and need.decay != 0
    return falls and not any(action.fulfils.get(name, 0) > 0 for action in actions)


def _unoffered_uses(scenario: Scenario) -> Iterator[str]:
    offered = {thing.offers for thing in scenario.objects.values()}
    actions = (row for rules in scenario.biologies.values() for row in rules.actions.items())
    uses = (name for name, action in actions if action.properties.target == Target.OBJECT)
    for name in dict.fromkeys(uses):
        if name not in offered:
            yield f'actions.{name} can never be done. Add an object with offers = "{name}".'


def _buried_terrain(scenario: Scenario) -> Iterator[str]:
    land = [(name, tile) for name, tile in scenario.terrain.items() if name != "water"]
    for name, tile in land[1:]:
        if (tile.share, tile.elevation, tile.across) == (1, (0, 1), (0, 1)) and not tile.around:
            yield (
                f"terrain.{name} covers all the terrains before it. "
                "Lower its share, to 0 if you will paint it on yourself."
            )


def _spawns_in_walls(scenario: Scenario) -> Iterator[str]:
    """A spawn in a wall is not an error, as a host may open the wall in time."""
    land = scenario.map
    if not (land.blocked and scenario.interventions):
        return
    walls = land.by_tile("blocked")
    for it in Timetable(scenario).in_order():
        if isinstance(it.command, Unblock):
            return
        if isinstance(it.command, Spawn):
            x, y = units.point(land, it.command.x, it.command.y)
            if walls[min(int(y), land.height - 1), min(int(x), land.width - 1)]:
                yield f"{it.key} will fail, as its place is a wall in map.blocked. Move it."


def _mixed_guilds(scenario: Scenario) -> Iterator[str]:
    for kind, rules in scenario.biologies.items():
        if rules.diet.shares:  # its guild goes by sums of shares
            continue
        foods = [a for a in _GUILD_OF if all(_can_lead(rules, a, b) for b in _GUILD_OF if b != a)]
        if len(foods) > 1:
            shares = (getattr(rules.diet, food) for food in foods)
            genes = ", ".join(share for share in shares if isinstance(share, str))
            yield (
                f"kinds.{kind} may start as {' or '.join(_GUILD_OF[food] for food in foods)}, "
                f"by chance. For one guild, narrow start in kinds.{kind}.genes for: {genes}."
            )


def _wasted_kills(scenario: Scenario) -> Iterator[str]:
    for kind, rules in scenario.biologies.items():
        actions = rules.actions.values()
        attacks = any(action.properties.attacks for action in actions)
        hunts = attacks and drawn(rules, rules.diet.prey)[1] > 0
        if hunts and not any(action.diet == "prey" for action in actions):
            yield (
                f"kinds.{kind} can kill, but not eat its kills. "
                'Give it an action with verb = "eat" and diet = "prey".'
            )


def _ungrazed(scenario: Scenario) -> Iterator[str]:
    actions = (row for rules in scenario.biologies.values() for row in rules.actions.items())
    grazing = dict.fromkeys(name for name, it in actions if it.properties.target == Target.TILE)
    if scenario.plants and not grazing:
        yield 'Nothing can eat the plants. Add an action with verb = "graze".'
    for name, plant in list(scenario.plants.items())[1:]:
        if plant.elevation == plant.moisture == (0, 1) and not scenario.foods[plant.food].terrain:
            yield f"plants.{name} covers all the plants before it. Narrow where it grows."
    for name in () if scenario.plants else grazing:
        yield f"actions.{name} can never be done. Add a row to plants."


def _named_actors(scenario: Scenario) -> Iterator[str]:
    if names := ", ".join(scenario.named_actors):
        yield f"In eats and fears, these are no kind, guild or food, so they name actors: {names}."


def _unpacked_kinds(scenario: Scenario) -> Iterator[str]:
    for stock in stocks(scenario) if scenario.fauna else ():
        if not stock.species:
            yield f"kinds.{stock.kind} starts unevolved, as the fauna pack has none of that kind."


def _can_lead(rules: Biology, food: str, other: str) -> bool:
    """Whether a founder's share for one food can be above its share for another."""
    ours, theirs = getattr(rules.diet, food), getattr(rules.diet, other)
    # One budget scales both alike, which keeps their order.
    span = drawn if budget_of(rules, ours) == budget_of(rules, theirs) else of_founders
    (low, high), (other_low, other_high) = span(rules, ours), span(rules, theirs)
    if ours == theirs or low == high == other_low == other_high:
        return list(_GUILD_OF).index(food) < list(_GUILD_OF).index(other)  # the first wins a tie
    return high > other_low


def _neutral_genes(scenario: Scenario) -> Iterator[str]:
    settings = [
        rules.model_dump(exclude={"loci", "genes", "figure"})
        for rules in scenario.biologies.values()
    ]
    named = {*names_in(settings), *scenario.names("parts")}
    if neutral := [gene for gene in scenario.names("genes") if gene not in named]:
        yield f"These genes are neutral, as no setting names them: {', '.join(neutral)}."


def names_in(settings: Any, key: str = "") -> Iterator[str]:
    """All the text that may name a gene, however deep in lists and tables."""
    if isinstance(settings, dict):
        for inner_key, inner in settings.items():
            yield from names_in(inner, inner_key)
    elif isinstance(settings, list | tuple):
        for inner in settings:
            yield from names_in(inner, key)
    elif isinstance(settings, str) and key not in _OTHER_TEXT:
        yield settings
