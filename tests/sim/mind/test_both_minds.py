"""Either mind works for any kind, and what the threshold mind does to stay alive."""

import math

import pytest

import wildkin
from tests.staging import (
    couple,
    follow,
    happened,
    look,
    meadow,
    paint,
    place,
    spawn,
    spot,
    wait,
    wait_until,
    yard,
)
from wildkin.commands import Edit


def assert_all_is_explained(world):
    options = [o for id in world.creatures()["id"][:60] for o in world.explain(id).options]
    assert options
    for option in options:
        assert "adjustment" not in option.terms
        assert sum(option.terms.values()) == pytest.approx(option.score, abs=1e-4)


def test_the_wild_lives_by_utility():
    world = wildkin.World(
        "wild", 1, overrides={"mind.scorer": "utility", "map": {"width": 80, "height": 80}}
    )
    wait(world, 90)
    world.check()
    assert {"ate", "attacked", "born"} <= set(world.events()["event"])
    assert_all_is_explained(world)


def test_the_papers_orphibs_live_by_thresholds():
    world = wildkin.World("orphibs-paper", 1, overrides={"mind.scorer": "threshold"})
    wait(world, 240)
    world.check()
    assert {"ate", "talked", "born", "hatched"} <= set(world.events()["event"])
    assert_all_is_explained(world)


@pytest.mark.parametrize("best_of", [1, 3])
def test_a_threshold_mind_finishes_a_bout_that_is_longer_than_its_interval(best_of):
    world = yard({"mind": {"scorer": "threshold", "best_of": best_of}})
    ball = spot(world.objects().filter(object="ball").row(0, named=True))
    me = spawn(world, "orphib", *ball, fun=0)
    wait_until(world, lambda: look(world, me)["need_fun"] > 0, within=20)


def test_two_minds_in_one_world_share_a_toy_and_each_explains_in_its_own_terms():
    world = yard({"kinds.cousin": {"about": "", "mind": {"scorer": "threshold", "best_of": 1}}})
    ball = spot(world.objects().filter(object="ball").row(0, named=True))
    both = [spawn(world, kind, *ball, fun=0.45) for kind in ("orphib", "cousin")]
    world.step()
    terms = [world.explain(id).options[0].terms for id in both]
    assert terms == [pytest.approx({"need_fun": 0.5}), pytest.approx({"urgency": 0.05}, abs=1e-6)]
    for seconds, levels in ((5.5, [0.45, 0.95]), (5.5, [0.95, 0.95])):
        wait(world, seconds)
        assert sorted(world.creatures()["need_fun"]) == pytest.approx(levels)


@pytest.mark.parametrize(("desperation", "survives"), [(1, True), (0, False)])
def test_desperation_makes_a_grazer_leave_its_meal_to_drink(desperation, survives):
    world = meadow(
        {
            "mind.desperation": desperation,
            "diet.bite": 0.01,
            "needs.thirst.decay": 0.02,
        }
    )
    paint(world, "water", 12, 10)
    place(world, "apple", 10, 10)
    spawn(world, "grazer", 10, 10, hunger=0.25, thirst=0.4)
    wait(world, 22)
    assert len(happened(world, "ate")) > 10
    assert world.deaths()["cause"].to_list() == ([] if survives else ["thirst"])


@pytest.mark.parametrize("persistence", [1, 2])
def test_prey_keep_fleeing_past_the_edge_of_the_range_that_started_them(persistence):
    world = meadow({"mind.flee_persistence": persistence})
    spawn(world, "hunter", 16, 16)
    near, far = spawn(world, "grazer", 18, 16), spawn(world, "grazer", 12, 16)
    wait(world, 4)
    assert math.dist(spot(look(world, near)), (16, 16)) == pytest.approx(3 * persistence, abs=0.3)
    assert spot(look(world, far)) == (12, 16)


def test_nobody_mates_with_one_asleep_until_it_wakes():
    world = meadow({"actions.sleep.bias": 1})
    _, sleeper = couple(world)
    world.apply(Edit(id=sleeper, needs={"rest": 0}))
    assert {row["action"] for row in follow(world, sleeper, 3.5)} == {"sleep"}
    assert world.births().is_empty()
    wait_until(world, lambda: len(world.births()), within=3)


@pytest.mark.parametrize(("hunter_x", "births"), [(13.2, 0), (14, 1)])
def test_nobody_mates_with_one_that_is_fleeing(hunter_x, births):
    world = meadow({"actions.flee.pace": 0})
    couple(world, 10, 10)
    spawn(world, "hunter", hunter_x, 10)
    wait(world, 4)
    assert len(world.births()) == births
