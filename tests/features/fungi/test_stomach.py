"""What a mushroom does to its eater, and the eater for the mushroom."""

import pytest

from tests.features.fungi.test_fungi import FUNGI, like
from tests.staging import happened, look, meadow, place, spawn, wait, wait_until, yard
from wildkin.commands import Configure, PlaceFood

STILL = FUNGI | {
    "fungi.spores": 0,
    "fungi.growth": 0.001,
    "fungi.button": 0.25,
    "stomach.carriage": 0,
}
TOXIC = STILL | like(toxin=0.6)


def sicken(world, eater):
    wait_until(world, lambda: len(happened(world, "sickened").filter(id=eater)), within=10)


@pytest.mark.parametrize(("tolerance", "stores", "left"), [(0.2, 15, 30), (0.6, 60, 0)])
def test_toxin_saves_a_mushroom_from_all_but_the_tolerant(tolerance, stores, left):
    world = meadow(TOXIC | {"stomach.tolerance": "hue"})
    grazer = spawn(world, "grazer", 9, 9, {"hue": tolerance}, hunger=0.2)
    place(world, "mushroom", 10, 9)
    wait(world, 10)
    assert look(world, grazer)["energy"] == pytest.approx(stores, abs=0.1)
    assert world.mushrooms()["energy"].sum() == pytest.approx(left, abs=0.1)
    world.check()


def test_half_a_sickening_dose_sickens_half_the_time():
    world = meadow(TOXIC | {"stomach.tolerance": 0.45})
    for number in range(200):
        x, y = 1 + number % 15 * 2, 1 + number // 15 * 2
        spawn(world, "grazer", x, y, hunger=0.2)
        place(world, "mushroom", x, y)
    wait(world, 1.5)
    assert len(happened(world, "sickened")) + len(happened(world, "ate")) == 200
    assert 80 < len(happened(world, "sickened")) < 120


def test_the_sickened_pass_the_like_for_a_milder_one_until_they_forget():
    world = meadow(TOXIC | {"stomach.aversion": 20, "stomach.tolerance": 0.1})
    grazer = spawn(world, "grazer", 9, 9, hunger=0.1)
    place(world, "mushroom", 10, 9)
    sicken(world, grazer)
    place(world, "mushroom", 9, 10)
    world.apply(Configure(overrides=like(toxin=0.05)))
    mild = place(world, "mushroom", 14, 9, energy=15)
    wait(world, 15)
    assert happened(world, "ate")["other"].to_list() == [mild]
    assert len(happened(world, "sickened")) == 1
    words = str(world.explain(grazer))
    assert "sickened 15 s ago by the mushroom that it bit: toxin 0.60" in words
    assert "put off any as toxic for 5 s more" in words
    wait(world, 10)
    assert len(happened(world, "sickened")) == 2


def test_a_utility_mind_is_put_off_too_and_declines_the_like_as_a_gift():
    world = yard(TOXIC)
    orphib = spawn(world, "orphib", 12, 12, hunger=0.2)
    assert world.explain(orphib).stomach.sickened is None
    place(world, "mushroom", 13, 12)
    sicken(world, orphib)
    wait(world, 10)
    assert len(happened(world, "sickened")) == 1
    world.apply(PlaceFood(food="mushroom", x=12, y=12, to=orphib))
    assert "the like has lately sickened it" in world.explain(orphib).note


def test_one_that_remembers_places_does_not_haunt_what_it_shuns():
    world = meadow(TOXIC | {"knowledge.limited": True})
    grazer = spawn(world, "grazer", 9, 9, hunger=0.2)
    place(world, "mushroom", 10, 9)
    wait(world, 0.3)
    assert world.memories().filter(what="mushroom")["empty"].to_list() == [False]
    sicken(world, grazer)
    wait(world, 1)
    assert world.memories().filter(what="mushroom", empty=False).is_empty()


@pytest.mark.parametrize(("energy", "bites"), [(9, 0), (11, 1)])
def test_a_button_is_overlooked(energy, bites):
    world = meadow(STILL | like(toxin=0))
    spawn(world, "grazer", 9, 9, hunger=0.2)
    place(world, "mushroom", 10, 9, energy=energy)
    wait(world, 5)
    assert len(happened(world, "ate")) == bites


@pytest.mark.parametrize(("nourishment", "carried"), [(1, True), (0, False)])
def test_an_eater_sows_a_nourishing_mushroom_where_it_goes(nourishment, carried):
    carrying = {"stomach.carriage": 1, "stomach.passage": 5}
    world = meadow(STILL | like(toxin=0, nourishment=nourishment) | carrying)
    grazer = spawn(world, "grazer", 9, 9, hunger=0.1)
    place(world, "mushroom", 10, 9, energy=12)
    spread = world.mushrooms()["gene_spread"][0]
    place(world, "apple", 16, 9)
    wait(world, 3)
    assert ("carries a spore" in str(world.explain(grazer))) == carried
    wait(world, 5)
    sown = world.mushrooms()["x", "gene_spread"].rows()[1:]
    assert sown == [(look(world, grazer)["x"], pytest.approx(spread))] * carried
