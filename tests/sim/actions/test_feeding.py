from copy import deepcopy

import numpy as np
import pytest
from scipy import stats

from tests.reference import body
from tests.staging import (
    by_id,
    film,
    happened,
    look,
    meadow,
    paint,
    place,
    rules_of,
    spawn,
    valley,
    wait,
    wait_until,
)


def a_kill(overrides=None):
    """A world in which a hunter has just killed a grazer that held 200, and the hunter."""
    world = meadow(overrides)
    hunter = spawn(world, "hunter", 10, 10, hunger=0.1)
    spawn(world, "grazer", 10.5, 10, {"speed": 0})
    world.step()
    assert world.deaths()["cause"].to_list() == ["hunted"]
    return world, hunter


def test_every_bite_agrees_with_the_twin():
    world, actions = valley(), set()
    scenes = film(world, 200, "move", "resolve")
    for before, after in scenes:
        creatures, food = deepcopy((before.creatures, before.food))
        for id, piece in happened(world, "ate").filter(time=before.time)["id", "other"].rows():
            body.eat(rules_of(world, creatures[id]), creatures[id], food[piece])
            actions.add(creatures[id]["action"])
        for expected, found in ((creatures, after.creatures), (food, after.food)):
            assert max(abs(found[id]["energy"] - expected[id]["energy"]) for id in found) < 1e-4
    assert actions == {"graze", "scavenge", "feast"}


@pytest.mark.parametrize(("share", "gain"), [(1, 20), (0.5, 5), (0.39, 0)])
def test_digestion_goes_as_the_share_squared_and_too_small_a_share_is_no_use(share, gain):
    world = meadow()
    me = spawn(world, "grazer", 5, 5, {"plants": share}, hunger=0.1)
    place(world, "apple", 5, 5)
    wait(world, 5)
    assert look(world, me)["energy"] == pytest.approx(10 + gain, abs=0.01)
    assert world.ledger()["undigested"] == pytest.approx(20 - gain if gain else 0, abs=0.01)


def test_what_does_not_fit_in_its_stores_is_wasted():
    world = meadow({"diet.bite": 500})
    me = spawn(world, "grazer", 5, 5, hunger=0.4)
    place(world, "apple", 5, 5, energy=100)
    wait(world, 2)
    assert look(world, me)["energy"] == 100
    assert world.ledger()["undigested"] == pytest.approx(40, abs=0.01)


def test_a_hunter_eats_only_its_share_of_a_kill_and_leaves_the_rest():
    world, hunter = a_kill({"body.kill_share": 0.25})
    assert world.food()["energy", "fresh"].rows() == [(200, 50)]
    wait(world, 10)
    assert look(world, hunter)["energy"] == pytest.approx(60, abs=0.001)  # a trace rots
    assert world.food()["energy", "fresh"].row(0) == pytest.approx((150, 0), abs=0.01)


def test_a_scavenger_gets_the_fresh_part_only_once_it_is_stale():
    world, _ = a_kill({"actions.feast": False, "actions.hunt.range": 1, "actions.flee": False})
    scavenger = spawn(world, "scavenger", 11.2, 10, {"size": 2}, hunger=0.01)
    wait(world, 29)
    assert look(world, scavenger)["energy"] == pytest.approx(2 + 60, abs=0.01)
    wait(world, 5)
    assert look(world, scavenger)["energy"] > 100


@pytest.mark.parametrize(
    ("kind", "food"), [("hunter", "carcass"), ("grazer", "carcass"), ("scavenger", "apple")]
)
def test_a_creature_leaves_food_that_is_not_its_own(kind, food):
    world = meadow()
    me = spawn(world, kind, 5, 5, hunger=0.1)
    place(world, food, 5, 5)
    wait(world, 3)
    assert look(world, me)["energy"] == pytest.approx(10)


@pytest.mark.parametrize(
    ("ground", "far", "hunted"),
    [("grass", 7.9, True), ("grass", 8.1, False), ("thicket", 2.1, False), ("thicket", 1.9, True)],
)
def test_a_thicket_hides_prey_from_all_but_the_nearest_hunters(ground, far, hunted):
    world = meadow()
    paint(world, ground, 11, 10, 10)
    spawn(world, "hunter", 10, 10.5, hunger=0.1)
    spawn(world, "grazer", 10 + far, 10.5, {"speed": 0})
    wait(world, 6)
    assert len(world.deaths()) == hunted


def test_hunters_do_not_hunt_hunters():
    world = meadow()
    spawn(world, "hunter", 5, 5, hunger=0.1)
    spawn(world, "hunter", 5, 5, hunger=0.1)
    wait(world, 2)
    assert happened(world, "attacked").is_empty()


@pytest.mark.parametrize(("size", "age"), [(2, 500), (0.5, 500), (2, 25)])
def test_attacks_kill_as_often_as_the_sizes_say(size, age):
    world = meadow({"body.toughness": 1, "body.sight": 1, "map.width": 60, "map.height": 60})
    for x, y in 1 + 3 * np.array(list(np.ndindex(20, 20))):
        pair = (
            spawn(world, "hunter", x, y, hunger=0.1),
            spawn(world, "grazer", x, y, {"size": size}, age),
        )
    hunter, prey = (by_id(world.creatures())[id] for id in pair)
    world.step()
    assert len(happened(world, "attacked")) == 400
    chance = body.chance_of_a_kill(rules_of(world, prey), hunter, prey)
    assert stats.binomtest(len(world.deaths()), 400, chance).pvalue > 0.001


def test_a_hunter_that_fails_waits_out_its_respite():
    world = meadow({"body.toughness": 1000})
    spawn(world, "hunter", 5, 5, hunger=0.1)
    spawn(world, "grazer", 5, 5, {"speed": 0})
    wait_until(world, lambda: len(happened(world, "attacked")) == 2, within=5)
    assert happened(world, "attacked")["time"].to_list() == pytest.approx([0, 3], abs=0.11)


def test_the_last_bite_goes_to_neither_the_older_row_nor_the_newer():
    world, firsts = meadow({"body.sight": 1, "map.width": 60, "map.height": 60}), set()
    for x, y in 1 + 3 * np.array(list(np.ndindex(20, 15))):
        firsts.add(spawn(world, "grazer", x, y, hunger=0.1))
        spawn(world, "grazer", x, y, hunger=0.1)
        place(world, "apple", x, y, energy=5)
    wait(world, 2)
    winners = set(happened(world, "ate")["id"])
    assert len(winners) == 300
    assert stats.binomtest(len(winners & firsts), 300).pvalue > 0.001


def test_a_creature_that_swims_ashore_must_still_walk_to_its_food():
    for seed in range(5):
        world = meadow({"mind.interval": 2, "actions.graze.duration": 0.2}, seed)
        paint(world, "water", 0, 0, 10, 32)
        spawn(world, "grazer", 9.5, 10.5, hunger=0.1)
        place(world, "apple", 16.5, 10.5)
        wait(world, 10)
        assert happened(world, "ate")["x"].min() > 15.5
