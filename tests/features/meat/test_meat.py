"""A host's kills and bait feed hunters, and a carcass says whose it was and can be taken."""

import pytest

import wildkin
from tests.staging import happened, look, meadow, place, spawn, spot, wait, wait_until, yard
from wildkin import WildkinError
from wildkin.commands import (
    Harvest,
    Hurt,
    PickUpThing,
    PlaceActor,
    PlaceFood,
    PlaceObject,
    RemoveThing,
    Spawn,
)

WHOSE = ("creature", "kind", "killer", "killer_actor")


def shoot(world, x=20, y=16):
    """Return the ids of a deer that the player has shot, and of its carcass."""
    [deer] = world.apply(Spawn(kind="grazer", x=x, y=y))
    world.apply(PlaceActor(name="player", x=1, y=1, role="ignored"))
    world.apply(Hurt(id=deer, amount=1, by="player"))
    return deer, world.food()["id"].max()


def empty_wild():
    none = {f"kinds.{kind}.per_1000_tiles": 0 for kind in ("grazer", "scavenger", "hunter")}
    land = {"map.width": 32, "map.height": 32, "terrain.water.walkable": True}
    return wildkin.World("wild", 1, overrides=none | land | {"foods.carcass.per_1000_tiles": 0})


def test_a_starving_wolf_comes_to_a_deer_that_the_player_has_shot():
    world = empty_wild()
    deer, carcass = shoot(world)
    wolf = spawn(world, "hunter", 10, 16, age=60, hunger=0.2, thirst=1, rest=1)
    wait(world, 1)
    assert f"It has smelt grazer {deer}, which player killed." in str(world.explain(wolf))
    wait_until(world, lambda: len(happened(world, "ate")), 20)
    assert happened(world, "ate")["id", "other"].rows() == [(wolf, carcass)]
    world.check()


@pytest.mark.parametrize("kind", ["hunter", "scavenger"])
@pytest.mark.parametrize("scorer", ["threshold", "utility"])
def test_the_hungry_come_to_bait_from_beyond_their_sight_and_finish_it(kind, scorer):
    world = meadow({"mind.scorer": scorer})
    me = spawn(world, kind, 5, 16, hunger=0.1)
    world.apply(PlaceFood(food="carcass", x=20, y=16, energy=35, bait=True))
    wait(world, 1)
    assert "put down as bait" in str(world.explain(me))
    wait(world, 12)
    assert (look(world, me)["energy"], len(world.food())) == (pytest.approx(45, abs=0.01), 0)
    world.check()


@pytest.mark.parametrize(
    ("kind", "hunger", "nose", "bait"),
    [
        ("hunter", 1, 16, True),
        ("hunter", 0.1, 10, True),
        ("hunter", 0.1, 16, False),
        ("grazer", 0.1, 16, True),
    ],
)
def test_it_takes_bait_hunger_a_nose_and_a_gut_for_meat(kind, hunger, nose, bait):
    world = meadow({"genes.snout": {"range": [0, 20]}, "body.nose": "snout"})
    me = spawn(world, kind, 5, 16, {"snout": nose}, hunger=hunger)
    world.apply(PlaceFood(food="carcass", x=20, y=16, bait=bait))
    wait(world, 1)
    assert spot(look(world, me)) == (5, 16)


def test_bait_draws_a_wolf_off_its_prey_and_can_be_a_gift():
    world = meadow({"actions.feast.bias": 0})
    spawn(world, "grazer", 2, 16, {"speed": 0})
    wolf = spawn(world, "hunter", 6, 16, hunger=0.1)
    world.apply(PlaceFood(food="carcass", x=20, y=16, bait=True))
    wait(world, 9)
    assert (world.population, set(happened(world, "ate")["id"])) == (2, {wolf})
    world.apply(PlaceFood(food="carcass", x=19, y=16, bait=True, to=wolf))
    assert "It was given the carcass" in str(world.explain(wolf))


def test_a_carcass_says_whose_it_was_in_the_table_in_frames_and_after_a_save(tmp_path):
    world = meadow({"body.nose": 0})
    prey, wolf = spawn(world, "scavenger", 5, 5), spawn(world, "hunter", 5.5, 5, hunger=0.4)
    world.step(2)
    deer, _ = shoot(world)
    place(world, "carcass", 9, 9)
    world.save(tmp_path / "a.wildkin")
    world = wildkin.load(tmp_path / "a.wildkin")
    assert world.food()[WHOSE].rows() == [
        (prey, "scavenger", wolf, None),
        (deer, "grazer", None, "player"),
        (None, None, None, None),
    ]
    things = world.advance(0).things
    assert list(zip(*(getattr(things, name) for name in WHOSE), strict=True)) == [
        (prey, "scavenger", wolf, ""),
        (deer, "grazer", -1, "player"),
        (-1, "", -1, ""),
    ]
    assert things.fresh[1] == 140


def test_a_harvest_takes_fresh_meat_first_says_what_it_took_and_books_it():
    world = meadow()
    deer, carcass = shoot(world)
    assert world.apply(Harvest(id=carcass, energy=120)).taken == ("carcass", 120, deer, "grazer")
    assert world.food()["energy", "fresh"].rows() == [(80, 20)]
    assert world.apply(Harvest(id=carcass, energy=120)).taken.energy == 80
    assert (len(world.food()), world.ledger()["exported"]) == (0, 200)
    world.check()
    with pytest.raises(WildkinError, match="is gone"):
        world.apply(Harvest(id=carcass, energy=1))


def test_a_carcass_can_be_removed_from_under_a_wolfs_nose():
    world = meadow()
    deer, carcass = shoot(world)
    wolf = spawn(world, "hunter", 17, 16, hunger=0.1)
    world.step(3)
    assert look(world, wolf)["action"] == "feast"
    before, taken = world.ledger()["exported"], world.apply(RemoveThing(id=carcass)).taken
    assert (taken.kind, taken.creature) == ("grazer", deer)
    assert [taken.energy, world.ledger()["exported"] - before] == pytest.approx([200] * 2, abs=0.01)
    assert look(world, wolf)["action"] == "idle"
    world.check()


def test_an_object_or_a_held_thing_can_be_removed_but_only_food_is_harvested():
    world = yard()
    world.apply(PlaceObject(object="bed", x=12, y=12))
    apple, bed = place(world, "apple", 3, 3), world.objects()["id"].max()
    spawn(world, "orphib", 12, 12, rest=0)
    world.step(5)
    with pytest.raises(WildkinError, match="not food"):
        world.apply(Harvest(id=bed, energy=1))
    with pytest.raises(WildkinError, match="only for meat"):
        world.apply(PlaceFood(food="apple", x=1, y=1, bait=True))
    world.apply(PickUpThing(id=apple))
    assert world.apply(RemoveThing(id=bed)).taken == ("bed", 0, None, None)
    assert world.apply(RemoveThing(id=apple)).taken.thing == "apple"
    assert {apple, bed}.isdisjoint([*world.food()["id"], *world.objects()["id"]])
    world.step()
    world.check()
