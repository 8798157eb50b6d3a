"""Hours of activity."""

import pytest

import wildkin
from tests.staging import look, meadow, place, spawn, wait
from wildkin.commands import SetDate

NOCTURNAL = {"time.day": 2400, "kinds.grazer.activity": {"enabled": True, "peak": 0, "hours": 10}}


def at(hour, overrides=None):
    world = meadow(NOCTURNAL | (overrides or {}))
    world.apply(SetDate(hour=hour))
    return world


@pytest.mark.parametrize("mind", [{}, {"mind": {"scorer": "utility", "best_of": 3}}])
@pytest.mark.parametrize(("hour", "rests"), [(12, True), (5.1, True), (4.9, False), (19.1, False)])
def test_it_rests_outside_its_hours_though_hungry_and_not_tired(hour, rests, mind):
    world = at(hour, mind)
    place(world, "apple", 9, 5)
    grazer = spawn(world, "grazer", 5, 5, hunger=0.35)
    wait(world, 0.5)
    row = look(world, grazer)
    assert (row["action"], row["off_hours"]) == ("sleep" if rests else "graze", rests)


def test_why_names_its_hours():
    world = at(12)
    grazer = spawn(world, "grazer", 5, 5)
    world.step()
    why = world.explain(grazer)
    assert why.options[0].terms == {"drowsiness": 2}
    assert "outside its hours, which are from 19:00 to 05:00, so it would rather rest" in str(why)


def test_danger_gets_it_up_even_if_fleeing_scores_little():
    world = at(12, {"actions.flee.bias": 0.5})
    grazer = spawn(world, "grazer", 5, 5)
    wait(world, 0.5)
    spawn(world, "hunter", 6, 5)
    world.step(2)
    assert look(world, grazer)["action"] == "flee"
    assert "danger keeps it up" in str(world.explain(grazer))


def test_in_dire_need_it_eats_its_way_well_clear_and_lies_down_again():
    world = at(12)
    place(world, "apple", 5.5, 5, energy=200)
    grazer = spawn(world, "grazer", 5, 5, hunger=0.25)
    wait(world, 1.5)
    assert "hunger keeps it up" in str(world.explain(grazer))
    wait(world, 5)
    row = look(world, grazer)
    assert (row["action"], row["energy"]) == ("sleep", pytest.approx(65))


def test_its_hours_can_be_inherited():
    world = at(12, {"genes.peak": {"range": [0, 12]}, "kinds.grazer.activity.peak": "peak"})
    owl, lark = (spawn(world, "grazer", 5, 5, {"peak": peak}) for peak in (0, 12))
    world.step()
    assert [look(world, it)["action"] for it in (owl, lark)] == ["sleep", "migrate"]


@pytest.mark.parametrize(
    ("own", "action"),
    [
        ({}, "graze"),
        ({"kinds.grazer.eyes.least_sight": 2}, "migrate"),
        ({"kinds.grazer.activity": {"peak": 12, "hours": 24, "enabled": True}}, "migrate"),
    ],
)
def test_a_nocturnal_kind_sees_in_the_dark(own, action):
    world = at(0, {"eyes.least_sight": 1} | own)
    place(world, "apple", 11, 5)
    grazer = spawn(world, "grazer", 5, 5, hunger=0.4)
    world.step(2)
    assert look(world, grazer)["action"] == action


def test_a_kind_with_no_way_to_rest_is_refused():
    with pytest.raises(wildkin.WildkinError, match="needs an action to rest by"):
        at(0, {"actions.sleep": False})
