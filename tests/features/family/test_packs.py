import math

import pytest

import wildkin
from tests.staging import happened, look, meadow, spawn, spot, wait, wait_until
from wildkin.commands import (
    Configure,
    Edit,
    Hurt,
    JoinPack,
    Move,
    PlaceActor,
    Remove,
    Steer,
    TakeControl,
)

PACKS = {"kinds.hunter.pack.enabled": True}
# Alone, a hunter would kill at one attack in five. Three would at three in seven.
BIG_GAME = PACKS | {"kinds.grazer.body.toughness": 4, "hunting.least_chance": 0.4}


def wolves(world, count, **needs):
    pack = [spawn(world, "hunter", 10, 10 + 0.5 * place, **needs) for place in range(count)]
    world.step(3)
    return pack


def packs_of(world):
    return sorted(world.creatures().filter(kind="hunter")["pack"].value_counts()["count"])


def test_those_that_meet_form_packs_as_large_as_there_is_room_for():
    world = meadow(PACKS | {"pack.members": 4})
    first, second, *_ = wolves(world, 7)
    assert packs_of(world) == [3, 4]
    assert look(world, second)["pack"] == look(world, second)["leader"] == first
    assert f"in a pack of 4, led by hunter {first}" in str(world.explain(second))


def test_a_pack_forms_again_when_its_leader_dies():
    world = meadow(PACKS)
    first, second, *_ = wolves(world, 4)
    world.apply(Remove(id=first))
    world.step(3)
    assert set(world.creatures()["pack"]) == {second}


@pytest.mark.parametrize("enabled", [True, False])
def test_a_pack_keeps_up_with_its_leader(enabled):
    world = meadow({"kinds.hunter.pack.enabled": enabled})
    first, second = wolves(world, 2)
    world.apply(TakeControl(id=first))
    world.apply(Steer(id=first, x=28, y=10, pace=0.8))
    wait(world, 14)
    assert (math.dist(spot(look(world, second)), (28, 10)) < 4.5) == enabled


@pytest.mark.parametrize(("count", "is_hunted"), [(2, False), (3, True)])
def test_prey_is_hunted_and_afraid_only_if_enough_mates_are_near(count, is_hunted):
    world = meadow(BIG_GAME)
    pack = wolves(world, count, hunger=0.2)
    deer = spawn(world, "grazer", 12.5, 10)
    world.step(2)
    assert (look(world, pack[0])["action"] == "hunt") == is_hunted
    assert (look(world, deer)["action"] == "flee") == is_hunted


def test_mates_that_are_asleep_give_no_help():
    world = meadow(BIG_GAME)
    hungry = wolves(world, 1, hunger=0.2)[0]
    wolves(world, 3, rest=0)
    spawn(world, "grazer", 16, 10)
    world.apply(Configure(overrides={"pack.loyalty": 0}))
    world.step(3)
    assert look(world, hungry)["action"] == "migrate"


def test_a_pack_shares_a_target_and_then_the_kill():
    world = meadow(PACKS | {"kinds.grazer.body.speed": 0, "actions.feast.range": 1})
    first, second, full = wolves(world, 3)
    world.apply(Move(id=second, x=10, y=13))
    near, other = spawn(world, "grazer", 14, 9), spawn(world, "grazer", 13, 17)
    world.apply(Edit(id=first, needs={"hunger": 0.3}))
    world.step(2)
    world.apply(Edit(id=second, needs={"hunger": 0.3}))
    world.step(2)
    for wolf in (second, full):
        best = world.explain(wolf).options[0]
        assert (best.target, best.terms["loyalty"]) == (near, 1)
    wait(world, 6)
    assert list(world.deaths()["id"]) == [near]
    assert {first, second} <= set(happened(world, "ate")["id"])
    assert look(world, other)


def test_a_pack_joins_in_hunting_an_actor():
    world = meadow(PACKS)
    pack = wolves(world, 3)
    world.apply(Edit(id=pack[1], needs={"hunger": 0.3}))
    world.apply(PlaceActor(name="player", x=15, y=10, role="prey"))
    wait(world, 2.8)
    assert set(happened(world, "attacked").filter(actor="player")["id"]) == set(pack)
    world.check()


def test_a_follower_in_need_leaves_a_leader_that_stands_still():
    world = meadow(PACKS | {"actions.migrate.pace": 1})
    first, second = wolves(world, 2)
    world.apply(TakeControl(id=first))
    wait(world, 5)
    assert math.dist(spot(look(world, second)), spot(look(world, first))) < 6
    world.apply(Edit(id=second, needs={"hunger": 0.1}))
    wait_until(world, lambda: math.dist(spot(look(world, second)), (10, 10)) > 9, within=15)
    assert "too much need to keep up" in str(world.explain(second))


def test_a_host_can_put_one_in_a_pack_that_has_room():
    world = meadow(PACKS | {"pack.members": 3})
    first, second = wolves(world, 2)
    far, further = spawn(world, "hunter", 30, 10), spawn(world, "hunter", 10, 30)
    world.apply(JoinPack(id=far, mate=second))
    with pytest.raises(wildkin.WildkinError, match=r"pack of 4 adults, and pack\.members is 3"):
        world.apply(JoinPack(id=further, mate=first))
    with pytest.raises(wildkin.WildkinError, match="of one kind"):
        world.apply(JoinPack(id=far, mate=spawn(world, "grazer", 1, 1)))
    world.step(2)
    assert look(world, far)["leader"] == first


@pytest.mark.parametrize(("passable", "helps"), [([], False), (["hunter"], True)])
def test_mates_give_no_help_through_a_fence_that_stops_them(passable, helps):
    world = meadow(PACKS | {"fences.rail": {"lines": [[[0, 11], [32, 11]]], "passable": passable}})
    first, _ = spawn(world, "hunter", 10, 10), spawn(world, "hunter", 10, 12)
    world.step(3)
    assert packs_of(world) == [2]
    assert ("raise its might" in str(world.explain(first))) == helps


@pytest.mark.parametrize(
    "rules",
    [{"kinds.hunter.eats.carcass": 0}, {"fences.rail": {"lines": [[[0, 10], [32, 10]]]}}],
    ids=["forbidden", "fenced off"],
)
def test_a_kill_that_a_pack_cannot_eat_does_not_keep_it_from_hunting(rules):
    near = {"kinds.grazer.body.speed": 0, "actions.feast.range": 0.1, "body.nose": 0}
    world = meadow(PACKS | near | {"kinds.hunter.eats.grazer": 1} | rules)
    first, full = spawn(world, "hunter", 10, 10.5), spawn(world, "hunter", 10, 11)
    world.apply(PlaceActor(name="player", x=1, y=1, role="ignored"))
    world.apply(Hurt(id=spawn(world, "grazer", 10, 9.5), amount=1, by="player"))
    world.step(3)
    spawn(world, "grazer", 15, 12)
    world.apply(Edit(id=first, needs={"hunger": 0.3}))
    world.step(3)
    assert [look(world, wolf)["action"] for wolf in (first, full)] == ["hunt", "hunt"]


@pytest.mark.parametrize("count", [1, 4])
def test_prey_spreads_its_blow_over_a_pack(count):
    rules = {"body": {"toughness": 1000}, "fighting": {"enabled": True, "blow": 0.4}}
    still = {"kinds.grazer": rules, "actions.flee.range": 0, "body.healing": 0}
    world = meadow(PACKS | still | {"kinds.hunter.body.toughness": 0, "hunting.least_chance": 0})
    wolves(world, count, hunger=0.2)
    spawn(world, "grazer", 11, 10)
    wait_until(world, lambda: world.creatures()["health"].min() < 1, within=5)
    assert world.creatures()["health"].min() == pytest.approx(1 - 0.4 / count, abs=0.01)
