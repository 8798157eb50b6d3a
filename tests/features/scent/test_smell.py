"""Scent turns those who roam, by what each makes of it."""

import math

import pytest

from tests.staging import engine_of, look, meadow, spawn, spot, wait

SCENE = {
    "scents.musk": {"half_life": 20, "half_distance": 6},
    "air.cell": 2,
    "smell.emits.musk": 1,
    "actions.migrate.pace": 0.5,
    "body.sight": 1,
}
STILL = {"speed": 0}


def distance_after(seconds, overrides, seed, **needs):
    """From a scavenger that stands still, of a grazer that starts 8 tiles off and can't see it."""
    world = meadow(SCENE | overrides, seed)
    spawn(world, "scavenger", 15, 15, STILL)
    wait(world, 5)
    walker = spawn(world, "grazer", 23, 15, **needs)
    wait(world, seconds)
    return math.dist(spot(look(world, walker)), (15, 15))


@pytest.mark.parametrize("scorer", ["threshold", "utility"])
@pytest.mark.parametrize("seed", range(3))
def test_one_trail_draws_one_creature_and_repels_another(scorer, seed):
    mind = {"mind.scorer": scorer}
    assert distance_after(7, mind | {"smell.responses.musk": 3}, seed) < 3
    assert distance_after(7, mind | {"smell.responses.musk": -3}, seed) > 13


def test_a_courting_response_acts_only_on_the_willing():
    courting = {"smell.courting_responses.musk": 3}
    assert distance_after(7, courting, 0, mating=0) < 3
    assert distance_after(7, courting, 0) == distance_after(7, {}, 0)


def test_a_courting_scent_is_left_only_by_the_willing():
    world = meadow(SCENE | {"smell.emits.musk": 0, "smell.courting_emits.musk": 1})
    spawn(world, "grazer", 5, 5)
    willing = spawn(world, "grazer", 25, 25, mating=0)
    wait(world, 2)
    assert set(world.scent()["source"]) == {willing}


@pytest.mark.parametrize("response", [-100, 100])
def test_its_own_trail_never_turns_a_creature(response):
    spots = []
    for overrides in ({}, {"smell.responses.musk": response}):
        world = meadow(SCENE | {"flocking.wander": 1} | overrides)
        loner = spawn(world, "grazer", 15, 15)
        wait(world, 20)
        spots.append(spot(look(world, loner)))
        assert len(world.scent())
        assert not world.explain(loner).smell.whiffs
    assert spots[0] == spots[1]


def test_a_trail_leads_to_the_one_that_left_it_and_not_to_its_start():
    world = meadow(SCENE | {"scents.musk.half_life": 8, "scents.musk.half_distance": 2})
    leader = spawn(world, "scavenger", 16, 16)
    wait(world, 10)
    way = math.atan2(look(world, leader)["y"] - 16, look(world, leader)["x"] - 16)
    follower = spawn(world, "grazer", 16 + 3 * math.cos(way), 16 + 3 * math.sin(way))
    assert math.cos(world.explain(follower).smell.whiffs[0].bearing - way) > 0.7


def test_explain_says_what_it_smells_and_foretells_the_turn():
    world = meadow(SCENE | {"smell.responses.musk": -0.5, "actions.migrate.pace": 0.01})
    spawn(world, "scavenger", 15, 9, STILL)
    wait(world, 5)
    walker = spawn(world, "grazer", 15, 15)
    world.step()
    explanation, me = world.explain(walker), engine_of(world).state.creatures[1]
    (whiff,) = explanation.smell.whiffs
    assert whiff.strength == pytest.approx(0.5 * 0.5 ** (1.5 / 20))
    assert "It smells musk from the north at 0.47, and shuns it (-0.24)." in str(explanation)
    assert "That turns it" in str(explanation)
    before = me.heading
    world.step()
    assert math.remainder(me.heading - before, math.tau) == pytest.approx(
        explanation.smell.turn, abs=1e-5
    )


def test_scent_does_not_turn_one_that_has_something_to_do():
    world = meadow(SCENE | {"smell.responses.musk": -3})
    spawn(world, "scavenger", 15, 9, STILL)
    sleeper = spawn(world, "grazer", 15, 12, rest=0)
    wait(world, 1.5)
    assert "Scent turns it only while it roams." in str(world.explain(sleeper))
