import math
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest

from tests.reference import land
from tests.staging import (
    by_id,
    engine_of,
    film,
    happened,
    meadow,
    paint,
    place,
    spawn,
    spot,
    valley,
)
from wildkin.sim.land.gaits import WALKING
from wildkin.sim.land.paths import OWN_GROUND, UNREACHED, is_clear

PONDS = {"map.sea_level": 0.3, "map.feature_size": 3, "body.sight": 64, "mind.detour": 40}


def hungry_grazers_round_one_apple(world, count):
    """Returns the dry tiles, the apple's place, and each grazer's place by id."""
    random, dry = np.random.default_rng(0), land.tiles(world.terrain() != "water")
    spots = (random.choice(sorted(dry), count) + random.uniform(0.01, 0.99, (count, 2))).tolist()
    apple = min(spots, key=lambda at: math.dist(at, (16, 16)))
    place(world, "apple", *apple, energy=1_000_000)
    for at in spots:
        if math.dist(at, apple) > 1:
            spawn(world, "grazer", *at, hunger=0.1)
    return dry, apple, {id: spot(row) for id, row in by_id(world.creatures()).items()}


@pytest.mark.parametrize("seed", range(3))
def test_distance_fields_count_the_steps_to_dry_land_and_to_the_shore(seed):
    world = meadow({"map.sea_level": 0.5, "map.feature_size": 5, "map.height": 19}, seed)
    paint(world, "water", 3, 3, 9, 4)
    wet, dry = land.tiles(world.terrain() == "water"), land.tiles(world.terrain() != "water")
    expected = {
        OWN_GROUND: land.steps_from(dry, wet),
        OWN_GROUND + 1: land.steps_from(land.beside(wet) & dry, dry),
    }
    for layer, steps in expected.items():
        field = engine_of(world).scratch.distances[0, layer]
        assert {(x, y): field[y, x] for x, y in land.tiles(field != UNREACHED)} == steps


def test_a_long_line_over_open_ground_is_tested_by_its_length_and_not_its_box():
    read = []

    class Plain:
        shape = 500, 500

        def __getitem__(self, tile):
            read.append(tile)
            return engine.state.terrain[0, 0]

    engine, me = engine_of(meadow()), SimpleNamespace(x=0.5, y=0.5)
    assert is_clear(engine.model, SimpleNamespace(terrain=Plain()), WALKING, me, 400.5, 300.5)
    assert len(read) == 400 + 300


@pytest.mark.parametrize("seed", range(3))
def test_a_creature_goes_straight_just_when_the_line_crosses_no_water(seed):
    world = meadow(PONDS | {"map.sea_level": 0.1, "body.speed": 0}, seed)
    dry, apple, grazers = hungry_grazers_round_one_apple(world, 200)
    world.step()
    clear = {id for id, at in grazers.items() if land.tiles_crossed(at, apple) <= dry}
    straight = {id for id in grazers if " tiles to " in "".join(world.explain(id).plan)}
    assert 10 < len(clear) < len(grazers) - 10
    assert straight == clear


@pytest.mark.parametrize("seed", range(4))
def test_all_who_can_reach_food_get_there_by_nearly_the_shortest_way(seed):
    world = meadow(PONDS | {"actions.graze.patience": 1000, "actions.graze.reach": 0.2}, seed)
    dry, apple, grazers = hungry_grazers_round_one_apple(world, 60)
    steps = land.steps_from([tuple(map(int, apple))], dry)
    world.step(900)
    first_bites = dict(happened(world, "ate").select("id", "time").reverse().rows())
    ways = {id: steps.get((int(x), int(y))) for id, (x, y) in grazers.items()}
    assert set(first_bites) == {id for id, way in ways.items() if way is not None} != set()
    for id, time in first_bites.items():
        assert time <= 1.25 * ways[id] / 2 + 2  # at 2 tiles a second, and a second to eat


def test_no_one_walks_into_water_or_off_the_map():
    world = valley({"map.sea_level": 0.35, "map.feature_size": 5})
    dry = land.tiles(world.terrain() != "water")
    scenes = [scene.creatures for (scene,) in film(world, 200, "move")]
    assert {(row["x"] // 1, row["y"] // 1) for rows in scenes for row in rows.values()} <= dry
    assert all(before != after for before, after in pairwise(scenes))


@pytest.mark.parametrize("diagonal", [False, True])
def test_not_even_the_fastest_crosses_a_stream_one_tile_wide(diagonal):
    world = meadow({"body.speed": 50, "actions.migrate.pace": 4, "flocking.wander": 2})
    for y in range(32):
        paint(world, "water", y if diagonal else 16, y)
    for y in range(8, 28):
        spawn(world, "grazer", 4, y)
    for (scene,) in film(world, 100, "move"):
        for x, y in map(spot, scene.creatures.values()):
            assert int(x) < (int(y) if diagonal else 16)
