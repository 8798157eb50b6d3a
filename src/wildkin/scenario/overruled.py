"""Which settings have no effect in a scenario, and what overrules each.

A rule yields keys and their reason. A key stands for all that is inside it.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wildkin.features.fungi.settings import FUNGUS_GENES
from wildkin.scenario.biology import Biology
from wildkin.scenario.fields import Section
from wildkin.scenario.schema import Scenario
from wildkin.scenario.stocking import stocks
from wildkin.sim.actions.settings import Target
from wildkin.sim.land.settings import BLOCKED

AMOUNTS = ("count", "at", "per_1000_tiles", "per_1000_suited_tiles")


class Reason(NamedTuple):
    """Read together, the two make a clause: "calls.enabled" "is false"."""

    by: str  # the setting that overrules, if one does
    words: str


Rules = Iterator[tuple[Iterable[str], Reason]]

_FOUNDED = Reason("", "the world has begun, and it acts only on what a command adds")
_NO_HUNTS = Reason("", "no action has the verb hunt")
_NO_CAMOUFLAGE = Reason("", "no action has camouflage")
_FULL_SIGHT = Reason("eyes.least_sight", "gives full sight in the dark")
_ONE_TICK = Reason("time.tick", "makes it one tick")


def _keys(table: str, names: str) -> list[str]:
    return [f"{table}.{name}" for name in names.split()]


def _all_but(table: str, section: Section, *kept: str) -> list[str]:
    return [f"{table}.{name}" for name in type(section).model_fields if name not in kept]


def _has_property(rules: Biology, flag: str) -> bool:
    return any(getattr(action.properties, flag) for action in rules.actions.values())


def _has_verb(rules: Biology, verb: str) -> bool:
    return any(action.verb == verb for action in rules.actions.values())


def _is_timed(scenario: Scenario, command: str, setting: str, name: str) -> bool:
    """Whether an intervention gives a command for one kind, food or other row."""
    rows = (row for row in scenario.interventions if row.command == command)
    return any(getattr(row.change, setting) == name for row in rows)


def in_any_world(scenario: Scenario) -> Rules:
    land = scenario.map
    tiles = dict(list(scenario.terrain.items())[1:])
    placing = "elevation across share patch_size"
    yield _keys("terrain.water", placing), Reason("", "water lies wherever the sea is")
    walls = _keys(f"terrain.{BLOCKED}", "elevation across patch_size")
    yield walls, Reason("", "walls lie where map.blocked has them")
    first = next(iter(scenario.terrain))
    yield _keys(f"terrain.{first}", placing), Reason("", "the first terrain covers the whole map")
    for name, tile in tiles.items():
        if tile.share in (0, 1):
            key = f"terrain.{name}"
            idle = "patch_size" if tile.share else "patch_size elevation across"
            yield _keys(key, idle), Reason(f"{key}.share", f"is {tile.share:g}")
    patchy = any(0 < tile.share < 1 for name, tile in tiles.items() if name != "water")
    if land.heightmap:
        noise = "feature_size octaves redistribution islands" + " persistence" * (not patchy)
        yield _keys("map", noise), Reason("map.heightmap", "takes the place of noise")
    elif land.octaves == 1 and not patchy:
        yield ["map.persistence"], Reason("map.octaves", "is 1")
    if not scenario.fungi.food:
        yield _all_but("fungi", scenario.fungi, "food"), Reason("fungi.food", "is not set")
    elif set(scenario.fungi.frozen) == set(FUNGUS_GENES):
        yield ["fungi.mutation_size"], Reason("fungi.frozen", "names every gene")
    if not scenario.scents:
        yield ["air"], Reason("scents", "is empty")


def in_any_kind(scenario: Scenario, kind: str) -> Rules:
    rules = scenario.biologies[kind]
    yield from _switched_off(scenario, rules)
    yield from _of_the_other_scorer(rules)
    yield from _multiplied_by_nothing(rules)
    if not rules.diet.tastes:
        yield _keys("diet", "taste_power least_taste"), Reason("diet.tastes", "is empty")
    if rules.mind.best_of == 1:
        yield (f"actions.{name}.targets" for name in rules.actions), Reason("mind.best_of", "is 1")
    if all(gene.mutation_size is not None for gene in rules.genes.values()):
        yield ["genetics.mutation_size"], Reason("genes", "all have a mutation_size of their own")
    if scenario.fauna and not _is_timed(scenario, "spawn", "kind", kind):
        packed = [it.species for it in stocks(scenario) if it.kind == kind]
        genomes = [genome for it in packed for genome in (it.genomes if it else [{}])]
        known = (name for name in rules.genes if genomes and all(name in it for it in genomes))
        yield (
            (f"genes.{name}.start" for name in known),
            Reason("fauna", "gives the founders' genes"),
        )


def _switched_off(scenario: Scenario, rules: Biology) -> Rules:
    for table, switch in (("knowledge", "limited"), ("calls", "enabled"), ("emotions", "enabled")):
        if not getattr(section := getattr(rules, table), switch):
            yield _all_but(table, section, switch), Reason(f"{table}.{switch}", "is false")
    if not rules.knowledge.limited:
        reason = Reason("knowledge.limited", "is false")
        yield _keys("emotions", "berth shying hope disappointment"), reason
        for name, action in rules.actions.items():
            if action.properties.target == Target.UNKNOWN:
                yield _all_but(f"actions.{name}", action, "verb"), reason
    if not scenario.fungi.food:
        yield ["stomach"], Reason("fungi.food", "is not set")
    if not _has_property(rules, "breeds"):
        reason = Reason("actions", "has none with the verb mate")
        yield ["genetics", *_all_but("breeding", rules.breeding, "free", "cost")], reason
    if not _has_verb(rules, "roam"):
        yield ["flocking"], Reason("actions", "has none with the verb roam")
    if not _has_property(rules, "escapes"):
        yield ["mind.flee_persistence"], Reason("actions", "has none with the verb flee")
    if not _has_verb(rules, "talk"):
        yield _keys("knowledge", "topics trust"), Reason("actions", "has none with the verb talk")


def _of_the_other_scorer(rules: Biology) -> Rules:
    reason = Reason("mind.scorer", f"is {rules.mind.scorer}")
    if rules.mind.scorer == "threshold":
        yield _keys("mind", "least_score wait_interval wait_decay"), reason
        yield (f"needs.{name}.curve" for name in rules.needs), reason
    else:
        yield [*_keys("mind", "commitment desperation"), *_critical(rules)], reason
        # Whatever the scorer, the hand can match only those that are past their threshold.
        names = (name for name, action in rules.actions.items() if not action.properties.breeds)
        yield (f"actions.{name}.threshold" for name in names), reason


def _critical(rules: Biology) -> list[str]:
    """Emotions use it too."""
    return [] if rules.emotions.enabled else ["mind.critical"]


def _multiplied_by_nothing(rules: Biology) -> Rules:
    def each(table: str, name: str) -> list[str]:
        return [f"{table}.{row}.{name}" for row in getattr(rules, table)]

    governed = {
        "mortality.interval": [*_keys("mortality", "weight curve"), *each("needs", "risk_curve")],
        "mortality.weight": ["mortality.curve"],
        "genetics.mutation_rate": [
            *_keys("genetics", "mutation_size clamp"),
            *each("genes", "mutation_size"),
        ],
        "genetics.recombination": each("genes", "crossover"),
        "body.frailty": ["body.frailty_power"],
        "body.metabolism": ["body.upkeep", *each("genes", "upkeep"), *each("needs", "decay")],
        "body.kill_share": ["body.fresh_for"],
        "comfort.territory": ["comfort.rivals"],
        "breeding.penalty": ["breeding.ideal_similarity"],
        "mind.desperation": _critical(rules),
        "stomach.carriage": ["stomach.passage"],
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


def in_a_world_that_has_begun(scenario: Scenario) -> Rules:
    for kind in scenario.kinds:
        if not _is_timed(scenario, "spawn", "kind", kind):
            starts = (f"genes.{name}.start" for name in scenario.biologies[kind].genes)
            yield (f"kinds.{kind}.{key}" for key in ("relative_age", "levels", *starts)), _FOUNDED
    fungi = scenario.fungi
    if not _is_timed(scenario, "place_food", "food", str(fungi.food)):
        yield (f"fungi.{gene}" for gene in FUNGUS_GENES if gene not in fungi.frozen), _FOUNDED
    yield (f"foods.{name}.energy" for name in _foods_not_made(scenario)), _FOUNDED


def _foods_not_made(scenario: Scenario) -> Iterator[str]:
    """Those of which no piece of the food's own energy appears as the world runs."""
    made = {scenario.fungi.food, *(spawner.food for spawner in scenario.spawners.values())}
    unmade = (name for name in scenario.foods if name not in made)
    return (name for name in unmade if not _is_timed(scenario, "place_food", "food", name))


def in_a_sweep(scenario: Scenario) -> Rules:
    """There, no one looks at a world or gives it commands."""
    yield ["challenge"], Reason("", "only the game has challenges")
    for table, command in (("kinds", "spawn"), ("spawners", "place_spawner")):
        for name, row in getattr(scenario, table).items():
            some = scenario.number_of(row) or getattr(row, "per_1000_suited_tiles", 0)
            if not (some or _is_timed(scenario, command, table[:-1], name)):
                key = f"{table}.{name}"
                yield _all_but(key, row, *AMOUNTS), Reason(key, "has a count of 0")
    for name, tile in list(scenario.terrain.items())[1:]:
        absent = not tile.share and name not in ("water", BLOCKED)
        if absent and not _is_timed(scenario, "paint_terrain", "terrain", name):
            yield _keys(f"terrain.{name}", "speed cover"), Reason(f"terrain.{name}.share", "is 0")
    for name in _foods_not_made(scenario):
        if not scenario.by_area(scenario.foods[name].per_1000_tiles):
            idle = "energy" if name == "carcass" else "energy diet lasts"
            yield _keys(f"foods.{name}", idle), Reason(f"foods.{name}.per_1000_tiles", "is 0")
    if not any(_has_property(rules, "attacks") for rules in scenario.biologies.values()):
        yield (f"terrain.{name}.cover" for name in scenario.terrain), _NO_HUNTS
    if not _has_camouflage(scenario):
        yield (f"terrain.{name}.colour" for name in scenario.terrain), _NO_CAMOUFLAGE
    if not any(_minds_the_light(rules) for rules in scenario.biologies.values()):
        yield ["time.day"], _FULL_SIGHT
    if scenario.ticks(scenario.fungi.interval) == 1:
        yield ["fungi.interval"], _ONE_TICK
    if scenario.ticks(scenario.air.interval) == 1:
        yield ["air.interval"], _ONE_TICK


def in_a_kind_in_a_sweep(scenario: Scenario, kind: str) -> Rules:
    rules = scenario.biologies[kind]
    yield ["figure", *_keys("looks", "height growth fade")], Reason("", "it is only drawn")
    commanded = ["body.healing", "breeding.beside", *_keys("mind", "fright attachment")]
    if rules.mind.scorer == "utility":
        commanded += ["mind.satisfied", *(f"actions.{name}.threshold" for name in rules.actions)]
    yield commanded, Reason("", "it acts only under a host's or a player's commands")
    if not any(_has_property(it, "attacks") for it in scenario.biologies.values()):
        yield _keys("body", "toughness kill_share fresh_for"), _NO_HUNTS
    if not _has_camouflage(scenario):
        yield _keys("looks", "red green blue"), _NO_CAMOUFLAGE
    if not _minds_the_light(rules):
        yield _keys("eyes", "red green blue dullest"), _FULL_SIGHT
    if rules.breeding.free:
        yield _keys("body", "infancy growth_reserve"), Reason("breeding.free", "is true")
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
    return least >= most


def _minds_the_light(rules: Biology) -> bool:
    strains = any(need.law == "eyestrain" for need in rules.needs.values())
    return strains or not _reaches_sight(rules, rules.eyes.least_sight)


def _past_a_cap(scenario: Scenario, rules: Biology) -> Rules:
    """These hold only for the present value, so a sweep is idle if all its values are past one."""
    cap = Reason("body.sight", "is no greater")
    if _reaches_sight(rules, rules.eyes.least_sight):
        yield ["eyes.least_sight"], cap
    for name, action in rules.actions.items():
        by_sight = not (rules.eyes.omniscient or rules.knowledge.limited)
        if by_sight and _reaches_sight(rules, action.range):
            yield [f"actions.{name}.range"], cap
        if action.targets >= rules.mind.best_of:
            yield [f"actions.{name}.targets"], Reason("mind.best_of", "is no greater")
    if rules.mind.interval <= scenario.time.tick:
        yield ["mind.interval"], _ONE_TICK
