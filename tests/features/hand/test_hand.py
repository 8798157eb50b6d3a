import numpy as np
import pytest

import wildkin
from tests.staging import (
    court,
    engine_of,
    follow,
    happened,
    look,
    spawn,
    spot,
    wait,
    wait_until,
    yard,
)
from wildkin.commands import Drop, PickUp, PlaceFood
from wildkin.engine.codes import MatingBlocker
from wildkin.features.hand.carrying import are_ready, readiness


def carry(world, creature, x, y):
    world.apply(PickUp(id=creature))
    world.apply(Drop(id=creature, x=x, y=y))


def couples(world):
    return [set(parents) for parents in world.births().select("parent_a", "parent_b").rows()]


@pytest.mark.parametrize("lifted", [0, 1], ids=["suitor", "partner"])
def test_picking_up_a_dancer_in_the_last_tick_stops_both_and_leaves_no_egg(lifted):
    world = yard()
    pair = court(world)
    wait(world, 5)
    undisturbed = world.fork()
    world.apply(PickUp(id=pair[lifted]))
    assert set(world.creatures()["action"]) == {"idle"}
    undisturbed.step()
    wait(world, 8)
    assert (len(undisturbed.births()), len(world.births())) == (1, 0)
    assert look(world, pair[0])["need_mating"] == 0
    assert world.explain(pair[1 - lifted]).decided > 12
    world.check()


def test_picking_up_a_player_frees_the_toy_and_fulfils_nothing():
    world = yard()
    ball = spot(world.objects().filter(object="ball").row(0, named=True))
    first = spawn(world, "orphib", *ball, fun=0.5)
    world.step()
    second = spawn(world, "orphib", *ball, fun=0.5)
    wait(world, 4)
    world.apply(PickUp(id=first))
    wait(world, 5.2)
    assert [look(world, id)["need_fun"] for id in (first, second)] == [0.5, 1]


def test_one_that_is_held_is_still_and_out_of_reach_but_its_needs_go_on_falling():
    world = yard({"needs.fun.decay": 0.01})
    me, fox = spawn(world, "orphib", 12, 12, fun=0.5), spawn(world, "fox", 14, 12, hunger=0)
    world.step()
    assert look(world, fox)["action"] == "hunt"
    world.apply(PickUp(id=me))
    rows = follow(world, me, 3)
    assert {(spot(row), row["action"], row["held"]) for row in rows} == {
        (spot(rows[0]), "idle", True)
    }
    assert rows[-1]["need_fun"] == pytest.approx(0.469, abs=1e-4)
    assert look(world, fox)["action"] == "wander"
    assert "held" in world.explain(me).note
    world.apply(Drop(id=me, x=3, y=4))
    assert (spot(look(world, me)), look(world, me)["held"]) == ((3, 4), False)
    world.step()
    assert look(world, me)["action"] == "play"


def test_a_command_that_cannot_be_obeyed_changes_nothing():
    world = yard()
    held, free = spawn(world, "orphib", 12, 12), spawn(world, "orphib", 3, 3)
    world.apply(PickUp(id=held))
    before = world.digest()
    for command, words in (
        (PickUp(id=held), "already held"),
        (PickUp(id=9), "No creature"),
        (Drop(id=free, x=1, y=1), "not held"),
        (Drop(id=held, x=24, y=1), "off the map"),
    ):
        with pytest.raises(wildkin.WildkinError, match=words):
            world.apply(command)
    assert world.digest() == before


def test_a_carried_egg_hatches_on_time_where_it_is_put():
    world = yard()
    court(world)
    wait_until(world, lambda: len(world.births()), within=6)
    carry(world, world.births()["id"][0], 3, 4)
    wait(world, 9.9)
    assert happened(world, "hatched").select("x", "y").rows() == [(3, 4)]


# On this curve mating is worth nothing, so only the hand can bring it about.
ALOOF = {"needs.mating.curve": [0, 0]}


@pytest.mark.parametrize("scorer", ["utility", "threshold"])
def test_one_that_needs_to_mate_does_so_with_the_nearest_beside_it_before_all_else(scorer):
    world = yard(ALOOF | {"mind": {"scorer": scorer, "best_of": 1}})
    spawn(world, "orphib", 10.2, 12)
    near = spawn(world, "orphib", 13.5, 12)
    me = spawn(world, "orphib", 2, 2, mating=0.4, fun=0)
    carry(world, me, 12, 12)
    wait(world, 1)
    assert "put down" in world.explain(me).note
    wait(world, 5)
    assert couples(world) == [{me, near}]


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        ({"mating": 0.6}, {}),
        ({"age": 1}, {}),
        ({}, {"age": 1}),
        ({}, {"x": 14.1}),
        ({}, {"kind": "fox"}),
        ({}, {"genes": {"coat": 1}}),
    ],
    ids=["no need", "young", "young partner", "too far", "another kind", "incompatible"],
)
def test_there_is_no_match_unless_both_are_fit_for_it(mine, theirs):
    world = yard(ALOOF | {"breeding.compatibility": 0.75})
    spawn(world, **{"kind": "orphib", "x": 13, "y": 12} | theirs)
    me = spawn(world, "orphib", 2, 2, **{"mating": 0} | mine)
    carry(world, me, 12, 12)
    assert look(world, me)["action"] == "idle"


def test_a_match_is_made_though_the_partner_was_walking_away():
    world = yard(ALOOF | {"actions.wander.pace": 1, "body.speed": 0.5})
    partner, me = spawn(world, "orphib", 12, 12), spawn(world, "orphib", 2, 2, mating=0)
    before, after = (spot(row) for row in follow(world, partner, 0.2))
    behind = (now - 30 * (now - then) for then, now in zip(before, after, strict=True))
    carry(world, me, *behind)
    wait(world, 10)
    assert couples(world) == [{me, partner}]


def test_a_passing_suitor_does_not_break_up_a_match():
    world = yard({"body.speed": 0.5})
    partner = spawn(world, "orphib", 13.5, 12)
    world.step()
    spawn(world, "orphib", 14, 12, mating=0)
    me = spawn(world, "orphib", 2, 2, mating=0)
    carry(world, me, 12, 12)
    wait(world, 8)
    assert couples(world) == [{me, partner}]


@pytest.mark.parametrize(
    ("mating", "partner_hunger", "x", "reason"),
    [
        (1, 1, 12.5, "it has no need to mate"),
        (0, 1, 20, "it had none of its kind beside it"),
        (0, 0.2, 12.5, "orphib 0 is too hungry"),
    ],
)
def test_a_drop_that_makes_no_match_says_why(mating, partner_hunger, x, reason):
    world = yard({"breeding.reserve": 0.5})
    spawn(world, "orphib", 12, 12, hunger=partner_hunger)
    suitor = spawn(world, "orphib", 3, 3, mating=mating)
    carry(world, suitor, x, 12)
    assert f"made no match: {reason}." in str(world.explain(suitor))
    world.step()
    assert "no match" not in str(world.explain(suitor))


def test_the_hand_wakes_a_sleeper_for_a_match():
    world = yard(ALOOF)
    x, y = spot(world.objects().filter(object="bed").row(0, named=True))
    sleeper, me = spawn(world, "orphib", x, y, rest=0), spawn(world, "orphib", 2, 2, mating=0)
    wait(world, 2)
    assert look(world, sleeper)["action"] == "sleep"
    carry(world, me, x, y)
    wait(world, 5.5)
    assert couples(world) == [{me, sleeper}]


def test_the_hand_cuts_in_on_a_dance_but_not_on_its_own_match():
    world = yard()
    _, partner = court(world)
    wait(world, 2)
    me = spawn(world, "orphib", 2, 2, mating=0)
    carry(world, me, 14.3, 12)
    third = spawn(world, "orphib", 2, 2, mating=0)
    carry(world, third, 14.3, 12)
    assert "already matched" in world.explain(third).note
    wait(world, 5.5)
    assert couples(world) == [{me, partner}]


def test_a_partner_that_is_still_chewing_a_gift_swallows_it_and_is_matched():
    world = yard(ALOOF | {"breeding.reserve": 0.75})
    partner, me = spawn(world, "orphib", 12, 12, hunger=0.3), spawn(world, "orphib", 2, 2, mating=0)
    world.apply(PlaceFood(food="apple", x=12, y=12, to=partner))
    carry(world, me, 13, 12)
    wait(world, 5.5)
    assert couples(world) == [{me, partner}]
    world.check()


def test_readiness_names_what_stands_in_the_way():
    world = yard({"breeding.reserve": 0.5, "kinds.fox.actions.mate": False})
    expected = {
        spawn(world, "orphib", 1, 1, mating=0): MatingBlocker.NOTHING,
        spawn(world, "orphib", 1, 1, mating=0, age=1): MatingBlocker.TOO_YOUNG,
        spawn(world, "orphib", 1, 1, mating=0, hunger=0.4): MatingBlocker.TOO_HUNGRY,
        spawn(world, "orphib", 1, 1): MatingBlocker.CONTENT,
        spawn(world, "fox", 1, 1, mating=0): MatingBlocker.BARREN,
    }
    engine = engine_of(world)
    assert {id: readiness(engine, engine.row_of(id)) for id in expected} == expected
    assert are_ready(engine, np.array([4, 0, 2])).tolist() == [False, True, False]


@pytest.mark.parametrize("seed", range(3))
def test_any_two_that_are_ready_in_the_garden_can_be_matched(seed):
    world = wildkin.World("garden", seed)
    world.run(minutes=3)
    for each in world.creatures().to_dicts():
        for _ in range(3):
            world.apply(PlaceFood(food="apple", x=each["x"], y=each["y"], to=each["id"]))
    wait(world, 3.2)
    engine = engine_of(world)
    ready = [id for id in world.creatures()["id"] if not readiness(engine, engine.row_of(id))]
    assert len(ready) > 8
    partner = look(world, ready[1])
    carry(world, ready[0], *spot(partner))
    wait(world, 5.4)
    assert {ready[0], ready[1]} in couples(world)
