"""Scripts for the caretaker's challenges. They choose by looks and needs, as a player would."""

import numpy as np
import polars as pl

from benchmarks.challenges.hand import carry, feed, find, match_best
from benchmarks.challenges.play import Moves, Script
from wildkin import World
from wildkin.commands import PlaceSpawner, RaiseLand, Remove

_TREES = 8
_BREEDERS = 4  # how many of a line's best adults are matched
_FOUNDERS = 2  # of each family
_FAMILY = 12  # past this, its worst is sent away
_COOLNESS = pl.col("gene_body_green") + pl.col("gene_body_blue") - pl.col("gene_body_red")


def raise_a_family(world: World) -> Moves:
    """Plant an orchard, then match whoever can be matched and feed the hungriest."""
    for x, y in world.objects().select("x", "y").head(_TREES).rows():
        yield PlaceSpawner(spawner="apple_tree", x=x, y=y)
    while True:
        if world.population < _FAMILY:
            yield from match_best(world, world.creatures().filter(stage="adult"))
        hatched = world.creatures().filter(pl.col("stage") != "egg")
        yield from feed(world, hatched.sort("need_hunger")["id"][0], 0.55)
        yield 1


def breed_giants(world: World) -> Moves:
    """Keep matching the tallest adults. The tallest young are fed, so that they grow up."""
    while True:
        tallest = world.creatures().sort("gene_size", descending=True)
        yield from match_best(world, tallest.filter(stage="adult").head(_BREEDERS))
        for id in tallest.head(_BREEDERS).filter(stage="young")["id"]:
            yield from feed(world, id, 0.45)


def part_two_families(world: World) -> Moves:
    """Dig a moat, and breed for warm coats to its west and cool ones to its east."""
    land = world.scenario.map
    moat = land.width // 2
    for y in range(land.height):
        if world.terrain()[y, moat] != "water":
            yield RaiseLand(x=moat, y=y, radius=2, amount=-1)
    ranked = world.creatures().sort(_COOLNESS)["id"].to_list()
    for ids, x in ((ranked[:_FOUNDERS], moat / 2), (ranked[-_FOUNDERS:], moat * 3 / 2)):
        for id in ids:
            yield from carry(world, id, *_dry_spot_near(world, x, land.height / 2))
    for id in ranked[_FOUNDERS:-_FOUNDERS]:
        if find(world, id):
            yield Remove(id=id)
    while True:
        for east in (False, True):
            family = world.creatures().filter((pl.col("x") > moat) == east)
            family = family.sort(_COOLNESS, descending=east)
            if len(family) > _FAMILY:
                yield Remove(id=family["id"][-1])
            yield from match_best(world, family.filter(stage="adult").head(_BREEDERS))


def _dry_spot_near(world: World, x: float, y: float) -> tuple[float, float]:
    rows, columns = np.nonzero(world.terrain() != "water")
    nearest = np.hypot(columns - x, rows - y).argmin()
    return float(columns[nearest]) + 0.5, float(rows[nearest]) + 0.5


SCRIPTS: dict[str, Script] = {
    "challenge-last-two": raise_a_family,
    "challenge-giants": breed_giants,
    "challenge-parting": part_two_families,
}
