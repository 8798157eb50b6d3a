"""Which settings have no effect in a scenario, and what overrules each.

A rule yields keys and their reason. A key stands for all that is inside it. The rules here are
those of the core; a feature's are in `Section.unused`.
"""

import math
from collections.abc import Iterator

from wildkin.scenario.fields import FAR, Section
from wildkin.scenario.hooks import FOUNDED, ONE_TICK, Reason, Unused, keys_except, keys_in
from wildkin.scenario.schema import Biology, Scenario, sections
from wildkin.scenario.stocking import stocks
from wildkin.sim.land.settings import BLOCKED

AMOUNTS = ("count", "at", "per_1000_tiles", "per_1000_suited_tiles")


_NO_HUNTS = Reason("", "no action has the verb hunt")
_NO_CAMOUFLAGE = Reason("", "no action has camouflage")
_FULL_SIGHT = Reason("eyes.least_sight", "gives full sight in the dark")
_BEGUN = Reason("", "the world has begun")


def unused_in(scenario: Scenario, *, begun: bool, swept: bool, is_later: bool) -> dict[str, Reason]:
    """Return the reasons by key, with every key about creatures under its kind.

    `is_later` says that an intervention brings these settings in.
    """
    found: dict[str, Reason | None] = {}

    def note(rules: Unused, kind: str = "") -> None:
        for keys, reason in rules:
            for key in keys:
                found.setdefault(f"kinds.{kind}.{key}" if kind else key, reason)

    for kind in ("", *scenario.kinds):
        for section, scope in sections(scenario, kind):
            note(_in_any_section(scope.key, section, begun or is_later), kind)
            note(section.unused(scope._replace(begun=begun, swept=swept)), kind)
    note(_in_any_world(scenario))
    for kind in scenario.kinds:
        note(_in_any_kind(scenario, kind), kind)
        if swept:
            note(_in_a_kind_in_a_sweep(scenario, kind), kind)
    if swept:
        note(_in_a_sweep(scenario))
    if begun:
        note(_in_a_world_that_has_begun(scenario))
    return {key: reason for key, reason in found.items() if reason}


def _in_any_section(key: str, section: Section, begun: bool) -> Unused:
    if not section.is_on:
        words = "is not set" if getattr(section, section.switch) is None else "is false"
        yield keys_except(key, section, section.switch), Reason(f"{key}.{section.switch}", words)
    if begun:
        yield (f"{key}.{name}" for name in section.initial), _BEGUN


def _has_property(rules: Biology, flag: str) -> bool:
    return any(getattr(action.properties, flag) for action in rules.actions.values())


def _in_any_world(scenario: Scenario) -> Unused:
    land = scenario.map
    tiles = dict(list(scenario.terrain.items())[1:])
    placing = "elevation across share patch_size shape around width"
    yield keys_in("terrain.water", placing), Reason("", "water lies wherever the sea is")
    walls = keys_in(f"terrain.{BLOCKED}", "elevation across patch_size shape around width")
    yield walls, Reason("", "walls lie where map.blocked has them")
    first = next(iter(scenario.terrain))
    yield keys_in(f"terrain.{first}", placing), Reason("", "the first terrain covers the whole map")
    for name, tile in tiles.items():
        if tile.share in (0, 1):
            key = f"terrain.{name}"
            idle = "patch_size shape" + " elevation across around width" * (not tile.share)
            yield keys_in(key, idle), Reason(f"{key}.share", f"is {tile.share:g}")
        if not tile.around:
            yield [f"terrain.{name}.width"], Reason(f"terrain.{name}.around", "is not set")
    if not scenario.plants:
        yield ["map.moisture_size"], Reason("plants", "is empty")
    patchy = any(0 < tile.share < 1 for name, tile in tiles.items() if name != "water")
    patchy |= bool(scenario.plants)
    if land.heightmap:
        noise = "feature_size octaves redistribution islands" + " persistence" * (not patchy)
        yield keys_in("map", noise), Reason("map.heightmap", "takes the place of noise")
    elif land.octaves == 1 and not patchy:
        yield ["map.persistence"], Reason("map.octaves", "is 1")


def _in_any_kind(scenario: Scenario, kind: str) -> Unused:
    rules = scenario.biologies[kind]
    yield from _without_actions(rules)
    yield from _of_the_other_scorer(rules)
    yield from _multiplied_by_nothing(rules)
    if not (rules.diet.tastes or rules.eats.keys() & scenario.foods.keys()):
        yield keys_in("diet", "taste_power least_taste"), Reason("diet.tastes", "is empty")
    if rules.breeding.sires:
        yield ["breeding.consent"], Reason("breeding.sires", "is true")
    if not any(tile.cold for tile in scenario.terrain.values()):
        yield ["body.warmth"], Reason("", "no terrain is cold")
    if not any(food.height for food in scenario.foods.values()):
        yield ["body.reach"], Reason("", "no food has a height")
    if rules.mind.best_of == 1:
        yield (f"actions.{name}.targets" for name in rules.actions), Reason("mind.best_of", "is 1")
    if all(gene.mutation_size is not None for gene in rules.genes.values()):
        yield ["genetics.mutation_size"], Reason("genes", "all have a mutation_size of their own")
    if scenario.fauna and not scenario.is_timed("spawn", "kind", kind):
        packed = [it.species for it in stocks(scenario) if it.kind == kind]
        genomes = [genome for it in packed for genome in (it.genomes if it else [{}])]
        known = (name for name in rules.genes if genomes and all(name in it for it in genomes))
        yield (
            (f"genes.{name}.start" for name in known),
            Reason("fauna", "gives the founders' genes"),
        )


def _without_actions(rules: Biology) -> Unused:
    if not _has_property(rules, "breeds"):
        reason = Reason("actions", "has none with the verb mate")
        idle = keys_except("breeding", rules.breeding, "free", "cost", "cost_scaling", "viability")
        yield [*keys_except("genetics", rules.genetics, "ploidy"), *idle], reason
    if not any(action.verb == "roam" for action in rules.actions.values()):
        yield ["flocking"], Reason("actions", "has none with the verb roam")
    if not _has_property(rules, "attacks"):
        yield ["body.weapon"], Reason("actions", "has none with the verb hunt")
    if not _has_property(rules, "escapes"):
        yield ["mind.flee_persistence"], Reason("actions", "has none with the verb flee")


def _of_the_other_scorer(rules: Biology) -> Unused:
    reason = Reason("mind.scorer", f"is {rules.mind.scorer}")
    if rules.mind.scorer == "threshold":
        yield keys_in("mind", "least_score wait_interval wait_decay"), reason
        yield (f"needs.{name}.curve" for name in rules.needs), reason
    else:
        yield keys_in("mind", "commitment desperation critical"), reason
        # Whatever the scorer, the hand can match only those that are past their threshold.
        names = (name for name, action in rules.actions.items() if not action.properties.breeds)
        yield (f"actions.{name}.threshold" for name in names), reason


def _multiplied_by_nothing(rules: Biology) -> Unused:
    def each(table: str, name: str) -> list[str]:
        return [f"{table}.{row}.{name}" for row in getattr(rules, table)]

    governed = {
        "mortality.interval": [*keys_in("mortality", "weight curve"), *each("needs", "risk_curve")],
        "mortality.weight": ["mortality.curve"],
        "genetics.mutation_rate": [
            *keys_in("genetics", "mutation_size clamp"),
            *each("genes", "mutation_size"),
        ],
        "genetics.recombination": each("genes", "crossover"),
        "body.frailty": ["body.frailty_power"],
        "body.metabolism": ["body.upkeep", *each("genes", "upkeep"), *each("needs", "decay")],
        "body.kill_share": ["body.fresh_for"],
        "comfort.territory": ["comfort.rivals", "comfort.rivalry"],
        "breeding.penalty": ["breeding.ideal_similarity"],
        "mind.desperation": ["mind.critical"],
    }
    for key, keys in governed.items():
        table, name = key.split(".")
        if getattr(getattr(rules, table), name) == 0:
            yield keys, Reason(key, "is 0")
    for table, factor, name in (
        ("genes", "upkeep", "upkeep_power"),
        ("needs", "risk", "risk_curve"),
    ):
        for row, settings in getattr(rules, table).items():
            if getattr(settings, factor) == 0:
                yield [f"{table}.{row}.{name}"], Reason(f"{table}.{row}.{factor}", "is 0")


def _in_a_world_that_has_begun(scenario: Scenario) -> Unused:
    for kind in scenario.kinds:
        if not scenario.is_timed("spawn", "kind", kind):
            starts = (f"genes.{name}.start" for name in scenario.biologies[kind].genes)
            yield (f"kinds.{kind}.{key}" for key in ("relative_age", "levels", *starts)), FOUNDED
    yield (f"foods.{name}.energy" for name in _foods_not_made(scenario)), FOUNDED


def _foods_not_made(scenario: Scenario) -> Iterator[str]:
    """Yield the foods that no spawner or intervention adds as the world runs."""
    made = {spawner.food for spawner in scenario.spawners.values()}
    made |= {plant.food for plant in scenario.plants.values()}
    unmade = (name for name in scenario.foods if name not in made)
    return (name for name in unmade if not scenario.is_timed("place_food", "food", name))


def _in_a_sweep(scenario: Scenario) -> Unused:
    """In a sweep, no one looks at a world or gives it commands."""
    yield ["challenge"], Reason("", "only the game has challenges")
    for table, command in (("kinds", "spawn"), ("spawners", "place_spawner")):
        for name, row in getattr(scenario, table).items():
            some = scenario.number_of(row) or getattr(row, "per_1000_suited_tiles", 0)
            if not (some or scenario.is_timed(command, table[:-1], name)):
                key = f"{table}.{name}"
                yield keys_except(key, row, *AMOUNTS), Reason(key, "has a count of 0")
    for name, tile in list(scenario.terrain.items())[1:]:
        absent = not tile.share and name not in ("water", BLOCKED)
        if absent and not scenario.is_timed("paint_terrain", "terrain", name):
            yield keys_in(f"terrain.{name}", "speed cover"), Reason(f"terrain.{name}.share", "is 0")
    for name in _foods_not_made(scenario):
        if not scenario.by_area(scenario.foods[name].per_1000_tiles):
            idle = "energy" if name == "carcass" else "energy diet lasts"
            yield keys_in(f"foods.{name}", idle), Reason(f"foods.{name}.per_1000_tiles", "is 0")
    if not any(_has_property(rules, "attacks") for rules in scenario.biologies.values()):
        yield (f"terrain.{name}.cover" for name in scenario.terrain), _NO_HUNTS
    if not _has_camouflage(scenario):
        yield (f"terrain.{name}.colour" for name in scenario.terrain), _NO_CAMOUFLAGE
    if not any(_minds_the_light(rules) for rules in scenario.biologies.values()):
        yield ["time.day"], _FULL_SIGHT


def _in_a_kind_in_a_sweep(scenario: Scenario, kind: str) -> Unused:
    rules = scenario.biologies[kind]
    yield ["figure", *keys_in("looks", "height growth fade")], Reason("", "it is only drawn")
    commanded = ["body.healing", "breeding.beside", *keys_in("mind", "fright attachment")]
    if rules.mind.scorer == "utility":
        commanded += ["mind.satisfied", *(f"actions.{name}.threshold" for name in rules.actions)]
    yield commanded, Reason("", "it acts only under a host's or a player's commands")
    if not any(_has_property(it, "attacks") for it in scenario.biologies.values()):
        yield keys_in("body", "toughness kill_share fresh_for"), _NO_HUNTS
    if not _has_camouflage(scenario):
        yield keys_in("looks", "red green blue"), _NO_CAMOUFLAGE
    if not _minds_the_light(rules):
        yield keys_in("eyes", "red green blue dullest"), _FULL_SIGHT
    if rules.breeding.free:
        yield keys_in("body", "infancy growth_reserve"), Reason("breeding.free", "is true")
    if not any(need.law == "comfort" for need in rules.needs.values()):
        yield ["comfort"], Reason("needs", "has none with the law comfort")
    yield from _past_a_cap(scenario, rules)


def _has_camouflage(scenario: Scenario) -> bool:
    return any(
        it.camouflage for rules in scenario.biologies.values() for it in rules.actions.values()
    )


def _reaches_sight(rules: Biology, distance: float | str) -> bool:
    """Whether a distance is, whatever the genes, as far as the kind can see."""
    least, most = (
        rules.genes[it].range[end] if isinstance(it, str) else it
        for end, it in enumerate((distance, rules.body.sight))
    )
    keenest = math.prod(max(1, part.effects.get("sight", 1)) for part in rules.parts.values())
    return least >= min(FAR, most * keenest)


def _minds_the_light(rules: Biology) -> bool:
    strains = any(need.law == "eyestrain" for need in rules.needs.values())
    return strains or rules.activity.enabled or not _reaches_sight(rules, rules.eyes.least_sight)


def _past_a_cap(scenario: Scenario, rules: Biology) -> Unused:
    """Yield the settings whose value is past a cap. A sweep is idle if all its values are."""
    cap = Reason("body.sight", "is no greater")
    if _reaches_sight(rules, rules.eyes.least_sight):
        yield ["eyes.least_sight"], cap
    for name, action in rules.actions.items():
        is_unbounded = rules.eyes.omniscient or (action.properties.breeds and rules.breeding.range)
        if not is_unbounded and _reaches_sight(rules, action.range):
            yield [f"actions.{name}.range"], cap
        if action.targets >= rules.mind.best_of:
            yield [f"actions.{name}.targets"], Reason("mind.best_of", "is no greater")
    if rules.mind.interval <= scenario.time.tick:
        yield ["mind.interval"], ONE_TICK
