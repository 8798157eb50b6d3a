"""A search is bounded, but what a creature can't use never hides what it can."""

import pytest

from tests.staging import happened, look, meadow, place, spawn, wait
from wildkin.commands import Block, Spawn

CROWD = 200
BERRIES = {"foods.berry": {"energy": 20, "lasts": 1e6}, "diet.tastes.berry": 0}
SEEDS = pytest.mark.parametrize("seed", range(3))


def crowd(world, kind, x=10, y=10, **traits):
    world.apply(Spawn(kind=kind, x=x, y=y, count=CROWD, **traits))


def heap(world, food, x, y):
    for _ in range(CROWD):
        place(world, food, x, y)


def target_of(world, creature):
    world.step()
    return world.explain(creature).options[0].target


@SEEDS
def test_distasteful_food_hides_no_meal_and_the_nearest_meal_wins(seed):
    world = meadow(BERRIES, seed)
    heap(world, "berry", 10, 10)
    place(world, "apple", 3, 10)
    apple = place(world, "apple", 16.5, 10)
    assert target_of(world, spawn(world, "grazer", 10, 10, hunger=0.3)) == apple


@SEEDS
def test_food_just_out_of_sight_hides_none_that_is_in_sight(seed):
    world = meadow({"body.sight": 1}, seed)
    heap(world, "apple", 11.5, 10)
    apple = place(world, "apple", 9.1, 10)
    assert target_of(world, spawn(world, "grazer", 10, 10, hunger=0.3)) == apple


@SEEDS
def test_the_unwilling_hide_no_mate(seed):
    world = meadow(seed=seed)
    crowd(world, "grazer")
    suitor, mate = (spawn(world, "grazer", x, 10, mating=0) for x in (10, 17))
    world.step()  # in which the mate finds itself willing
    assert target_of(world, suitor) == mate


@SEEDS
def test_hunters_out_of_range_hide_no_threat(seed):
    world = meadow({"actions.flee.range": 1}, seed)
    crowd(world, "hunter", x=11.5)
    threat = spawn(world, "hunter", 9.1, 10)
    assert target_of(world, spawn(world, "grazer", 10, 10)) == threat


@SEEDS
def test_cubs_hide_no_rivals(seed):
    world = meadow({"comfort": {"territory": 8, "rivals": 2, "fall": 0.5}}, seed)
    crowd(world, "hunter", age=0)
    me = spawn(world, "hunter", 10, 10, mating=0.6)
    for x in (3, 16, 17):
        spawn(world, "hunter", x, 10)
    wait(world, 1)
    assert look(world, me)["comfort"] == 0


@SEEDS
def test_another_kind_hides_no_kin(seed):
    deer = {"about": "", "genes": {"plants": {"start": [1, 1]}}}
    deer |= {"actions": {"migrate": {"pace": 1}}, "flocking": {"cohesion": 100}}
    world = meadow({"kinds.deer": deer}, seed)
    crowd(world, "grazer")
    me = spawn(world, "deer", 10, 10, hunger=1, thirst=1, rest=1)
    world.apply(Spawn(kind="deer", x=17, y=10, genes={"speed": 0}))
    wait(world, 0.5)
    assert look(world, me)["x"] > 10.9


@SEEDS
def test_another_kind_keeps_no_call_from_kin(seed):
    calls = {"enabled": True, "range": 12, "food": 1, "heeds_food": 1}
    deer = {"about": "", "genes": {"plants": {"start": [1, 1]}}}
    world = meadow({"kinds.deer": deer, "calls": calls, "body.sight": 2}, seed)
    crowd(world, "deer", needs={"hunger": 1})
    place(world, "apple", 10, 10, energy=1000)
    spawn(world, "grazer", 10, 10, hunger=0.1)
    listener = spawn(world, "grazer", 19, 10, hunger=0.1)
    wait(world, 1)
    assert look(world, listener)["x"] < 18


@SEEDS
def test_distasteful_food_keeps_no_place_from_being_learned(seed):
    world = meadow(BERRIES | {"knowledge": {"limited": True, "glance_interval": 0.1}}, seed)
    heap(world, "berry", 10, 10)
    place(world, "apple", 17, 10)
    me = spawn(world, "grazer", 10, 10)
    world.step(2)
    assert world.memories().filter(id=me, what="apple").height == 1


@SEEDS
def test_food_behind_a_wall_hides_none_in_the_open(seed):
    world = meadow(seed=seed)
    world.apply(Block(x=11, y=0, width=1, height=32))
    heap(world, "apple", 12.5, 10)
    apple = place(world, "apple", 4, 10)
    spawn(world, "grazer", 10, 10, hunger=0.3)
    wait(world, 8)
    assert set(happened(world, "ate")["other"]) == {apple}
