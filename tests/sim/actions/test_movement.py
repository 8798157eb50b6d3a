import math
from itertools import pairwise

import pytest

from tests.reference import body
from tests.staging import DT, follow, look, meadow, paint, place, rules_of, spawn, spot, wait

AGEING = {"body.infancy": 0.4, "body.frailty": 0.5, "body.sight": 30, "actions.graze.pace": 0.75}


@pytest.mark.parametrize("age", [10, 500, 950])
def test_each_stride_is_set_by_genes_age_pace_and_ground(age):
    world = meadow(AGEING)
    paint(world, "mud", 5, 0, 2, 32)
    me = look(world, spawn(world, "grazer", 3, 4, {"speed": 3}, age, hunger=0.2))
    place(world, "apple", 27, 22)  # along a slope of 3 in 4
    terrain, grounds = world.terrain(), set()
    for before, after in pairwise([me, *follow(world, me["id"], 6)]):
        ground = terrain[int(before["y"]), int(before["x"])]
        stride = body.speed(rules_of(world, me), before) * 0.75 * DT
        stride *= world.scenario.terrain[ground].speed
        expected = (before["x"] + 0.8 * stride, before["y"] + 0.6 * stride)
        assert spot(after) == pytest.approx(expected, abs=1e-4)
        grounds.add(ground)
    assert grounds == {"grass", "mud"}


def test_a_creature_stops_once_its_target_is_within_reach():
    world = meadow()
    me = spawn(world, "grazer", 5, 5, hunger=0.1)
    place(world, "apple", 10, 5, energy=1000)
    wait(world, 5)
    assert 0.6 - 1e-4 < math.dist(spot(look(world, me)), (10, 5)) <= 0.8


def test_a_chase_is_given_up_when_patience_runs_out():
    world = meadow({"actions.hunt.patience": 2, "actions.flee.range": 8})
    hunter = spawn(world, "hunter", 5, 16, hunger=0.1)
    spawn(world, "grazer", 9, 16)
    actions = [row["action"] for row in follow(world, hunter, 4)]
    assert actions.count("hunt") in (19, 20)
    assert actions[-1] == "migrate"


def test_a_thirsty_creature_walks_to_the_nearest_shore_and_drinks_its_fill():
    world = meadow()
    paint(world, "water", 0, 0, 2, 32)
    paint(world, "water", 30, 0, 2, 32)
    me = spawn(world, "grazer", 18.5, 10.5, thirst=0.1)
    wait(world, 12)
    assert (int(look(world, me)["x"]), look(world, me)["need_thirst"]) == (29, 1)
