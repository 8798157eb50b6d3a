"""Settings of the land and of what grows on it."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator

from wildkin.scenario import pictures
from wildkin.scenario.fields import (
    Colour,
    Maybe,
    Name,
    NumberOrGene,
    Point,
    Range,
    Rows,
    Section,
    Whole,
    WholeRange,
    check_name,
    require,
    setting,
)
from wildkin.scenario.hooks import Reason, Scope, Unused
from wildkin.scenario.picture_files import Grid
from wildkin.scenario.problems import show
from wildkin.sim.actions.settings import Target

FURTHEST = 1_000_000_000  # in a host's units
SIDES = (8, 8192)
PICTURES = ("heightmap", "blocked")
# The settings that say how to read a picture, and the picture of each.
READING = {
    "heightmap_range": "heightmap",
    "heightmap_no_data": "heightmap",
    "blocked_no_data": "blocked",
}
BLOCKED = "blocked"  # the terrain of walls, which every scenario has
_WALLS = {"colour": "#6b645c", "walkable": False, "share": 0}
_SEA = {"depth": 2.0}


def _readable(embedded: str) -> str:
    pictures.extract(embedded)
    return embedded


def _with_walls(rows: Any) -> Any:
    walls = rows.get(BLOCKED) or {} if isinstance(rows, dict) else None
    if isinstance(rows, dict) and isinstance(sea := rows.get("water"), dict):
        rows = rows | {"water": _SEA | sea}
    return rows | {BLOCKED: _WALLS | walls} if isinstance(walls, dict) else rows


Picture = Annotated[str, AfterValidator(_readable)]
WITH_WALLS = BeforeValidator(_with_walls)


class Map(Section):
    """The size and relief of the land. The rules' lengths are in tiles; positions are in a host
    game's units, which are tiles unless there is a scale."""

    width: Whole = setting(160, "Tiles from west to east.", SIDES)
    height: Whole = setting(160, "Tiles from north to south.", SIDES)
    feature_size: float = setting(36, "Tiles across the largest hills and lakes.", (2, 8192))
    octaves: Whole = setting(4, "Layers of simplex noise, each twice as fine as the last.", (1, 10))
    persistence: float = setting(0.5, "The strength of each octave against the last.", (0, 1))
    redistribution: float = setting(
        1.3,
        "A tile's elevation is its rank among all tiles, from 0 to 1, to this power. "
        "Above 1 gives wide lowlands and few peaks.",
        (0.1, 10),
    )
    islands: Whole = setting(0, "Sinks the edges of this many islands, in a row.", (0, 16))
    sea_level: float = setting(0.108, "Tiles below this elevation are water.", (0, 1))
    moisture_size: float = setting(30, "For plants: tiles across a wet or a dry place.", (2, 8192))
    heightmap: Maybe[Picture] = setting(
        None, "A PNG, TIFF, EXR, RAW or .npy file of heights, which takes the place of noise."
    )
    heightmap_range: Maybe[Range] = setting(
        None,
        "The heightmap's own values for elevations 0 and 1. "
        "For a picture, a range within 0 to 1 is in shares of white.",
    )
    heightmap_no_data: Maybe[Literal["nearest", "water"]] = setting(
        None, "What fills the heightmap's cells that have no data. Without it, they are refused."
    )
    blocked: Maybe[Picture] = setting(None, "A file like a heightmap's, that is 0 except at walls.")
    blocked_no_data: Maybe[Literal["background", "open", "blocked"]] = setting(
        None,
        "What the mask's transparent, NaN or negative cells are. "
        "A background is open, and makes every other cell a wall.",
    )
    scale: float = setting(1, "The host's units in one tile.", (0.001, 100_000))
    origin: Point = setting(
        (0, 0), "Where the north-west corner is, in the host's units.", (-FURTHEST, FURTHEST)
    )

    @property
    def is_in_tiles(self) -> bool:
        return self.scale == 1 and self.origin == (0, 0)

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom, in the host's units."""
        return *self.origin, *self.to_units(self.width, self.height)

    def check_in(self, scope: Scope) -> None:
        for key, name in READING.items():
            problem = f"does nothing without map.{name}. Leave it out."
            if getattr(self, name):
                problem = "is read only by wildkin.load_scenario and World. Give it as an override."
            require(not getattr(self, key), f"map.{key}", problem)
        given = {name: pictures.extract(it) for name in PICTURES if (it := getattr(self, name))}
        self.check_shapes({name: it.shape for name, it in given.items()})
        level = show(self.sea_level)
        if self.heightmap and (high := float(given["heightmap"].max())) < self.sea_level:
            scale = pictures.scale_of(pictures.opened(self.heightmap))
            mend = f"stretch it with {pictures.stretching(scale)}"
            require(
                False,
                "map.heightmap",
                f"is all under water: it rises to {high:.3g}, and map.sea_level is {level}. "
                f"{f'Lower that, or {mend}' if high else mend.capitalize()}.",
            )
        require(
            not (self.blocked and given["blocked"].all()),
            "map.blocked",
            "blocks every tile. Make it black, or 0, wherever creatures may go.",
        )
        highest = (1 - 0.5 / (self.width * self.height)) ** self.redistribution
        require(
            self.heightmap or self.sea_level < highest,
            "map.sea_level",
            f"of {level} leaves no land. Lower it: elevations run from 0 to 1.",
        )

    def check_shapes(self, shapes: dict[str, tuple[int, ...]]) -> None:
        """Check that each picture, by name, has the proportions of the map."""
        for name, (rows, columns) in shapes.items():
            height = round(self.width * rows / columns)
            other = self.model_copy(update={"height": height})
            would_do = SIDES[0] <= height <= SIDES[1] and all(
                other.fits(*shape) for shape in shapes.values()
            )
            require(
                self.fits(rows, columns),
                f"map.{name}",
                f"has the wrong shape: it is {columns:,} wide and {rows:,} high, and the map is "
                f"{self.width:,} by {self.height:,} tiles. Crop it to those proportions"
                f"{f', or set map.height = {height}' * would_do}.",
            )

    def fits(self, rows: int, columns: int) -> bool:
        """A game's terrain often has a height for each corner, so one more a side than cells."""
        return (
            self.height == round(self.width * rows / columns)
            or self.width == round(self.height * columns / rows)
            or (columns - 1) * self.height == (rows - 1) * self.width
        )

    def by_tile(self, name: str) -> Grid:
        """The heightmap or the mask, as [y, x]."""
        values = pictures.extract(getattr(self, name))
        return pictures.resized(values, self.width, self.height, is_mask=name == "blocked")

    def to_tiles(self, x: Any, y: Any) -> tuple[Any, Any]:
        """A position in the host's units as tiles from the north-west corner. Takes arrays too."""
        left, top = self.origin
        return (_double(x) - left) / self.scale, (_double(y) - top) / self.scale

    def to_units(self, x: Any, y: Any) -> tuple[Any, Any]:
        """A position in tiles as the host's units. Takes arrays too."""
        if self.is_in_tiles:
            return x, y
        left, top = self.origin
        return left + _double(x) * self.scale, top + _double(y) * self.scale


def _double(numbers: Any) -> Any:
    """Far from the origin, single precision would blur one tile into the next."""
    return numbers.astype(float) if hasattr(numbers, "astype") else numbers


class Terrain(Section):
    """A type of tile. The first covers the map, each later one is painted over it, and the one
    named water lies below sea level. One named blocked is added, for walls."""

    max_rows = 32

    colour: Colour = setting(..., "Its colour on maps, and what camouflage must match.")
    elevation: Range = setting((0, 1), "The elevations at which it lies.", (0, 1))
    across: Range = setting((0, 1), "The part of the map, from west to east.", (0, 1))
    share: float = setting(1, "The share of the tiles at those elevations, in patches.", (0, 1))
    patch_size: float = setting(10, "Tiles across a patch.", (1, 8192))
    shape: Literal["patches", "ribbons"] = setting(
        "patches", "Ribbons wind like rivers, with bends that are about patch_size across."
    )
    around: Maybe[Name] = setting(None, "It lies only around this: water, or an earlier terrain.")
    width: float = setting(1.5, "Tiles from that terrain within which it lies.", (1, 8192))
    depth: float = setting(
        0, "Tiles of water on it. The terrain named water has 2, unless this is given.", (0, 1000)
    )
    salt: bool = setting(False, "Whether its water can't be drunk.")
    walkable: bool = setting(True, "Whether walkers enter it. One dropped in makes for land.")
    speed: float = setting(1, "Multiplies the speed of walkers in it.", (0.05, 10))
    cover: float = setting(0, "The share of a hunter's range lost against prey in it.", (0, 1))
    cold: float = setting(0, "Upkeep in it is multiplied by 1 + cold / body.warmth.", (0, 100))

    def check_in(self, scope: Scope) -> None:
        names = list(scope.scenario.terrain)
        name = scope.key.removeprefix("terrain.")
        if self.around:
            earlier = [it for it in (*names[: names.index(name)], "water") if it != name]
            check_name(self.around, earlier, f"{scope.key}.around", "terrain declared before it")
        require(
            self.depth or not self.salt,
            f"{scope.key}.salt",
            "does nothing on dry land. Give the terrain a depth.",
        )


def patchy(terrain: dict[str, Terrain]) -> list[str]:
    """The terrains that lie on only some of the tiles at their elevations."""
    return [
        name
        for name, tile in terrain.items()
        if name not in ("water", BLOCKED)
        and (tile.share < 1 or tile.across != (0, 1) or tile.around)
    ]


def visited_by(terrain: dict[str, Terrain], name: str) -> list[str]:
    """The terrains that will do for a visit. For water, that is any that can be drunk."""
    if name != "water":
        return [name]
    return [it for it, tile in terrain.items() if (tile.depth or it == name) and not tile.salt]


_SLOWEST = 0.05  # that a gene for a terrain's speed may be


class Moving(Section):
    """Where a creature can go. One that is put anywhere else makes for the nearest ground that
    suits it, and can do nothing until it is there."""

    way: Literal["walk", "swim"] = setting(
        "walk",
        "A walker enters each walkable terrain, at that terrain's speed. A swimmer enters each "
        "that has a depth, at its full speed, and keeps below the surface.",
    )
    speeds: Rows[NumberOrGene] = setting(
        {}, "Exceptions, by terrain: what each multiplies its speed by. 0 keeps it out.", (0, 10)
    )
    steepest: NumberOrGene = setting(
        1,
        "The greatest change of elevation, up or down, that it crosses from one tile to the next. "
        "A gene counts as the bottom of its quarter of the range.",
        (0, 1),
    )
    jump: NumberOrGene = setting(0, "The height of the tallest fence that it crosses.", (0, 100))
    dip: NumberOrGene = setting(
        0.5, "A walker takes swimmers only in water that is no deeper.", (0, 1000)
    )

    def check_in(self, scope: Scope) -> None:
        for name, speed in self.speeds.items():
            check_name(name, scope.scenario.terrain, "moving.speeds", "terrain")
            gene = scope.biology.genes.get(speed) if isinstance(speed, str) else None
            require(
                not gene or gene.range[0] >= _SLOWEST,
                f"moving.speeds.{name}",
                f"names the gene {speed}, whose range must begin at {_SLOWEST} or more, or a "
                "creature could be stuck there. To keep a kind out, give the number 0.",
            )
        require(
            not self.speeds.get(BLOCKED),
            f"moving.speeds.{BLOCKED}",
            "can't be above 0, as walls stop every creature. For some kinds only, use a fence.",
        )

    def unused(self, scope: Scope) -> Unused:
        if not scope.scenario.fences:
            yield ["moving.jump"], Reason("fences", "is empty")
        if self.way == "swim":
            yield ["moving.dip"], Reason("moving.way", "is swim")
        elif all(it.moving.way != "swim" for it in scope.scenario.biologies.values()):
            yield ["moving.dip"], Reason("", "no kind swims")


class Food(Section):
    """Something to eat. Every death leaves the food named carcass."""

    max_rows = 32

    energy: float = setting(..., "The energy in one piece, or on one tile.", (0.001, 1_000_000))
    diet: Literal["plants", "carrion"] = setting("plants", "The diet that digests it.")
    lasts: float = setting(120, "Seconds for an untouched piece to rot away.", (0.1, 1_000_000))
    per_1000_tiles: float = setting(0, "Pieces lying about at the start, by area.", (0, 10_000))
    terrain: list[Name] = setting(
        [], "The terrains where it grows or is dropped. With none, all that are walkable."
    )
    richness: float = setting(1, "Multiplies the energy in a bite of it.", (0.001, 1000))
    height: float = setting(
        0, "For one with less reach, a bite is cut by the square of reach over this.", (0, 1000)
    )
    suits: Range = setting(
        (0, 100),
        "The sizes of body that digest it best. One that is n times smaller or larger digests "
        "1 / n as much. A fresh kill suits any size.",
        (0, 100),
    )
    like: Rows[float] = setting(
        {},
        "Foods that are like it, or prey for fresh kills. A share of the gut for either counts "
        "this much toward the other.",
        (0, 1),
    )

    def lies_on(self, terrain: dict[str, Terrain]) -> list[str]:
        return self.terrain or [name for name, tile in terrain.items() if tile.walkable]

    def fixed_changes(self, scope: Scope, old: Any) -> Iterable[str]:
        was = old.foods.get(scope.key.removeprefix("foods."), self)
        return () if self.terrain == was.terrain else [f"{scope.key}.terrain"]

    def check_in(self, scope: Scope) -> None:
        for name in self.terrain:
            known = [it for it in scope.scenario.terrain if it != BLOCKED]
            check_name(name, known, f"{scope.key}.terrain", "terrain that food can lie on")
        others = [name for name in scope.scenario.foods if f"foods.{name}" != scope.key]
        require(self.suits[1] > 0, f"{scope.key}.suits", "suits no size. Raise its second number.")
        for name, share in self.like.items():
            check_name(name, [*others, "prey"], f"{scope.key}.like", "different food")
            back = scope.scenario.foods.get(name, self).like.get(scope.key.removeprefix("foods."))
            require(
                back in (None, share),
                f"{scope.key}.like.{name}",
                f"is {share:g}, but foods.{name}.like gives this pair {back}. Keep one of them.",
            )


class Spawner(Section):
    """A plant that drops one food at a fixed rate, starting from a random timer."""

    max_rows = 32

    food: Name = setting(..., "The plant food that it drops.")
    per_1000_tiles: float = setting(0, "How many there are, by area.", (0, 1000))
    count: Whole = setting(0, "How many more there are, whatever the area.", (0, 1_000_000))
    at: list[Point] = setting([], "Where still more stand, in the host's units.")
    per_1000_suited_tiles: float = setting(
        0, "How many more, by the area that has its elevation and terrain.", (0, 1000)
    )
    elevation: Range = setting((0, 1), "The elevations at which it can stand.", (0, 1))
    terrain: Maybe[Name] = setting(None, "The only terrain that it stands on.")
    interval: float = setting(8, "Seconds between drops.", (0.01, 1_000_000))
    drops: WholeRange = setting((1, 1), "The fewest and most pieces in a drop.", (0, 100))
    radius: Range = setting((0.5, 3), "The least and greatest distance of a drop.", (0, 100))

    def check_in(self, scope: Scope) -> None:
        key, scenario = scope.key, scope.scenario
        plants = [name for name, food in scenario.foods.items() if food.diet == "plants"]
        check_name(self.food, plants, f"{key}.food", "plant food")
        if self.terrain:
            check_name(self.terrain, scenario.terrain, f"{key}.terrain", "terrain")
        require(
            self.interval >= scenario.time.tick,
            f"{key}.interval",
            "is shorter than time.tick. Lengthen it, and raise drops for more food.",
        )
        require(
            self.elevation[1] > scenario.map.sea_level
            or "water" in scenario.foods[self.food].terrain
            or not scenario.number_of(self),
            f"{key}.elevation",
            "is all under water. Raise it, or lower map.sea_level.",
        )


class Object(Section):
    """Something that lasts and is used by one creature at a time, such as a toy or a bed."""

    max_rows = 32

    offers: Name = setting(..., "The action, with the verb use, that it is for.")
    per_1000_tiles: float = setting(0, "How many there are, by area.", (0, 1000))
    count: Whole = setting(0, "How many more there are, whatever the area.", (0, 1_000_000))
    at: list[Point] = setting([], "Where still more stand, in the host's units.")

    def check_in(self, scope: Scope) -> None:
        key, scenario = scope.key, scope.scenario
        everyone = (scenario, *scenario.biologies.values())
        actions = (row for rules in everyone for row in rules.actions.items())
        uses = {name for name, action in actions if action.properties.target == Target.OBJECT}
        is_food = key.removeprefix("objects.") in scenario.foods
        require(not is_food, key, "is also a food. Rename one.")
        check_name(self.offers, sorted(uses), f"{key}.offers", "use action")


def check_required_rows(terrain: dict[str, Terrain], foods: dict[str, Food]) -> None:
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
        "carcass" in foods and foods["carcass"].diet == "carrion",
        "foods.carcass",
        'must be a food with diet = "carrion": every death leaves one.',
    )
