import math

import pytest

from tests.staging import couple, happened, look, meadow, place, spawn, spot, wait, wait_until
from wildkin.commands import Edit, Move, PlaceActor, Remove, Steer, TakeControl

CARE = {"kinds.grazer.parenting.enabled": True}
DEFENCE = CARE | {"kinds.grazer.actions.defend": {"verb": "defend", "pace": 2, "duration": 0.2}}


def family(overrides):
    """A mother, and her newborn at her side. The father is gone."""
    world = meadow(overrides)
    couple(world)
    wait(world, 1.5)
    birth = world.births().row(0, named=True)
    world.apply(Remove(id=birth["parent_b"]))
    world.apply(Edit(id=birth["id"], needs={"hunger": 1}))
    world.apply(Edit(id=birth["parent_a"], needs={"hunger": 1}))
    world.step()
    return world, birth["parent_a"], birth["id"]


def lead_away(world, mother):
    world.apply(TakeControl(id=mother))
    world.apply(Steer(id=mother, x=25, y=10, pace=0.8))
    wait(world, 12)


@pytest.mark.parametrize("enabled", [True, False])
def test_the_young_follow_a_parent(enabled):
    world, mother, young = family({"kinds.grazer.parenting.enabled": enabled})
    lead_away(world, mother)
    assert (math.dist(spot(look(world, young)), (25, 10)) < 3) == enabled
    assert (f"keeps up with its parent, grazer {mother}" in str(world.explain(young))) == enabled


def test_the_grown_follow_nobody():
    world, mother, young = family(CARE | {"body.maturity": 0.002, "body.mass": 40})
    assert look(world, young)["leader"] == mother
    wait(world, 2)
    assert look(world, young)["leader"] is None


def test_a_hungry_young_one_leaves_its_parent_to_eat():
    world, _, young = family(CARE)
    world.apply(Edit(id=young, needs={"hunger": 0.4}))
    place(world, "apple", 17, 10)
    wait_until(world, lambda: len(happened(world, "ate")) == 2, within=7)


def test_a_hunter_leaves_alone_a_young_one_until_its_parent_is_away():
    tough = {"kinds.grazer.body.toughness": 3, "hunting.least_chance": 0.3}
    world, mother, young = family(CARE | tough)
    wolf = spawn(world, "hunter", 15, 10, hunger=0.2)
    world.step(2)
    assert look(world, young)["guarded"]
    assert look(world, wolf)["action"] == "migrate"
    assert "A parent guards it" in str(world.explain(young))
    world.apply(Move(id=mother, x=1, y=30))
    world.step(2)
    assert not look(world, young)["guarded"]
    assert look(world, wolf)["action"] == "hunt"


def test_a_parent_drives_off_the_hunter_of_its_young():
    world, mother, young = family(DEFENCE | {"kinds.grazer.body.weapon": 5})
    world.apply(Move(id=young, x=13, y=10))
    wolf = spawn(world, "hunter", 17.5, 10, hunger=0.2)
    world.step(3)
    assert f"grazer {young}, is in danger from hunter {wolf}" in str(world.explain(mother))
    wait_until(world, lambda: len(happened(world, "attacked")), within=3)
    assert happened(world, "attacked")["id", "other"].rows() == [(mother, wolf)]
    assert "hunt" in world.explain(wolf).passed_over or look(world, wolf)["action"] == "idle"
    world.check()


@pytest.mark.parametrize(("devotion", "action"), [(20, "defend"), (5, "flee")])
def test_a_devoted_parent_charges_at_an_actor_that_its_young_flees(devotion, action):
    world, mother, _ = family(DEFENCE | {"parenting.devotion": devotion})
    world.apply(PlaceActor(name="player", x=12, y=10))
    world.step(3)
    assert look(world, mother)["action"] == action
    world.check()
    wait(world, 1)
    assert set(happened(world, "attacked")["actor"]) == ({"player"} if devotion > 10 else set())
    world.apply(PlaceActor(name="player", x=30, y=10))
    world.step(2)
    assert look(world, mother)["action"] == "migrate"


def test_a_parent_does_not_guard_through_a_fence():
    fence = {"fences.rail": {"lines": [[[0, 11], [32, 11]]]}}
    world, mother, young = family(CARE | fence | {"kinds.grazer.body.toughness": 3})
    assert look(world, young)["guarded"]
    world.apply(Move(id=mother, x=10, y=11.2))
    world.step()
    assert not look(world, young)["guarded"]
