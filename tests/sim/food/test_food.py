import math
from collections import Counter

import pytest
from scipy import stats

from tests.staging import DT, film, meadow, paint, place, spot, valley, wait, wait_until

AROUND = ("commands", "habitat")


def orchard(**settings):
    return meadow({"spawners.tree": settings, "foods.apple.lasts": 1000})


def lone_tree(**settings):
    """A world with one spawner well inside the map, and the spawner's place."""
    overrides = {"map.width": 64, "map.height": 64, "spawners.tree": {"count": 1, **settings}}
    worlds = (meadow(overrides, seed) for seed in range(50))
    world = next(w for w in worlds if all(8 < n < 56 for n in spot(w.spawners().to_dicts()[0])))
    return world, spot(world.spawners().to_dicts()[0])


def drops_by_tick(world, ticks):
    return [len(after.food) - len(before.food) for before, after in film(world, ticks, *AROUND)]


def test_every_piece_rots_at_a_steady_rate_set_by_its_first_energy():
    world, first_energy, rotted_away = valley(), {}, 0
    for before, after in film(world, 220, *AROUND):
        for id, piece in before.food.items():
            rate = first_energy.setdefault(id, piece["energy"])
            rate /= world.scenario.foods[piece["food"]].lasts
            assert abs(after.food[id]["energy"] - max(0, piece["energy"] - rate * DT)) < 1e-5
            rotted_away += after.food[id]["energy"] == 0
    assert rotted_away > 20


def test_untouched_food_is_gone_when_its_time_is_up():
    world = meadow({"foods.apple.lasts": 5})
    place(world, "apple", 5, 5, energy=70)
    wait_until(world, lambda: world.food().is_empty(), within=6)
    assert world.time == pytest.approx(5, abs=0.11)
    assert world.ledger()["rotted"] == pytest.approx(70)


def test_a_spawner_drops_all_round_between_its_radii():
    world, (x, y) = lone_tree(interval=DT, radius=[2, 5])
    world.step(1000)
    ways = [(piece["x"] - x, piece["y"] - y) for piece in world.food().to_dicts()]
    distances = [math.hypot(*way) for way in ways]
    assert len(ways) == 1000
    assert (min(distances), max(distances)) == pytest.approx((2, 5), abs=0.03)
    angles = [math.atan2(*way) for way in ways]
    assert stats.kstest(angles, stats.uniform(-math.pi, math.tau).cdf).pvalue > 0.001


def test_a_spawner_drops_at_a_fixed_rate():
    world, _ = lone_tree(interval=0.7)
    ticks = [tick for tick, drops in enumerate(drops_by_tick(world, 70)) if drops]
    assert ticks == list(range(ticks[0], 70, 7))
    assert ticks[0] < 7


def test_spawners_start_on_random_timers():
    drops = drops_by_tick(orchard(count=1000, radius=[0, 0]), 20)
    assert sum(drops) == 1000
    assert stats.chisquare(drops).pvalue > 0.001


def test_a_drop_has_from_the_fewest_to_the_most_pieces():
    world, _ = lone_tree(interval=DT, drops=[0, 2])
    sizes = Counter(drops_by_tick(world, 150))
    assert set(sizes) == {0, 1, 2}
    assert stats.chisquare(list(sizes.values())).pvalue > 0.001


def test_spawners_stand_at_their_elevations():
    world = orchard(count=200, elevation=[0.4, 0.6])
    trees = world.spawners()
    heights = world.elevation()[trees["y"].cast(int), trees["x"].cast(int)]
    assert (heights.min(), heights.max()) == pytest.approx((0.4, 0.6), abs=0.01)


def test_no_food_falls_in_water_and_only_what_falls_is_booked():
    world = orchard(count=50)
    paint(world, "water", 0, 0, 16, 32)
    wait(world, 10)
    assert world.food()["x"].min() >= 16
    assert world.ledger()["grown"] == pytest.approx(20 * len(world.food()))


def test_spawners_by_suited_tiles_follow_how_much_of_their_terrain_there_is():
    def planted(share):
        trees = {"terrain": "mud", "per_1000_suited_tiles": 125, "interval": 100}
        mud = {"elevation": [0, share]}
        return len(meadow({"spawners.tree": trees, "terrain.mud": mud}).spawners())

    assert [planted(share) for share in (0, 0.25, 0.5)] == [0, 32, 64]
