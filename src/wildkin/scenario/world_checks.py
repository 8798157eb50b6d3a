"""Checks on a world's settings that are valid apart but not together."""

from typing import TYPE_CHECKING

from wildkin.features.fungi.settings import FUNGUS_GENES
from wildkin.scenario import units
from wildkin.scenario.fields import check_name, require
from wildkin.scenario.heights import scale_of, stretching
from wildkin.scenario.pictures import extract, opened
from wildkin.scenario.problems import SettingError, show
from wildkin.sim.actions.settings import Target
from wildkin.sim.land.settings import BLOCKED, PICTURES, READING, Map

if TYPE_CHECKING:
    from wildkin.scenario.schema import Scenario


def check_world(scenario: "Scenario") -> None:
    require(
        scenario.kinds,
        "kinds",
        'is empty, so nothing could live here. Add a kind, or begin with extends = "wild".',
    )
    _check_land(scenario)
    _check_places(scenario)
    _check_foods(scenario)
    _check_fungi(scenario)
    _check_objects(scenario)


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
    _check_pictures(land)
    highest = (1 - 0.5 / (land.width * land.height)) ** land.redistribution
    require(
        land.heightmap or land.sea_level < highest,
        "map.sea_level",
        f"of {show(land.sea_level)} leaves no land. Lower it: elevations run from 0 to 1.",
    )


def _check_pictures(land: Map) -> None:
    for key, name in READING.items():
        problem = f"does nothing without map.{name}. Leave it out."
        if getattr(land, name):
            problem = "is read only by wildkin.load_scenario and World. Give it as an override."
        require(not getattr(land, key), f"map.{key}", problem)
    given = {name: getattr(land, name) for name in PICTURES}
    land.check_shapes({name: extract(it).shape for name, it in given.items() if it})
    if land.heightmap and (high := float(extract(land.heightmap).max())) < land.sea_level:
        mend = f"stretch it with {stretching(scale_of(opened(land.heightmap)))}"
        require(
            False,
            "map.heightmap",
            f"is all under water: it rises to {high:.3g}, and map.sea_level is "
            f"{show(land.sea_level)}. {f'Lower that, or {mend}' if high else mend.capitalize()}.",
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


def _check_foods(scenario: "Scenario") -> None:
    foods = scenario.foods
    require(
        "carcass" in foods and foods["carcass"].diet == "carrion",
        "foods.carcass",
        'must be a food with diet = "carrion": every death leaves one.',
    )
    plants = [name for name, food in foods.items() if food.diet == "plants"]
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


def _check_objects(scenario: "Scenario") -> None:
    everyone = (scenario, *scenario.biologies.values())
    actions = (row for rules in everyone for row in rules.actions.items())
    uses = {name for name, action in actions if action.properties.target == Target.OBJECT}
    for name, thing in scenario.objects.items():
        require(name not in scenario.foods, f"objects.{name}", "is also a food. Rename one.")
        check_name(thing.offers, sorted(uses), f"objects.{name}.offers", "use action")
