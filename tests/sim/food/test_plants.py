import math

import numpy as np
import pytest

import wildkin
from tests.staging import engine_of, look, meadow, paint, spawn, wait
from wildkin.commands import Configure, SetAbundance

LAWN = {
    "foods.blade": {"energy": 30},
    "plants.lawn": {"food": "blade", "regrowth": 0},
    "actions.crop": {"verb": "graze", "need": "hunger", "pace": 1},
}


def sward(world):
    return engine_of(world).state.sward


def test_a_grazer_eats_tiles_down_and_the_ledger_closes():
    world = meadow(LAWN)
    me = spawn(world, "grazer", 10.5, 10.5, hunger=0.1)
    wait(world, 20)
    world.check()
    assert look(world, me)["energy"] == pytest.approx(90)
    assert 30 * 32 * 32 - sward(world)["energy"].sum() == pytest.approx(80)
    assert sward(world)["energy"][10, 10] == 0


def test_why_names_the_plant():
    world = meadow(LAWN)
    sward(world)["energy"][10, 10] = 0
    me = spawn(world, "grazer", 10.5, 10.5, hunger=0.1)
    world.step()
    why = world.explain(me)
    assert "a patch of blade was" in why.options[0].reason
    assert "to the blade" in str(why)


def test_a_bare_tile_regrows_as_the_logistic_equation_says():
    rate, root, seconds = 0.002, 0.25, 1000
    world = meadow(LAWN | {"plants.lawn": {"food": "blade", "regrowth": rate, "root": root}})
    sward(world)["energy"] = 0
    wait(world, seconds)
    # With its root, the plant is logistic toward 1 + root of a full tile.
    whole = (1 + root) / (1 + math.exp(-rate * (1 + root) * seconds) / root)
    assert sward(world)["energy"] == pytest.approx(30 * (whole - root), rel=0.01)


def test_nothing_regrows_in_a_famine():
    world = meadow(LAWN | {"plants.lawn": {"food": "blade", "regrowth": 1}})
    sward(world)["energy"] = 0
    world.apply(SetAbundance(level=0))
    wait(world, 10)
    assert not sward(world)["energy"].any()


def test_plants_lie_by_height_and_moisture_and_the_last_wins():
    plants = {
        "plants.marsh": {"food": "apple", "moisture": [0.75, 1]},
        "plants.peak": {"food": "blade", "elevation": [0.5, 1]},
    }
    world = meadow(LAWN | plants)
    is_marsh = sward(world)["food"] == engine_of(world).names.things.index("apple")
    is_wet, is_low = sward(world)["moisture"] >= 0.75, engine_of(world).state.elevation < 0.5
    assert is_wet.mean() == 0.25
    assert is_marsh.any()
    assert np.array_equal(is_marsh, is_wet & is_low)


def test_a_flooded_plant_rots_and_comes_back_with_the_land():
    world = meadow(LAWN | {"plants.lawn": {"food": "blade", "regrowth": 0.1}})
    paint(world, "water", 4, 4, 2, 2)
    wait(world, 4)
    assert world.ledger()["rotted"] == 4 * 30
    paint(world, "grass", 4, 4, 2, 2)
    wait(world, 12)
    world.check()
    assert 0 < sward(world)["energy"][4, 4] < 30


def test_a_grazer_never_makes_for_a_tile_across_water():
    world = meadow(LAWN | {"diet.choice": "energy"})
    paint(world, "water", 12, 0, 1, 32)
    wait(world, 4)
    sward(world)["energy"][:, :12] = 0
    me = spawn(world, "grazer", 11, 10, hunger=0.1)
    for _ in range(30):
        world.step()
        assert look(world, me)["action"] == "migrate"


@pytest.mark.parametrize("water", [(11, 10), (10, 11)])
@pytest.mark.parametrize("place", [(10.9, 10.1), (10.1, 10.9)])
def test_a_grazer_makes_for_a_diagonal_tile_only_past_a_dry_corner(place, water):
    world = meadow(LAWN)
    paint(world, "water", *water)
    sward(world)["energy"] = 0
    sward(world)["energy"][11, 11] = 30
    for _ in range(60):  # so that some glance at it
        spawn(world, "grazer", *place, hunger=0.1)
    world.step()
    is_in_the_way = (place[0] > place[1]) == (water[0] > water[1])
    assert ("crop" in world.creatures()["action"].to_list()) != is_in_the_way


def test_plants_cannot_be_added_to_a_world_that_has_none():
    with pytest.raises(wildkin.WildkinError, match=r"plants\.lawn"):
        meadow().apply(Configure(overrides=LAWN))


def test_a_wet_age_spreads_the_marsh_and_a_dry_one_ends_it():
    marsh = {"plants.marsh": {"food": "apple", "moisture": [0.75, 1]}}
    world = meadow(LAWN | marsh | {"climate": {"swing": 0.3, "period": 800}})
    shares = []
    for seconds in (0, 200, 400):
        wait(world, seconds)
        shares.append(np.mean(sward(world)["food"] == engine_of(world).names.things.index("apple")))
    world.check()
    assert shares == pytest.approx([0.25, 0.55, 0], abs=0.002)
