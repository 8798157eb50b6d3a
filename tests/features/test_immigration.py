"""Immigration: who arrives, when and where, and how it is booked."""

import math

import pytest

import wildkin
from tests.staging import happened, meadow, paint, spawn, wait
from wildkin.commands import Block, Configure, PlaceActor, RemoveActor
from wildkin.lab.runs.summary import summarise
from wildkin.world import simulation_of


def open_to_hunters(bounds=(5, 9), overrides=None, **immigration):
    rules = {"numbers": {"range": bounds}, "immigration": {"enabled": True, "interval": 1}}
    rules["immigration"] |= immigration
    return meadow({"kinds.hunter": rules} | (overrides or {}))


def landings(world):
    return happened(world, "immigrated")["x", "y"].rows()


def test_none_arrive_unless_it_is_turned_on():
    world = meadow({"kinds.hunter.numbers.range": [5, 9]})
    wait(world, 3)
    assert world.population == 0


def test_groups_arrive_an_interval_apart_until_the_range_is_reached():
    world = open_to_hunters(interval=2)
    wait(world, 9)
    assert happened(world, "immigrated")["time"].to_list() == [0.2, 0.2, 2.2, 2.2, 4.2, 4.2]
    assert set(world.creatures()["kind", "stage", "generation"].rows()) == {("hunter", "adult", 0)}
    assert all(min(x, y, 32 - x, 32 - y) < 1 for x, y in landings(world))


@pytest.mark.parametrize(("limit", "arrived"), [(1000, 9), (4, 4)])
def test_a_group_is_cut_to_fit(limit, arrived):
    world = open_to_hunters(overrides={"limits.population": limit}, group=100)
    wait(world, 3)
    assert world.population == arrived
    world.check()


def test_every_arrival_is_booked_and_saved(tmp_path):
    world = open_to_hunters((3, 9), {"kinds.hunter.genes.speed.start": [3, 3.5]})
    native = spawn(world, "hunter", 16, 16, {"speed": 1})
    wait(world, 2)
    world.save(tmp_path / "a.wildkin")
    world = wildkin.load(tmp_path / "a.wildkin")
    world.check()
    came = world.creatures().filter("immigrant")
    assert came["id"].to_list() == happened(world, "immigrated")["id"].to_list() == [1, 2]
    assert came["gene_speed"].is_between(3, 3.5).all()
    assert world.ledger()["imported"] == 3 * 200
    assert world.history()["immigrants"].to_list() == [0, 2, 2]
    assert simulation_of(world).journal.logs["genomes"].columns[0]["id"].tolist() == [0, 1, 2]
    assert ["immigrant" in str(world.explain(it)) for it in (native, 1)] == [False, True]
    world.apply(Configure(overrides={"kinds.hunter.immigration.enabled": False}))
    assert summarise(simulation_of(world)).facts()["Immigrants"] == "2 (hunter 2)"


def test_on_an_island_they_land_on_its_shore_and_not_on_a_rock():
    world = open_to_hunters((8, 8), group=1)
    paint(world, "water", 0, 0, 32, 32)
    paint(world, "grass", 9, 9, 14, 14)
    paint(world, "grass", 1, 1)
    wait(world, 8)
    assert len(set(landings(world))) > 4
    assert {max(abs(x - 16), abs(y - 16)) for x, y in landings(world)} == {6.5}


def test_they_land_only_where_they_can_walk_to_a_drink():
    sea = {"colour": "#224488", "share": 0, "depth": 3, "walkable": False, "salt": True}
    world = open_to_hunters((4, 4), {"terrain.sea": sea}, group=1)
    paint(world, "sea", 6, 0, 3, 32)
    paint(world, "water", 3, 15)
    wait(world, 6)
    assert len(landings(world)) == 4
    assert all(x < 6 for x, _ in landings(world))


def test_they_are_willing_to_mate_as_they_arrive_as_founders_are():
    world = open_to_hunters(overrides={"breeding.consent": False})
    while not world.population:
        world.step()
    assert simulation_of(world).engine.state.creatures["willing"][:2].all()


def test_fish_arrive_in_the_water():
    world = open_to_hunters()
    paint(world, "water", 12, 12, 6, 6)
    world.apply(Configure(overrides={"kinds.hunter.moving.way": "swim"}))
    wait(world, 2)
    assert len(landings(world)) == 4
    assert all(12 <= x < 18 and 12 <= y < 18 for x, y in landings(world))


def test_a_wall_round_the_map_does_not_keep_them_out():
    world = open_to_hunters()
    for x, y, width, height in ((0, 0, 32, 1), (0, 31, 32, 1), (0, 0, 1, 32), (31, 0, 1, 32)):
        world.apply(Block(x=x, y=y, width=width, height=height))
    wait(world, 1)
    assert {min(x, y, 32 - x, 32 - y) for x, y in landings(world)} == {1.5}


def test_none_arrives_in_sight_of_an_actor():
    world = open_to_hunters((9, 9), group=1, unseen=25)
    world.apply(PlaceActor(name="player", x=16, y=16))
    wait(world, 2)
    assert not landings(world)
    world.apply(PlaceActor(name="player", x=16, y=2))
    wait(world, 5)
    assert landings(world)
    assert all(math.dist(it, (16, 2)) >= 25 for it in landings(world))
    world.apply(PlaceActor(name="player", x=16, y=16))
    world.apply(RemoveActor(name="player"))
    before = world.population
    wait(world, 1)
    assert world.population == before + 1


def test_it_needs_a_range():
    with pytest.raises(wildkin.WildkinError, match=r"Give hunter a numbers\.range"):
        meadow({"kinds.hunter.immigration.enabled": True})
