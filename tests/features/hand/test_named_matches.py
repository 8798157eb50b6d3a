"""A drop that names its partner makes that match or none."""

import pytest

import wildkin
from tests.features.hand.test_hand import ALOOF, couples
from tests.staging import engine_of, look, meadow, paint, spawn, spot, wait, yard
from wildkin.commands import Block, Drop, PickUp, PlaceFood, TakeControl
from wildkin.server.views.applied import applied
from wildkin.world import simulation_of


def carry(world, creature, x=12, y=12, **whom):
    """What the player is told."""
    world.apply(PickUp(id=creature))
    command = Drop(id=creature, x=x, y=y, **whom)
    return applied(simulation_of(world), command, world.apply(command))


@pytest.mark.parametrize("x", [13, 20], ids=["beside it", "that has moved off"])
def test_the_named_one_is_the_partner_though_another_is_nearer(x):
    world = yard(ALOOF)
    spawn(world, "orphib", 12.1, 12)
    partner, me = spawn(world, "orphib", x, 12), spawn(world, "orphib", 2, 2, mating=0)
    assert carry(world, me, to=partner).accepted
    wait(world, 5.5)
    assert couples(world) == [{me, partner}]
    world.check()


def test_a_wall_does_not_come_between_a_named_pair():
    world = yard(ALOOF)
    world.apply(Block(x=13, y=0, width=1, height=24))
    partner, me = spawn(world, "orphib", 14.1, 12), spawn(world, "orphib", 2, 2, mating=0)
    carry(world, me, to=partner)
    wait(world, 5.5)
    assert couples(world) == [{me, partner}]


@pytest.mark.parametrize(
    ("mine", "theirs", "reason"),
    [
        ({}, {"hunger": 0.2}, "orphib 1 is too hungry"),
        ({"hunger": 0.2}, {}, "orphib 2 is too hungry"),
        ({}, {"age": 1}, "orphib 1 is too young"),
        ({"mating": 1}, {}, "orphib 2 has no need to mate"),
        ({}, {"genes": {"coat": 1}}, "orphib 1 is too unlike it"),
        ({}, {"kind": "fox"}, "fox 1 is of another kind"),
        ({}, {"y": 20.5}, "orphib 1 is in the water"),
    ],
)
def test_if_either_is_unfit_the_player_is_fear_given_which_and_no_bystander_is_matched(
    mine, theirs, reason
):
    world = yard(ALOOF | {"breeding.reserve": 0.5, "breeding.compatibility": 0.75})
    paint(world, "water", 13, 20)
    spawn(world, "orphib", 12.5, 12)
    partner = spawn(world, **{"kind": "orphib", "x": 13, "y": 12} | theirs)
    me = spawn(world, "orphib", 2, 2, **{"mating": 0} | mine)
    told = carry(world, me, to=partner)
    assert (told.accepted, told.note) == (False, f"It was put down, and made no match: {reason}.")
    assert (spot(look(world, me)), look(world, me)["action"]) == ((12, 12), "idle")


@pytest.mark.parametrize(
    ("command", "reason"), [(PickUp, "is being held"), (TakeControl, "is under control")]
)
def test_one_that_another_hand_has_is_no_partner(command, reason):
    world = yard(ALOOF)
    partner, me = spawn(world, "orphib", 13, 12), spawn(world, "orphib", 2, 2, mating=0)
    world.apply(command(id=partner))
    assert reason in carry(world, me, to=partner).note


def test_no_match_is_promised_in_a_world_with_no_room_for_the_child():
    world = yard(ALOOF | {"limits.population": 2})
    partner, me = spawn(world, "orphib", 13, 12), spawn(world, "orphib", 2, 2, mating=0)
    assert "the world is full" in carry(world, me, to=partner).note


def test_one_that_is_put_down_alone_makes_no_match():
    world = yard(ALOOF)
    spawn(world, "orphib", 12.5, 12)
    me = spawn(world, "orphib", 2, 2, mating=0)
    assert carry(world, me, alone=True).accepted is None
    wait(world, 5.5)
    assert couples(world) == []


def test_a_quicker_suitor_does_not_take_the_partner_where_mates_take_no_hold():
    world = meadow({"actions.mate.duration": 2})
    partner = spawn(world, "grazer", 10, 10, mating=0)
    me = spawn(world, "grazer", 2, 2, mating=0)
    carry(world, me, 10.5, 10, to=partner)
    rival = spawn(world, "grazer", 9.6, 10, mating=0)
    world.step(3)
    assert look(world, rival)["action"] == "mate"
    engine = engine_of(world)
    engine.state.creatures[engine.row_of(rival)].progress = 1.5
    wait(world, 2)
    assert couples(world) == [{me, partner}]
    world.check()


def test_a_gift_does_not_part_a_named_pair():
    world = yard(ALOOF)
    partner = spawn(world, "orphib", 13, 12, hunger=0.5)
    me = spawn(world, "orphib", 2, 2, mating=0, hunger=0.5)
    carry(world, me, to=partner)
    for dancer in (me, partner):
        gift = PlaceFood(food="apple", x=13, y=12, to=dancer)
        told = applied(simulation_of(world), gift, world.apply(gift))
        assert (told.accepted, "busy with its mate" in told.note) == (False, True)
    wait(world, 5.5)
    assert couples(world) == [{me, partner}]


def test_a_drop_that_names_no_possible_partner_changes_nothing():
    world = yard()
    me = spawn(world, "orphib", 2, 2)
    world.apply(PickUp(id=me))
    before = world.digest()
    for whom, words in (
        ({"to": 9}, "No creature"),
        ({"to": me}, "itself"),
        ({"to": 9, "alone": True}, "Leave one out"),
    ):
        with pytest.raises(wildkin.WildkinError, match=words):
            world.apply(Drop(id=me, x=5, y=5, **whom))
    assert world.digest() == before
