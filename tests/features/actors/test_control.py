"""A host hurts and feeds creatures, and takes control of them."""

import math

import pytest

from tests.staging import (
    court,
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
from wildkin import WildkinError
from wildkin.commands import (
    Configure,
    Drop,
    Edit,
    Feed,
    GiveBack,
    Hurt,
    Move,
    PickUp,
    PlaceActor,
    PlaceFood,
    Remove,
    Steer,
    TakeControl,
)

BOTH_MINDS = pytest.mark.parametrize(("stage", "kind"), [(meadow, "grazer"), (yard, "orphib")])


def controlled(world, kind="grazer", x=10, y=10, **needs):
    me = spawn(world, kind, x, y, **needs)
    world.apply(TakeControl(id=me))
    return me


def lay_egg(world):
    court(world)
    wait_until(world, lambda: world.population == 3, 10)
    return world.creatures()["id"].max()


def test_health_heals_at_its_rate_and_a_new_rate_counts_from_now():
    world = meadow({"body.healing": 0.1})
    me = spawn(world, "grazer", 10, 10)
    world.apply(Hurt(id=me, amount=0.6))
    wait(world, 2)
    assert look(world, me)["health"] == pytest.approx(0.6)
    world.apply(Configure(overrides={"body.healing": 0.2}))
    wait(world, 1)
    assert look(world, me)["health"] == pytest.approx(0.8)
    wait(world, 3)
    assert look(world, me)["health"] == 1


@pytest.mark.parametrize("blows", [1, 3, 10])
def test_blows_that_sum_to_one_kill_and_leave_a_carcass(blows):
    world = meadow()
    me = spawn(world, "grazer", 10, 10)
    world.apply(PlaceActor(name="player", x=1, y=1))
    for _ in range(blows):
        assert world.population == 1
        world.apply(Hurt(id=me, amount=1 / blows, by="player"))
    assert world.deaths().select("id", "cause").rows() == [(me, "wounds")]
    assert happened(world, "died")["actor"].to_list() == ["player"]
    assert world.food().select("food", "x", "y", "energy").rows() == [("carcass", 10, 10, 200)]
    world.check()


def test_an_egg_can_be_broken():
    world = yard()
    egg = lay_egg(world)
    world.apply(Hurt(id=egg, amount=1))
    wait(world, 11)
    assert egg not in happened(world, "hatched")["id"]
    world.check()


def test_a_blow_wakes_a_sleeper():
    world = meadow()
    me = spawn(world, "grazer", 10, 10, rest=0)
    world.step(2)
    assert look(world, me)["action"] == "sleep"
    world.apply(Hurt(id=me, amount=0.1))
    assert "sleep" not in {row["action"] for row in follow(world, me, 2)}


@BOTH_MINDS
def test_it_flees_for_a_while_from_what_hurt_it_however_far_off_or_friendly(stage, kind):
    world = stage({"mind.fright": 2})
    me = spawn(world, kind, 16, 10)
    world.apply(PlaceActor(name="archer", x=1, y=10, role="company", radius=1))
    world.step(3)
    world.apply(Hurt(id=me, amount=0.1, by="archer"))
    world.step()
    assert world.explain(me).plan == ["flee from archer"]
    wait(world, 4)
    assert spot(look(world, me)) == pytest.approx((20, 10), abs=0.01)


def test_feeding_fills_the_stores_and_books_only_what_fits():
    world = meadow()
    me = spawn(world, "grazer", 10, 10, hunger=0.2)
    imported = world.ledger()["imported"]
    for hunger in (0.7, 1):
        world.apply(Feed(id=me, energy=50))
        assert look(world, me)["need_hunger"] == pytest.approx(hunger)
    assert world.ledger()["imported"] - imported == pytest.approx(80)
    world.check()


@BOTH_MINDS
def test_a_controlled_creature_chooses_nothing_until_it_is_given_back(stage, kind):
    world = stage({"body.upkeep": 1})
    me = controlled(world, kind, hunger=0.3)
    place(world, "apple", 11, 10)
    world.apply(PlaceFood(food="apple", x=10, y=10, to=me))
    world.apply(PlaceActor(name="player", x=9, y=10))
    rows = follow(world, me, 3)
    assert {(spot(row), row["action"], row["controlled"]) for row in rows} == {
        ((10, 10), "idle", True)
    }
    assert rows[-1]["energy"] < 28
    assert "under control" in str(world.explain(me))
    world.apply(GiveBack(id=me))
    world.step()
    assert look(world, me)["action"] == "flee"


@BOTH_MINDS
def test_it_walks_where_it_is_steered_at_its_pace_and_stops(stage, kind):
    world = stage()
    me = controlled(world, kind)
    world.apply(Steer(id=me, x=16, y=10, pace=1.5))
    wait(world, 1)
    assert spot(look(world, me)) == pytest.approx((13, 10))
    assert world.explain(me).plan == ["go 3.0 tiles to where it is steered"]
    wait(world, 2)
    assert (spot(look(world, me)), world.explain(me).plan) == ((16, 10), ["stand"])


def test_it_is_steered_out_of_a_bay_and_round_the_water():
    world = meadow({"mind.detour": 1, "mind.interval": 2})
    for x, y, width, height in ((14, 3, 2, 26), (6, 3, 8, 2), (6, 27, 8, 2)):
        paint(world, "water", x, y, width, height)
    me = controlled(world, x=12, y=16)
    world.apply(Steer(id=me, x=20, y=16))
    path, ground = [spot(row) for row in follow(world, me, 25)], world.terrain()
    assert path[-1] == (20, 16)
    assert {ground[int(y), int(x)] for x, y in path} == {"grass"}


def test_with_no_way_there_it_stops_at_the_shore():
    world = meadow()
    paint(world, "water", 14, 0, 18, 32)
    me = controlled(world)
    world.apply(Steer(id=me, x=25, y=10))
    wait(world, 4)
    assert 13.7 < look(world, me)["x"] < 14
    assert world.explain(me).plan == ["stand"]


def test_in_a_flood_it_swims_ashore_and_carries_on():
    world = meadow()
    me = controlled(world)
    world.apply(Steer(id=me, x=20, y=10))
    paint(world, "water", 8, 8, 5, 5)
    wait(world, 12)
    assert spot(look(world, me)) == (20, 10)


def test_a_controlled_creature_can_be_hunted():
    world = meadow()
    me = controlled(world)
    spawn(world, "hunter", 14, 10, hunger=0.2)
    wait(world, 3)
    assert world.deaths().select("id", "cause").rows() == [(me, "hunted")]


@pytest.mark.parametrize("taken", [0, 1])
def test_taking_control_ends_a_mating_and_none_begins(taken):
    world = yard()
    pair = court(world)
    wait(world, 2)
    assert {look(world, each)["action"] for each in pair} == {"mate"}
    world.apply(TakeControl(id=pair[taken]))
    world.apply(PickUp(id=pair[0]))
    world.apply(Drop(id=pair[0], x=12, y=12))
    world.check()
    wait(world, 10)
    assert world.population == 2
    world.check()


def test_the_hand_stops_it_but_it_stays_controlled():
    world = meadow()
    me = controlled(world)
    for commands in (
        [Move(id=me, x=5, y=5)],
        [PickUp(id=me), Edit(id=me, genes={"size": 2}), Drop(id=me, x=5, y=5)],
    ):
        world.apply(Steer(id=me, x=20, y=20))
        for command in commands:
            world.apply(command)
            world.step(3)
            world.check()
        assert math.dist(spot(look(world, me)), (5, 5)) == 0
        assert look(world, me)["controlled"]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (Hurt(id=99, amount=1), "No creature has had the id 99"),
        (Feed(id=99, energy=1), "No creature has had the id 99"),
        (Hurt(id=0, amount=1, by="ghost"), "no actor named 'ghost'"),
        (TakeControl(id=0), "already controlled"),
        (TakeControl(id=2), "is an egg"),
        (Steer(id=0, x=-1, y=1), "off the map"),
        (Steer(id=1, x=1, y=1), "not controlled"),
        (GiveBack(id=1), "not controlled"),
        (Steer(id=3, x=1, y=1), "is held"),
        (GiveBack(id=4), "is dead"),
    ],
)
def test_a_mistake_is_refused_and_changes_nothing(command, words):
    world = yard()
    lay_egg(world)
    world.apply(TakeControl(id=0))
    world.apply(PickUp(id=controlled(world, "orphib")))
    world.apply(Remove(id=controlled(world, "orphib")))
    before = world.digest(), world.commands()
    with pytest.raises(WildkinError, match=words):
        world.apply(command)
    assert (world.digest(), world.commands()) == before
