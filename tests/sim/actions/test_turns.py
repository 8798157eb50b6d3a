"""One at a time: queuing for a toy, and holding a partner."""

import math

import pytest

from tests.staging import (
    court,
    follow,
    happened,
    look,
    place,
    spawn,
    spot,
    wait,
    wait_until,
    yard,
)
from wildkin.commands import Edit, Remove, Spawn


def toy(world, name="ball"):
    return world.objects().filter(object=name).row(0, named=True)


def is_waiting(world, creature):
    return any(step.startswith("wait") for step in world.explain(creature).plan)


def queue(overrides=None):
    """A world, one that is playing with the ball, and one that has just begun to wait for it."""
    world = yard(overrides)
    user = spawn(world, "orphib", *spot(toy(world)), fun=0.5)
    world.step()
    waiter = spawn(world, "orphib", *spot(toy(world)), fun=0.5)
    world.step()
    assert toy(world)["user"] == user
    assert is_waiting(world, waiter)
    return world, user, waiter


def test_a_toy_serves_a_crowd_one_at_a_time():
    world = yard()
    x, y = spot(toy(world))
    world.apply(Spawn(kind="orphib", x=x, y=y, count=3, needs={"fun": 0.5}))
    for served in range(1, 4):
        wait(world, 5.2)
        world.check()
        assert len(world.creatures().filter(need_fun=1)) == served


def test_what_it_waits_for_loses_a_tenth_of_its_worth_each_second():
    world, _, waiter = queue({"actions.play.duration": 60})
    wait(world, 0.5)
    for second in range(1, 8):
        assert f"over {0.5 * 0.9**second:.2f}." in world.explain(waiter).note
        wait(world, 1)


@pytest.mark.parametrize(("rest", "bar", "then"), [(0.7, 0.3, "sleep"), (1, 0.1, "wander")])
def test_it_waits_until_something_else_is_better_or_the_wait_is_not_worthwhile(rest, bar, then):
    world, _, waiter = queue({"actions.play.duration": 60})
    world.apply(Edit(id=waiter, needs={"rest": rest}))
    wait_until(world, lambda: not is_waiting(world, waiter), within=20)
    assert look(world, waiter)["action"] == then
    assert world.time == pytest.approx(math.log(bar / 0.5, 0.9), abs=1)


def test_removing_a_toys_user_frees_it_for_the_next():
    world, user, waiter = queue()
    world.apply(Remove(id=user))
    assert toy(world)["user"] is None
    world.step()
    assert toy(world)["user"] == waiter


def test_one_that_waited_for_an_apple_that_was_eaten_chooses_again():
    world = yard()
    place(world, "apple", 12, 12)
    world.apply(Spawn(kind="orphib", x=12, y=12, count=3, needs={"hunger": 0.5}))
    wait(world, 3.5)
    assert sorted(world.creatures()["energy"]) == pytest.approx([50, 50, 100], abs=0.01)
    assert set(world.creatures()["action"]) == {"wander"}


@pytest.mark.parametrize(
    ("action", "need", "event", "seconds", "gain"),
    [("talk", "social", "talked", 4, 0.5), ("mate", "mating", "mated", 5, 1)],
)
def test_a_partner_has_no_say_and_both_are_fulfilled(action, need, event, seconds, gain):
    world = yard({"actions.wander.pace": 1, "mind.best_of": 1})
    partner = spawn(world, "orphib", 12.1, 12)
    world.step()
    first = spawn(world, "orphib", 12, 12, **{need: 0})
    world.step()
    world.apply(Edit(id=partner, needs={need: 0, "rest": 0}))
    held = follow(world, partner, seconds - 0.1)
    assert len({spot(row) for row in held}) == 1
    assert {(row["action"], row[f"need_{need}"]) for row in held} == {(action, 0)}
    assert f"orphib {first}" in world.explain(partner).note
    world.step()
    assert happened(world, event).select("id", "other").rows() == [(first, partner)]
    assert [look(world, id)[f"need_{need}"] for id in (first, partner)] == [gain, gain]


@pytest.mark.parametrize(("need", "action"), [("mating", "mate"), ("social", "play")])
def test_a_suitor_takes_a_partner_from_its_toy_but_a_talker_waits(need, action):
    world = yard()
    player = spawn(world, "orphib", *spot(toy(world)), fun=0.5)
    world.step()
    caller = spawn(world, "orphib", *spot(toy(world)), **{need: 0})
    wait(world, 1)
    assert look(world, player)["action"] == action
    assert is_waiting(world, caller) == (toy(world)["user"] == player) == (action == "play")


def test_two_that_court_each_other_dance_once_and_a_third_waits_its_turn():
    world = yard()
    world.apply(Spawn(kind="orphib", x=12, y=12, count=3, needs={"mating": 0}))
    wait(world, 2)
    assert sum(is_waiting(world, id) for id in world.creatures()["id"]) == 1
    wait(world, 4.5)
    assert len(world.births()) == 1
    wait(world, 10)
    assert len(world.births()) == 2


def test_a_suitor_passes_over_the_young_and_the_sleeping():
    world = yard()
    x, y = spot(toy(world, "bed"))
    spawn(world, "orphib", x, y, rest=0.5)
    spawn(world, "orphib", x, y, age=1)
    adult = spawn(world, "orphib", (x + 12) % 24, y)
    wait(world, 0.5)
    suitor = spawn(world, "orphib", x, y, mating=0)
    world.step()
    assert world.explain(suitor).options[0].target == adult


def test_a_partner_that_takes_fright_ends_the_dance_for_both():
    world = yard()
    suitor, partner = court(world)
    wait(world, 4.8)
    assert set(world.creatures()["action"]) == {"mate"}
    spawn(world, "fox", 15.5, 12)
    world.step()
    assert [look(world, id)["action"] for id in (suitor, partner)] == ["idle", "flee"]
    wait(world, 1)
    assert world.births().is_empty()
