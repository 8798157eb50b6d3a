"""A range for a kind's numbers."""

import pytest

import wildkin
from tests.staging import couple, look, meadow, spawn, wait
from wildkin.commands import Configure, Drop, PickUp, Remove

EAGER = {"comfort.rise": 10, "breeding": {"interval": 0.5, "cost": 0, "gift": 0}}
EAGER |= {"actions.mate.duration": 0}


def ranged(fewest, most, overrides=None, **numbers):
    return meadow(
        {"kinds.grazer.numbers": {"range": [fewest, most], **numbers}} | (overrides or {})
    )


def crowd(world, couples):
    return [it for place in range(couples) for it in couple(world, 2 + 3 * place, 10)]


def test_births_stop_at_the_top_though_more_couples_mate_in_one_tick():
    world = ranged(0, 11, margin=0)
    crowd(world, 4)
    wait(world, 3)
    assert world.events().filter(event="mated")["time"].to_list().count(1.0) == 4
    assert world.population == 11
    world.check()


def test_a_full_kind_does_not_court_and_says_why_until_there_is_room():
    world = ranged(0, 3, {"comfort.rise": 1}, margin=0)
    first, _ = couple(world)
    spare = spawn(world, "grazer", 30, 30)
    wait(world, 3)
    assert world.events().filter(event="mated").is_empty()
    why = world.explain(first)
    assert "top of its range" in why.passed_over["mate"]
    assert why.notes["numbers"] == ["Its kind numbers 3, in a range of 0 to 3, so none breeds."]
    world.apply(Remove(id=spare))
    wait(world, 3)
    assert len(world.births()) == 1


def test_the_hand_cannot_match_a_full_kind():
    world = ranged(0, 2)
    first, second = couple(world)
    world.step()
    world.apply(PickUp(id=first))
    world.apply(Drop(id=first, x=10, y=10, to=second))
    assert "top of its range" in world.explain(first).note


def test_another_kind_breeds_on():
    world = ranged(0, 2)
    couple(world)
    for x in (20, 20.5):
        spawn(world, "scavenger", x, 20, mating=0)
    wait(world, 3)
    assert world.births()["kind"].to_list() == ["scavenger"]


def test_near_the_top_fewer_matings_have_young():
    """With 20 of 22 and a margin of 8, the chance is a quarter. Each child is taken away."""
    world = ranged(6, 22, EAGER, margin=0.5)
    adults = crowd(world, 10)
    world.step()
    assert "only 25% of the young" in str(world.explain(adults[0]))
    for _ in range(150):
        world.step()
        for child in set(world.creatures()["id"]) - set(adults):
            world.apply(Remove(id=child))
    matings = len(world.events().filter(event="mated"))
    assert matings > 100
    assert 0.1 < len(world.births()) / matings < 0.3


@pytest.mark.parametrize(("fewest", "births"), [(0, 0), (6, 1)])
def test_at_the_bottom_mates_find_each_other_from_out_of_sight(fewest, births):
    world = ranged(fewest, 14)
    for x in (3, 28):
        spawn(world, "grazer", x, 10, mating=0)
    wait(world, 9)
    assert len(world.births()) == births
    assert world.ledger()["imported"] == 400
    assert ("finds mates up to 64 tiles off" in str(world.explain(0))) == bool(births)


@pytest.mark.parametrize(("fewest", "births"), [(0, 1), (6, 3)])
def test_at_the_bottom_it_breeds_again_sooner(fewest, births):
    rules = {"comfort.rise": 0.5, "breeding": {"interval": 6, "cost": 1, "gift": 0}}
    world = ranged(fewest, 14, rules)
    couple(world)
    wait(world, 7.5)
    assert len(world.births()) == births


def test_a_range_that_is_taken_away_no_longer_holds():
    world = ranged(0, 2)
    first, _ = couple(world)
    wait(world, 2)
    world.apply(Configure(overrides={"kinds.grazer.numbers.range": False}))
    wait(world, 2)
    assert len(world.births()) == 1
    assert look(world, first)["need_mating"] == 1


def test_a_saved_world_is_still_full(tmp_path):
    world = ranged(0, 2)
    first, _ = couple(world)
    world.step()
    world.save(tmp_path / "a.wildkin")
    assert "top of its range" in wildkin.load(tmp_path / "a.wildkin").explain(first).unready


def test_a_range_that_ends_at_0_is_refused():
    with pytest.raises(wildkin.WildkinError, match=r"numbers\.range must end at 1 or more"):
        ranged(0, 0)
