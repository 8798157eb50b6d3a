"""Whether a map has ground for all that starts on it. `check` and `World` both ask here.

The answer holds for every seed, and needs no noise: it follows from the terrains that each tile
could have. Only a new world must pass, as a running one may have had its land changed.
"""

from typing import Any

import numpy as np

from wildkin.runtime.errors import WildkinError
from wildkin.runtime.tables import Array
from wildkin.scenario.fields import require
from wildkin.scenario.gaits import ground_of
from wildkin.scenario.problems import SettingError, show
from wildkin.scenario.schema import Scenario, all_sections
from wildkin.sim.land.settings import BLOCKED, Spawner, visited_by


def in_band(values: Array, band: tuple[float, float]) -> Array:
    return (band[0] <= values) & (values <= band[1])


def check_ground(scenario: Scenario, origin: str = "") -> None:
    try:
        require_ground(scenario)
    except SettingError as error:
        raise WildkinError(f"{origin or scenario.name}: {error}") from None


def require_ground(scenario: Scenario) -> None:
    """Raise a SettingError, for a caller that can tell where the faulty setting came from."""
    ground = _Ground(scenario)
    _check_first_terrain(scenario, ground)
    _check_kinds(scenario, ground)
    _check_foods(scenario, ground)
    _check_land(scenario, ground)
    _check_places(scenario, ground)
    for name, spawner in scenario.spawners.items():
        if scenario.number_of(spawner) > len(spawner.at) and not _beds(scenario, spawner):
            _check_spawner(f"spawners.{name}", spawner, ground)
    land = ground.land_at((0, 1))
    for section, scope in all_sections(scenario):
        section.check_ground(scope, land)


class _Ground:
    """A heightmap's tiles, or with noise, each column at every elevation that matters."""

    def __init__(self, scenario: Scenario) -> None:
        land = scenario.map
        self.bits = {name: np.uint32(1 << code) for code, name in enumerate(scenario.terrain)}
        self.walkable = [name for name, tile in scenario.terrain.items() if tile.walkable]
        self.walls = land.by_tile("blocked") if land.blocked else None
        if land.heightmap:
            self.elevation = land.by_tile("heightmap")
        else:
            self.elevation = np.tile(_boundary_elevations(scenario)[:, None], land.width)
        self.possible = np.ones(self.elevation.shape, np.uint32)  # a bit for each terrain
        eastness = (np.arange(land.width) + 0.5) / land.width
        for name, tile in scenario.terrain.items():
            if name != "water" and tile.share:
                suited = in_band(self.elevation, tile.elevation) & in_band(eastness, tile.across)
                if tile.share == 1 and not tile.around:
                    self.possible[suited] = 0
                self.possible[suited] |= self.bits[name]
        self.possible[self.elevation < land.sea_level] = self.bits["water"]
        if self.walls is not None:
            closed = self.walls if land.heightmap else self.walls.all(axis=0)
            self.possible[np.broadcast_to(closed, self.possible.shape)] = self.bits[BLOCKED]

    def named(self, possible: Array) -> list[str]:
        """The terrains that any of these tiles could have."""
        bits = np.bitwise_or.reduce(possible, axis=None)
        return [name for name, bit in self.bits.items() if bits & bit]

    def at(self, band: tuple[float, float]) -> list[str]:
        return self.named(self.possible[in_band(self.elevation, band)])

    def land_at(self, band: tuple[float, float]) -> list[str]:
        return [name for name in self.at(band) if name in self.walkable]


def _boundary_elevations(scenario: Scenario) -> Array:
    """Return the elevations beside each band's ends. Every seed's noise has the same ones."""
    land, tiles = scenario.map, scenario.map.width * scenario.map.height
    bands = [tile.elevation for tile in scenario.terrain.values()]
    bands += [spawner.elevation for spawner in scenario.spawners.values()]
    bands += [plant.elevation for plant in scenario.plants.values()]
    ends: Array = np.append(bands, [0, land.sea_level, 1])
    # Single precision can round the elevations of several ranks onto an end.
    ends = np.outer(ends, [1 - 2**-23, 1, 1 + 2**-23]).reshape(-1, 1)
    ranks = np.floor(tiles * ends ** (1 / land.redistribution)) + np.arange(-1, 2)
    shares = (np.unique(ranks.clip(0, tiles - 1)) + 0.5) / tiles
    return np.asarray(shares**land.redistribution, np.float32)


def _check_first_terrain(scenario: Scenario, ground: _Ground) -> None:
    if (
        next(iter(scenario.terrain)) != BLOCKED
        or not (ground.possible & ground.bits[BLOCKED]).all()
    ):
        return
    tiles = scenario.map.width * scenario.map.height
    walls = 0 if ground.walls is None else ground.walls.sum()
    require(
        any(
            name != "water"
            and tile.elevation == tile.across == (0, 1)
            and tile.share * tiles > walls + 1
            for name, tile in scenario.terrain.items()
        ),
        f"terrain.{BLOCKED}",
        "is the first terrain, which covers the map, so every tile may be a wall. Put it last.",
    )


def _beds(scenario: Scenario, row: Any) -> list[str]:
    """The terrains that the food of a spawner or a plant names. An object has none."""
    return scenario.foods[row.food].terrain if hasattr(row, "food") else []


def _check_kinds(scenario: Scenario, ground: _Ground) -> None:
    there = set(ground.at((0, 1)))
    there_soon = there | {
        name for name in scenario.terrain if scenario.is_timed("paint_terrain", "terrain", name)
    }
    salt = [name for name in scenario.terrain if name in there and scenario.terrain[name].salt]
    fresh = [name for name in visited_by(scenario.terrain, "water") if name in there_soon]
    for kind, rules in scenario.biologies.items():
        founders = scenario.number_of(scenario.kinds[kind])
        if not (founders or rules.immigration.enabled):
            continue
        suited, swims = ground_of(scenario, rules.moving), rules.moving.way == "swim"
        cause = f"the map has no {' or '.join(suited)}" if suited else "no terrain suits it"
        mend = "Raise map.sea_level, add a terrain with a depth, or" if swims else "Add some, or"
        require(
            (there if founders else there_soon) & set(suited) or not (swims or rules.moving.speeds),
            f"kinds.{kind}",
            f"has no {'water to swim in' if swims else 'ground to stand on'}: {cause}. "
            f"{mend} change its moving.speeds.",
        )
        # One that can come ashore drinks from a bank.
        is_seabound = salt and swims and not set(suited) & {*fresh, *ground.walkable}
        for name in (it for it, action in rules.actions.items() if action.terrain == "water"):
            require(
                fresh or not salt,
                f"kinds.{kind}",
                f"has no water to drink, as all on the map is salt: {', '.join(salt)}. Add a "
                f"terrain with a depth, or set kinds.{kind}.actions.{name} = false.",
            )
            require(
                not is_seabound,
                f"kinds.{kind}",
                f"has no water to drink, as it can't enter {' or '.join(fresh)}. Change its "
                f"moving.speeds, or set kinds.{kind}.actions.{name} = false.",
            )


def _check_foods(scenario: Scenario, ground: _Ground) -> None:
    def check(key: str, beds: list[str], band: tuple[float, float], only: str | None) -> None:
        require(
            not beds or any(it in beds and only in (None, it) for it in ground.at(band)),
            key,
            f"has nowhere to lie: its food needs {' or '.join(beds)}, and the map has none"
            f"{f' at its elevations, {show(band)}' * (band != (0, 1))}"
            f"{f' that is its terrain, {only}' * bool(only)}. Change either.",
        )

    for name, food in scenario.foods.items():
        if scenario.by_area(food.per_1000_tiles):
            check(f"foods.{name}", food.terrain, (0, 1), None)
    for name, plant in scenario.plants.items():
        check(f"plants.{name}", _beds(scenario, plant), plant.elevation, None)
    for name, it in scenario.spawners.items():
        if scenario.number_of(it) > len(it.at):
            check(f"spawners.{name}", _beds(scenario, it), it.elevation, it.terrain)


def _check_land(scenario: Scenario, ground: _Ground) -> None:
    if ground.land_at((0, 1)):
        return
    counts = {
        f"kinds.{name}": scenario.number_of(scenario.kinds[name])
        for name, rules in scenario.biologies.items()
        if not set(ground_of(scenario, rules.moving)) & set(ground.at((0, 1)))
    }
    for table in ("spawners", "objects"):
        rows = (row for row in getattr(scenario, table).items() if not _beds(scenario, row[1]))
        counts |= {f"{table}.{name}": scenario.number_of(it) for name, it in rows}
    for name, food in scenario.foods.items():
        counts[f"foods.{name}"] = 0 if food.terrain else scenario.by_area(food.per_1000_tiles)
    there = ground.named(ground.possible)
    if dry := [name for name in there if name not in ("water", BLOCKED)]:
        cause = f"no terrain on the map is walkable. Set terrain.{dry[0]}.walkable = true"
    elif there == [BLOCKED]:
        cause = "every tile has a pixel of wall. Raise map.width, so that the tiles are finer"
    else:
        cause = "every open tile is water. Lower map.sea_level"
    for key, count in counts.items():
        require(not count, key, f"has no land to stand on: {cause}.")


def _check_places(scenario: Scenario, ground: _Ground) -> None:
    land = scenario.map
    for table in ("spawners", "objects"):
        for name, row in getattr(scenario, table).items():
            tiles = np.array(land.to_tiles(*np.reshape(row.at, (-1, 2)).T), np.float32)
            x, y = np.minimum(tiles.astype(int), [[land.width - 1], [land.height - 1]])
            if land.heightmap:
                possible = ground.possible[y, x]
            else:
                possible = np.bitwise_or.reduce(ground.possible, axis=0)[x]
            if ground.walls is not None:
                possible[ground.walls[y, x]] = ground.bits[BLOCKED]
            walkable = sum(ground.bits[it] for it in set(_beds(scenario, row) or ground.walkable))
            if len(closed := np.flatnonzero(possible & walkable == 0)):
                raise SettingError(
                    (table, name, "at"),
                    f"{show(row.at[closed[0]])} is {' or '.join(ground.named(possible[closed[0]]))}"
                    ", where nothing can stand. Move it to open land. Places that need moving: "
                    f"{len(closed):,}.",
                )


def _check_spawner(key: str, spawner: Spawner, ground: _Ground) -> None:
    terrain, there = spawner.terrain, ground.land_at(spawner.elevation)
    if terrain in there or (there and not terrain):
        return
    band, mends = show(spawner.elevation), []
    if terrain and terrain not in ground.walkable:
        cause = f"its terrain, {terrain}, is not walkable"
    else:
        cause = f"no {terrain or 'walkable terrain'} lies at its elevations, {band}"
    is_on_map = terrain in ground.land_at((0, 1))
    if terrain and not is_on_map:
        mends.append(f"{key}.terrain = false")
    if is_on_map or not there:
        mends.append(f"{key}.elevation = [0, 1]")
    others = f", or name a terrain at those elevations: {', '.join(there)}" if there else ""
    require(False, key, f"has no land to stand on: {cause}. Set {' and '.join(mends)}{others}.")
