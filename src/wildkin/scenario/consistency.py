"""Checks on settings that are valid apart but not together."""

import math
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from wildkin.core.errors import suggest
from wildkin.scenario import units
from wildkin.scenario.biology import Action, Biology
from wildkin.scenario.fungi import FUNGUS_GENES
from wildkin.scenario.land import BLOCKED, PICTURES, Map
from wildkin.scenario.pictures import extract
from wildkin.scenario.problems import SettingError, show
from wildkin.scenario.settings import Section, limits_of, parts_of, require

if TYPE_CHECKING:
    from wildkin.scenario.schema import Scenario

MOST_ROWS = {
    "terrain": 32,
    "foods": 32,
    "spawners": 32,
    "objects": 32,
    "scents": 8,
    "kinds": 100,
    "genes": 256,
    "needs": 32,
    "actions": 32,
}
MOST_FOOD = 50_000_000  # pieces on the map at once
MOST_PLOTS = 10_000_000  # for mushrooms
MOST_SCENT = 20_000_000  # cells, over all channels

FALLING_LAWS = ("linear", "eyestrain", "puberty")  # the others mirror the body
_LAWS_USING = {"decay": FALLING_LAWS, "strain": ("eyestrain",)}
_VERBS_WITH_TARGETS = ("eat", "hunt", "mate", "talk", "use")
_VERBS_USING = {
    "diet": ("eat",),
    "terrain": ("visit",),
    "range": (*_VERBS_WITH_TARGETS, "flee", "explore"),
    "targets": _VERBS_WITH_TARGETS,
    "reach": _VERBS_WITH_TARGETS,
    "exclusive": ("eat", "mate"),
    "camouflage": ("hunt",),
}


def check_world(scenario: "Scenario") -> None:
    require(
        scenario.kinds,
        "kinds",
        'is empty, so nothing could live here. Add a kind, or begin with extends = "wild".',
    )
    for table, most in MOST_ROWS.items():
        per_kind = table in Biology.model_fields
        rows = len(scenario.names(table) if per_kind else getattr(scenario, table))
        require(rows <= most, table, f"has {rows} rows. The limit is {most}: remove some.")
    _check_land(scenario)
    _check_places(scenario)
    _check_food(scenario)
    _check_fungi(scenario)
    _check_objects(scenario)
    require(
        len(scenario.scents) * math.prod(scenario.air_shape()) <= MOST_SCENT,
        "air.cell",
        f"makes over {MOST_SCENT:,} cells of scent, which is the limit. Raise it.",
    )
    founders = sum(scenario.number_of(kind) for kind in scenario.kinds.values())
    require(
        founders <= scenario.limits.population,
        "limits.population",
        f"is below the {founders:,} founders. Raise it, or start with fewer.",
    )


def _check_land(scenario: "Scenario") -> None:
    land, terrain = scenario.map, scenario.terrain
    require("water" in terrain, "terrain.water", "is missing. Add it: it lies below sea level.")
    require(
        any(tile.walkable for name, tile in terrain.items() if name != "water"),
        "terrain",
        "has no land. Add a terrain with walkable = true.",
    )
    require(
        not (terrain[BLOCKED].walkable or terrain[BLOCKED].share),
        f"terrain.{BLOCKED}",
        "is for walls, so it can't be walkable or have a share. Give yours another name.",
    )
    require(
        not land.heightmap_range,
        "map.heightmap_range",
        "does nothing without map.heightmap. Leave it out.",
    )
    _check_pictures(land)
    highest = (1 - 0.5 / (land.width * land.height)) ** land.redistribution
    require(
        land.heightmap or land.sea_level < highest,
        "map.sea_level",
        f"of {show(land.sea_level)} leaves no land. Lower it: elevations run from 0 to 1.",
    )


def _check_pictures(land: Map) -> None:
    for name in PICTURES:
        if embedded := getattr(land, name):
            land.check_shape(name, extract(embedded))
    if land.heightmap:
        heights = extract(land.heightmap)
        low, high = float(heights.min()), float(heights.max())
        stretch = f", or stretch it with map.heightmap_range = [{low:.3g}, {high:.3g}]" * (
            low < high
        )
        require(
            land.sea_level <= high,
            "map.heightmap",
            f"is all under water: it rises to {high:.3g}, and map.sea_level is "
            f"{show(land.sea_level)}. Lower that{stretch}.",
        )
    require(
        not (land.blocked and extract(land.blocked).all()),
        "map.blocked",
        "blocks every tile. Make it black, or 0, wherever creatures may go.",
    )


def _check_places(scenario: "Scenario") -> None:
    for table in ("spawners", "objects"):
        for name, row in getattr(scenario, table).items():
            try:
                for point in row.at:
                    units.point(scenario.map, *point)
            except SettingError as error:
                raise SettingError((table, name, "at"), error.problem) from None


def _check_food(scenario: "Scenario") -> None:
    foods = scenario.foods
    require(
        "carcass" in foods and foods["carcass"].diet == "carrion",
        "foods.carcass",
        'must be a food with diet = "carrion": every death leaves one.',
    )
    plants = [name for name, food in foods.items() if food.diet == "plants"]
    pieces: float = sum(scenario.by_area(food.per_1000_tiles) for food in foods.values())
    too_much = f"would put over {MOST_FOOD:,} pieces of food on the map, which is the limit."
    require(pieces <= MOST_FOOD, "foods", f"{too_much} Lower per_1000_tiles.")
    for name, spawner in scenario.spawners.items():
        key = f"spawners.{name}"
        check_name(spawner.food, plants, f"{key}.food", "plant food")
        if spawner.terrain:
            check_name(spawner.terrain, scenario.terrain, f"{key}.terrain", "terrain")
        require(
            spawner.interval >= scenario.time.tick,
            f"{key}.interval",
            "is shorter than time.tick. Lengthen it, and raise drops for more food.",
        )
        require(
            spawner.elevation[1] > scenario.map.sea_level or not scenario.number_of(spawner),
            f"{key}.elevation",
            "is all under water. Raise it, or lower map.sea_level.",
        )
        drops_lying = 1 + foods[spawner.food].lasts / spawner.interval
        most = scenario.number_of(spawner) + scenario.by_area(spawner.per_1000_suited_tiles)
        pieces += most * spawner.drops[1] * drops_lying
        require(pieces <= MOST_FOOD, key, f"{too_much} Drop less, or let it rot sooner.")


def _check_fungi(scenario: "Scenario") -> None:
    fungi = scenario.fungi
    if not fungi.food:
        return
    plants = [name for name, food in scenario.foods.items() if food.diet == "plants"]
    check_name(fungi.food, plants, "fungi.food", "plant food")
    for name, spawner in scenario.spawners.items():
        require(
            spawner.food != fungi.food,
            f"spawners.{name}.food",
            "is fungi.food, which comes only from spores. Name another food.",
        )
    land = [name for name, terrain in scenario.terrain.items() if terrain.walkable]
    for terrain in fungi.soil:
        check_name(terrain, land, "fungi.soil", "walkable terrain")
    for gene in fungi.frozen:
        check_name(gene, FUNGUS_GENES, "fungi.frozen", "gene of fungi")
    require(
        fungi.button <= fungi.smallest,
        "fungi.button",
        f"is above fungi.smallest, {show(fungi.smallest)}, so some ripe caps would never be eaten. "
        "Lower it.",
    )
    require(
        math.prod(scenario.plots_shape()) <= MOST_PLOTS,
        "fungi.plot",
        f"makes over {MOST_PLOTS:,} plots, which is the limit. Raise it.",
    )


def _check_objects(scenario: "Scenario") -> None:
    everyone = (scenario, *scenario.biologies.values())
    uses = {name for rules in everyone for name, act in rules.actions.items() if act.verb == "use"}
    for name, thing in scenario.objects.items():
        require(name not in scenario.foods, f"objects.{name}", "is also a food. Rename one.")
        check_name(thing.offers, sorted(uses), f"objects.{name}.offers", "use action")


def check_biology(biology: Biology, scenario: "Scenario") -> None:
    for food in biology.diet.tastes:
        check_name(food, scenario.foods, "diet.tastes", "food")
    for setting, amounts in biology.smell:
        for scent in amounts:
            check_name(scent, scenario.scents, f"smell.{setting}", "scent")
    _check_genes(biology)
    for key, section in _sections(biology):
        _check_gene_references(biology, key, section)
    require(
        not (biology.knowledge.limited and biology.eyes.omniscient),
        "knowledge.limited",
        "can't be true of one that is omniscient. Set eyes.omniscient = false.",
    )
    falling = [name for name, need in biology.needs.items() if need.law in FALLING_LAWS]
    for name, need in biology.needs.items():
        _check_used(need, f"needs.{name}", "law", _LAWS_USING)
        require(
            not need.risk or biology.mortality.interval,
            f"needs.{name}.risk",
            "does nothing while mortality.interval is 0. Set that too.",
        )
    for name, action in biology.actions.items():
        key = f"actions.{name}"
        _check_used(action, key, "verb", _VERBS_USING)
        require(
            action.need or action.threshold == Action.model_fields["threshold"].default,
            f"{key}.threshold",
            "does nothing, as the action has no need. Give it one, or set this back to 0.5.",
        )
        if action.need is not None:
            check_name(action.need, biology.needs, f"{key}.need", "need")
        require(
            action.need not in falling
            or action.verb == "explore"
            or action.fulfils.get(action.need or "", 0) > 0,
            f"{key}.fulfils",
            f"must raise the need that prompts it, or it never ends: {{ {action.need} = 0.2 }}.",
        )
        for fulfilled in action.fulfils:
            check_name(fulfilled, biology.needs, f"{key}.fulfils", "need")
        if action.verb == "visit":
            require(action.terrain, f"{key}.terrain", "is missing. Name the terrain to visit.")
        if action.terrain is not None:
            check_name(action.terrain, scenario.terrain, f"{key}.terrain", "terrain")


def _check_used(row: Section, key: str, sort: str, users: dict[str, tuple[str, ...]]) -> None:
    """A setting that would do nothing is a mistake, and a sweep over it would mislead."""
    for name, sorts in users.items():
        require(
            getattr(row, sort) in sorts
            or getattr(row, name) == type(row).model_fields[name].default,
            f"{key}.{name}",
            f"does nothing unless the {sort} is {' or '.join(sorts)}. Leave it out.",
        )


def _check_genes(biology: Biology) -> None:
    for name, gene in biology.genes.items():
        low, high = gene.range
        first, last = gene.start or gene.range
        require(
            low <= first and last <= high,
            f"genes.{name}.start",
            f"of {show(gene.start)} is not within its range of {show(gene.range)}. Change either.",
        )
        require(
            gene.budget is None or gene.range == (0, 1),
            f"genes.{name}.range",
            "must be [0, 1], as the gene is a share of a budget.",
        )
        if gene.at_most:
            check_name(gene.at_most, biology.genes, f"genes.{name}.at_most", "gene")
            other = biology.genes[gene.at_most]
            require(
                (gene.range, gene.budget) == (other.range, other.budget),
                f"genes.{name}.at_most",
                "must name a gene of the same range and budget, as the two may be swapped.",
            )
    if biology.genetics.shuffled:
        groups = sorted({gene.group for gene in biology.genes.values() if gene.group})
        check_name(biology.genetics.shuffled, groups, "genetics.shuffled", "group of genes")


def _sections(biology: Biology) -> Iterator[tuple[str, Section]]:
    for table, content in biology:
        if isinstance(content, dict):
            yield from ((f"{table}.{name}", row) for name, row in content.items())
        else:
            yield table, content


def _check_gene_references(biology: Biology, key: str, section: Section) -> None:
    for name, field in type(section).model_fields.items():
        if not (limits := limits_of(field)):
            continue
        for gene in (part for part in parts_of(getattr(section, name)) if isinstance(part, str)):
            check_name(gene, biology.genes, f"{key}.{name}", "gene")
            low, high = biology.genes[gene].range
            require(
                limits[0] <= low and high <= limits[1],
                f"genes.{gene}.range",
                f"must lie within {show(limits)}, as the gene sets {key}.{name}.",
            )


def check_name(name: str, known: Collection[str], key: str, noun: str) -> None:
    if name not in known:
        require(False, key, f"names {show(name)}, which is not a {noun}. {suggest(name, known)}")
