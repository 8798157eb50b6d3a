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


FEEDING = CARE | {"body.upkeep": 0.1, "parenting.feed": 50, "body.growth_reserve": 1}


def stores(world, *creatures):
    return [look(world, it)["energy"] for it in creatures]


def hungry_family(overrides, mothers_hunger=1):
    """The young one's stores are a tenth full. Each body holds 100, and burns 0.1 a second."""
    world, mother, young = family(FEEDING | overrides)
    world.apply(Edit(id=mother, needs={"hunger": mothers_hunger}))
    world.apply(Edit(id=young, needs={"hunger": 0.1}))
    return world, mother, young


@pytest.mark.parametrize(("feed", "given"), [(50, 10), (0, 0)])
def test_a_parent_feeds_its_young_from_its_own_stores(feed, given):
    world, mother, young = hungry_family({"parenting.feed": feed})
    wait(world, 2)
    assert stores(world, mother, young) == pytest.approx([99.8 - given, 9.8 + given], abs=0.01)
    assert (f"Its parent, grazer {mother}, feeds it." in str(world.explain(young))) == bool(feed)
    assert (f"It feeds its young, grazer {young}." in str(world.explain(mother))) == bool(feed)
    world.check()


@pytest.mark.parametrize(("hunger", "left"), [(0.5, [30, 30]), (0.25, [20, 15]), (0.15, [15, 10])])
def test_a_parent_feeds_until_it_is_as_hungry_or_in_need_itself(hunger, left):
    world, mother, young = hungry_family({}, hunger)
    wait(world, 5)
    assert stores(world, mother, young) == pytest.approx(left, abs=1)


@pytest.mark.parametrize("y", [11.2, 7], ids=["behind a fence", "too far"])
def test_a_parent_feeds_only_young_that_it_is_beside(y):
    world, mother, young = hungry_family({"fences.rail": {"lines": [[[0, 11], [32, 11]]]}})
    world.apply(Move(id=mother, x=10, y=y))
    wait(world, 1)
    assert stores(world, young)[0] < 10


@pytest.mark.parametrize(("devotion", "stands"), [(20, True), (5, False)])
def test_a_devoted_parent_that_cannot_charge_stands_by_its_hunted_young(devotion, stands):
    wary = {"kinds.grazer.actions.flee.range": 6, "parenting.devotion": devotion}
    world, mother, young = family(CARE | wary | {"kinds.grazer.body.toughness": 3})
    world.apply(Move(id=young, x=11.5, y=10))
    spawn(world, "hunter", 15, 10, hunger=0.2)
    world.step(4)
    assert look(world, mother)["action"] == ("migrate" if stands else "flee")
    assert look(world, young)["guarded"] == stands
    assert f"Its young, grazer {young}, is in danger" in str(world.explain(mother))
    assert "it guards its young by staying near" in str(world.explain(mother))
    world.check()


def test_a_parent_that_cannot_charge_flees_from_an_actor():
    world, mother, _ = family(CARE)
    world.apply(PlaceActor(name="player", x=12, y=10))
    world.step(3)
    assert look(world, mother)["action"] == "flee"
