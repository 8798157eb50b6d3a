"""A call gives those who heed it an option that their eyes did not."""

import math

import pytest

from tests.staging import happened, look, meadow, place, spawn, spot, wait, yard
from wildkin.commands import PlaceFood

CERTAIN = dict.fromkeys(
    ("alarm", "food", "mating", "heeds_alarm", "heeds_food", "heeds_mating", "eavesdrops"), 1
)
STILL = {"speed": 0}


def speaking(stage=meadow, overrides=None, **speech):
    return stage({"calls": {"enabled": True} | CERTAIN | speech} | (overrides or {}))


def raise_alarm(world):
    """A hunter that only the caller sees. Returns the caller, and a listener 6 tiles from it."""
    spawn(world, "hunter", 10, 10, STILL)
    ids = spawn(world, "grazer", 12, 10, STILL), spawn(world, "scavenger", 10, 16)
    wait(world, 0.5)
    return ids


def test_an_alarm_sends_a_listener_of_any_kind_away_from_the_hunter():
    world = speaking()
    caller, listener = raise_alarm(world)
    assert "heard an alarm" in world.explain(listener).options[0].reason
    assert (world.explain(caller).call, world.explain(listener).call) == ("alarm", None)
    assert "It has just made its alarm call." in str(world.explain(caller))
    wait(world, 2)
    x, y = spot(look(world, listener))
    assert x == pytest.approx(10, abs=0.1)
    assert 18 <= y < 18.5
    world.check()


@pytest.mark.parametrize(
    "change", [{"alarm": 0}, {"heeds_alarm": 0}, {"range": 5}, {"berth": 5}, {"enabled": False}]
)
def test_nobody_runs_from_an_alarm_that_is_not_made_heeded_or_near(change):
    world = speaking(**change)
    _, listener = raise_alarm(world)
    assert spot(look(world, listener)) == (10, 16)


def test_calls_are_spaced_and_paid_for_and_not_passed_on():
    world = speaking(cost=2, interval=3)
    caller, _ = raise_alarm(world)
    wait(world, 6)
    assert world.calls().rows() == [(caller, "alarm", 3, 6.0)]
    assert look(world, caller)["energy"] == pytest.approx(94)
    world.check()


def test_readiness_is_the_share_of_intervals_with_a_call():
    world = speaking(alarm=0.3, interval=0.5, cost=0)
    raise_alarm(world)
    wait(world, 150)
    assert world.calls()["count"][0] / 300 == pytest.approx(0.3, abs=0.08)


@pytest.mark.parametrize(("heeds", "action"), [(1, "flee"), (0, "eat")])
def test_an_alarm_breaks_off_a_utility_minds_meal(heeds, action):
    world = speaking(yard, heeds_alarm=heeds)
    diner = spawn(world, "orphib", 10, 16, hunger=0.2)
    world.apply(PlaceFood(food="apple", x=10, y=16, to=diner))
    spawn(world, "fox", 10, 10)
    spawn(world, "orphib", 12, 10)
    wait(world, 0.5)
    assert look(world, diner)["action"] == action


@pytest.mark.parametrize(
    ("kind", "hunger", "food", "comes"),
    [
        ("grazer", 0.2, 1, True),
        ("grazer", 0.2, 0, False),
        ("grazer", 1, 1, False),
        ("scavenger", 0.2, 1, False),
    ],
)
def test_a_food_call_brings_the_hungry_of_its_kind(kind, hunger, food, comes):
    world = speaking(food=food)
    place(world, "apple", 10, 10, energy=500)
    spawn(world, "grazer", 10, 10, hunger=0.1)
    listener = spawn(world, kind, 20, 10, {"sight": 2}, hunger=hunger)
    wait(world, 8)
    assert (listener in happened(world, "ate")["id"]) == comes


@pytest.mark.parametrize("mating", [0, 1])
def test_a_mating_call_brings_a_mate_from_out_of_sight(mating):
    world = speaking(mating=mating)
    spawn(world, "grazer", 10, 10, {"sight": 2} | STILL, mating=0)
    spawn(world, "grazer", 20, 10, {"sight": 2}, mating=0)
    wait(world, 2)
    world.check()
    wait(world, 6)
    assert len(happened(world, "mated")) == mating


@pytest.mark.parametrize("eavesdrops", [0, 1])
def test_a_call_draws_a_hungry_hunter(eavesdrops):
    world = speaking(eavesdrops=eavesdrops)
    spawn(world, "grazer", 10, 10, STILL, mating=0)
    hunter = spawn(world, "hunter", 20, 10, {"sight": 2}, hunger=0.2)
    wait(world, 1)
    assert ("toward a call" in str(world.explain(hunter))) == bool(eavesdrops)
    assert (math.dist(spot(look(world, hunter)), (10, 10)) < 9) == bool(eavesdrops)
    wait(world, 6)
    assert len(world.deaths()) == eavesdrops


@pytest.mark.parametrize(("fears", "action"), [({"hunter": 1}, "flee"), ({}, "hunt")])
def test_a_hunter_flees_an_alarm_about_what_it_fears(fears, action):
    fox = {"about": "Hunts.", "genes": {"prey": {"start": [1, 1]}}, "fears": fears}
    world = speaking(overrides={"kinds.fox": fox})
    spawn(world, "hunter", 10, 10, STILL)
    spawn(world, "grazer", 12, 10, STILL)
    listener = spawn(world, "fox", 10, 16, {"sight": 2}, hunger=0.2)
    wait(world, 0.5)
    assert look(world, listener)["action"] == action
    world.check()
