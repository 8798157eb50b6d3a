"""Nothing is bitten, mated with or used through a wall, though it is within reach."""

import pytest

from tests.staging import happened, look, meadow, paint, place, spawn, wait, yard
from wildkin.commands import Block, Drop, PickUp, PlaceActor, PlaceFood, PlaceObject

HERE, THERE = (9.8, 10.2), (10.2, 9.8)  # either side of a corner of the wall


def walled(world, is_walled):
    for tile in range(world.scenario.map.width if is_walled else 0):
        world.apply(Block(x=tile, y=tile, width=1, height=1))
    return world


def grazing(is_walled):
    world = walled(meadow(), is_walled)
    place(world, "apple", *THERE)
    spawn(world, "grazer", *HERE, hunger=0.2)
    return world, "ate"


def swallowing_a_gift(is_walled):
    world = walled(meadow(), is_walled)
    me = spawn(world, "grazer", *HERE, hunger=0.2)
    world.apply(PlaceFood(food="apple", x=THERE[0], y=THERE[1], to=me))
    world.apply(PickUp(id=me))
    return world, "ate"


def hunting(is_walled):
    world = walled(meadow({"actions.flee.range": 0}), is_walled)
    spawn(world, "grazer", *THERE)
    spawn(world, "hunter", *HERE, hunger=0.2)
    return world, "attacked"


def hunting_an_actor(is_walled):
    world = walled(meadow(), is_walled)
    world.apply(PlaceActor(name="player", x=THERE[0], y=THERE[1], role="prey"))
    spawn(world, "hunter", *HERE, hunger=0.2)
    return world, "attacked"


def mating(is_walled):
    world = walled(meadow(), is_walled)
    for place_of_one in (HERE, THERE):
        spawn(world, "grazer", *place_of_one, mating=0)
    return world, "mated"


def matching_by_hand(is_walled):
    world = walled(meadow({"body.sight": 0.1}), is_walled)
    spawn(world, "grazer", *THERE, mating=0)
    me = spawn(world, "grazer", 3, 20, mating=0)
    world.apply(PickUp(id=me))
    world.apply(Drop(id=me, x=HERE[0], y=HERE[1]))
    return world, "mated"


@pytest.mark.parametrize("is_walled", [False, True])
@pytest.mark.parametrize(
    "scene", [grazing, swallowing_a_gift, hunting, hunting_an_actor, mating, matching_by_hand]
)
def test_a_wall_keeps_it_from_its_target(scene, is_walled):
    world, event = scene(is_walled)
    wait(world, 3)
    world.check()
    assert happened(world, event).is_empty() == is_walled


@pytest.mark.parametrize("is_walled", [False, True])
def test_a_wall_keeps_it_from_a_toy(is_walled):
    world = walled(yard(), is_walled)
    world.apply(PlaceObject(object="ball", x=THERE[0], y=THERE[1]))
    me = spawn(world, "orphib", *HERE, fun=0)
    wait(world, 6)
    assert (look(world, me)["need_fun"] == 0) == is_walled


def test_it_goes_round_a_wall_that_its_long_reach_would_cross():
    world = meadow({"actions.graze.reach": 3})
    world.apply(Block(x=10, y=8, width=1, height=5))
    place(world, "apple", 11.5, 10.5)
    spawn(world, "grazer", 9.5, 10.5, hunger=0.2)
    wait(world, 5)
    assert happened(world, "ate")["x"][0] > 10


def test_it_reaches_over_water():
    world = meadow({"actions.graze.reach": 3})
    paint(world, "water", 10, 8, 1, 5)
    place(world, "apple", 11.5, 10.5)
    spawn(world, "grazer", 9.5, 10.5, hunger=0.2)
    wait(world, 5)
    assert happened(world, "ate")["x"][0] == 9.5
