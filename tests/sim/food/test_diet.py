import re
from functools import partial

import pytest

import wildkin
from tests.staging import look, meadow, place, spawn, wait
from wildkin.commands import Configure

NUTS = {"foods.nut": {"energy": 20, "lasts": 1_000_000}}
about = partial(pytest.approx, abs=0.001)  # as food rots a little
THRIFTY = {"diet.choice": "energy"}


def gain(overrides, food, genes=None):
    """What a hungry grazer gains from one piece of 20 energy."""
    world = meadow(NUTS | overrides)
    me = spawn(world, "grazer", 5, 5, genes, hunger=0.1)
    before = look(world, me)["energy"]
    place(world, food, 5.5, 5, energy=20)
    wait(world, 10)
    world.check()
    return look(world, me)["energy"] - before


def first_choice(world, me):
    world.step()
    return world.explain(me).options[0]


def test_a_food_with_a_share_of_its_own_does_not_use_that_for_all_plants():
    gut = {"diet.plants": 0.5, "diet.shares.nut": 0.25, "diet.least_share": 0.01}
    assert gain(gut, "apple") == about(20 * 0.5**2)
    assert gain(gut, "nut") == about(20 * 0.25**2)


def test_shares_that_sum_to_over_one_are_scaled_down():
    assert gain({"diet.shares.nut": 1}, "nut") == about(20 * 0.5**2)


@pytest.mark.parametrize("likeness", ["foods.nut.like.apple", "foods.apple.like.nut"])
def test_a_gut_for_one_food_digests_some_of_its_like(likeness):
    gut = {"diet.plants": 0, "diet.shares": {"apple": 1, "nut": 0}}
    assert gain(gut, "nut") == 0
    assert gain(gut | {likeness: 0.5}, "nut") == about(20 * 0.5**2)


def test_an_omnivore_gains_smoothly_across_one_half():
    rules = {"diet.least_share": 0.01, "diet.specialisation": 1}
    for plants in (0.49, 0.51):
        genes = {"plants": plants, "carrion": 1 - plants}
        assert gain(rules, "apple", genes) == about(20 * plants)
        assert gain(rules, "carcass", genes) == about(20 * (1 - plants))


@pytest.mark.parametrize(("suits", "share"), [([0.5, 2], 1), ([4, 8], 0.25), ([0.1, 0.5], 0.5)])
def test_a_body_that_a_food_does_not_suit_digests_less(suits, share):
    assert gain({"foods.nut.suits": suits}, "nut") == about(20 * share)


@pytest.mark.parametrize(
    ("food", "bite"), [({}, 10), ({"richness": 1.5}, 15), ({"height": 1}, 10), ({"height": 2}, 2.5)]
)
def test_a_bite_goes_by_richness_and_reach(food, bite):
    world = meadow({"foods.apple": food | {"energy": 20}})
    spawn(world, "grazer", 5, 5, hunger=0.1)
    place(world, "apple", 5.5, 5)
    wait(world, 1.5)
    assert world.food()["energy"].item() == about(20 - bite)


def test_the_guild_goes_by_the_total_for_all_plants():
    gut = {"diet.plants": 0, "diet.carrion": 0.4, "diet.shares": {"apple": 0.3, "nut": 0.3}}
    world = meadow(NUTS | gut)
    assert look(world, spawn(world, "grazer", 5, 5))["guild"] == "grazer"


@pytest.mark.parametrize(("rules", "chosen"), [({}, 0), (THRIFTY, 1)])
def test_a_thrifty_grazer_passes_a_crumb_for_a_meal(rules, chosen):
    world = meadow(rules)
    me = spawn(world, "grazer", 5, 5, hunger=0.1)
    pieces = place(world, "apple", 6, 5, energy=1), place(world, "apple", 5, 9, energy=40)
    assert first_choice(world, me).target == pieces[chosen]


def test_why_gives_the_energy_that_it_expects():
    world = meadow(THRIFTY)
    me = spawn(world, "grazer", 5, 5, hunger=0.1)
    place(world, "apple", 5, 9.8, energy=40)
    # Two seconds to come within reach at 2 tiles a second, and four bites of a second each.
    [rate] = re.findall(r"promised ([\d.]+) energy a second", first_choice(world, me).reason)
    assert float(rate) == pytest.approx(40 / 6, abs=0.05)


@pytest.mark.parametrize(("least_return", "action"), [(9, "graze"), (11, "migrate")])
def test_it_ignores_what_would_not_repay_its_upkeep(least_return, action):
    world = meadow(THRIFTY | {"body.upkeep": 1, "diet.least_return": least_return})
    me = spawn(world, "grazer", 5, 5, hunger=0.4)
    place(world, "apple", 5.5, 5)  # 10 energy a second
    assert first_choice(world, me).action == action


def test_eats_gives_a_taste():
    assert gain({"eats.nut": 0.5}, "nut") == about(10)
    assert gain({"eats.nut": 0}, "nut") == 0


def test_the_living_digest_a_food_that_is_added_in_mid_run():
    world = meadow()
    me = spawn(world, "grazer", 5, 5, hunger=0.1)
    world.apply(Configure(overrides=NUTS))
    place(world, "nut", 5.5, 5)
    wait(world, 5)
    assert look(world, me)["energy"] == about(30)


@pytest.mark.parametrize(
    ("overrides", "words"),
    [
        ({"diet.shares.aple": 1}, "Did you mean apple"),
        ({"foods.apple.like.carcas": 0.5}, "Did you mean carcass"),
        ({"foods.apple.like.carcass": 0.9, "foods.carcass.like.apple": 0.3}, "Keep one of them"),
        ({"foods.apple.suits": [0, 0]}, "suits no size"),
        ({"parts": {"a": {"drawn": "ears"}, "b": {"drawn": "ears"}}}, "both a and b as ears"),
        ({"foods.apple.like.apple": 0.5}, "not a different food"),
        ({"plants.grass": {"food": "carcass"}}, "not a plant food"),
    ],
)
def test_a_wrong_name_is_refused(overrides, words):
    with pytest.raises(wildkin.WildkinError, match=words):
        meadow(overrides)
