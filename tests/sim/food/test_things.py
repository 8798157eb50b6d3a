import pytest

import wildkin
from tests.staging import by_id, happened, look, paint, place, spawn, spot, wait, wait_until, yard
from wildkin.commands import DropThing, PickUp, PickUpThing, PlaceFood, PlaceObject

THRESHOLD = {"mind": {"scorer": "threshold", "best_of": 1}}
BOTH_MINDS = pytest.mark.parametrize("mind", [{}, THRESHOLD], ids=["utility", "threshold"])


def thing(world, name):
    return world.objects().filter(object=name).row(0, named=True)


def give(world, creature, food="apple", energy=None):
    x, y = spot(look(world, creature))
    world.apply(PlaceFood(food=food, x=x, y=y, energy=energy, to=creature))


def hand_over(world, name, creature):
    x, y = spot(look(world, creature))
    world.apply(PickUpThing(id=thing(world, name)["id"]))
    world.apply(DropThing(id=thing(world, name)["id"], x=x, y=y, to=creature))


@BOTH_MINDS
def test_food_in_the_hand_is_neither_eaten_nor_rots_until_it_is_put_down(mind):
    world = yard(mind | {"foods.apple.lasts": 20})
    me, apple = spawn(world, "orphib", 12, 12, hunger=0), place(world, "apple", 12.5, 12)
    wait(world, 1)
    assert look(world, me)["action"] == "eat"
    world.apply(PickUpThing(id=apple))
    lifted = by_id(world.food())[apple]
    wait(world, 30)
    assert by_id(world.food())[apple] == lifted
    assert (lifted["held"], look(world, me)["action"] == "eat") == (True, False)
    world.apply(DropThing(id=apple, x=13, y=12))
    wait(world, 4)
    assert happened(world, "ate")["other"].to_list() == [apple]
    world.check()


def test_lifting_a_bed_wakes_its_sleeper_and_leaves_it_free():
    world = yard()
    me = spawn(world, "orphib", *spot(thing(world, "bed")), rest=0)
    wait(world, 2)
    assert thing(world, "bed")["user"] == me
    world.apply(PickUpThing(id=thing(world, "bed")["id"]))
    wait(world, 12)
    assert (thing(world, "bed")["user"], thing(world, "bed")["held"]) == (None, True)
    assert look(world, me)["need_rest"] == 0


@BOTH_MINDS
def test_a_gift_goes_to_its_taker_though_a_hungrier_one_stands_on_it(mind):
    world = yard(mind)
    taker = spawn(world, "orphib", 4, 12, hunger=0.8)
    spawn(world, "orphib", 12, 12, hunger=0)
    world.apply(PlaceFood(food="apple", x=12, y=12, energy=10, to=taker))
    wait(world, 1)
    assert world.explain(taker).note == "It was given the apple."
    wait(world, 8)
    assert happened(world, "ate")["id"].to_list() == [taker]
    world.check()


def test_a_gift_is_anyones_once_its_taker_is_carried_off():
    world = yard()
    taker, other = spawn(world, "orphib", 2, 2, hunger=0), spawn(world, "orphib", 12, 12, hunger=0)
    world.apply(PlaceFood(food="apple", x=12, y=12, to=taker))
    world.apply(PickUp(id=taker))
    wait(world, 4)
    assert happened(world, "ate")["id"].to_list() == [other]


def test_a_gift_wakes_a_sleeper():
    world = yard()
    me = spawn(world, "orphib", *spot(thing(world, "bed")), rest=0, hunger=0.25)
    wait(world, 2)
    assert look(world, me)["action"] == "sleep"
    give(world, me)
    wait(world, 3.3)
    assert look(world, me)["need_hunger"] == pytest.approx(0.75, abs=1e-4)


@BOTH_MINDS
def test_a_large_gift_is_eaten_until_the_taker_is_full_and_no_longer(mind):
    world = yard(mind)
    me = spawn(world, "orphib", 12, 12, hunger=0)
    give(world, me, energy=400)
    wait(world, 20)
    assert (look(world, me)["energy"], world.food()["energy"][0]) == pytest.approx((100, 300), 1e-3)


def test_a_quick_hand_wastes_no_gift():
    world = yard()
    me = spawn(world, "orphib", 12, 12, hunger=0)
    for _ in range(3):
        give(world, me, energy=20)
    world.apply(PickUp(id=me))
    assert (look(world, me)["need_hunger"], len(world.food())) == (pytest.approx(0.6), 0)
    world.check()


@BOTH_MINDS
def test_a_toy_is_played_with_once_even_by_one_that_is_not_bored(mind):
    world = yard(mind)
    me = spawn(world, "orphib", 12, 12, fun=0.95)
    hand_over(world, "ball", me)
    wait(world, 1)
    assert thing(world, "ball")["user"] == me
    wait(world, 5)
    assert (look(world, me)["need_fun"], look(world, me)["action"]) == (1, "wander")


@pytest.mark.parametrize(
    ("taker", "food", "reason"),
    [
        ({"hunger": 0.95}, "apple", "it is full"),
        ({"genes": {"taste": 0}}, "berry", "it can't stomach that"),
        ({"kind": "fox"}, "apple", "it can't stomach that"),
        ({}, "carcass", "it has no use for that"),
    ],
)
def test_one_that_declines_a_gift_says_why_and_keeps_its_plan(taker, food, reason):
    world = yard()
    me = spawn(world, **{"kind": "orphib", "x": 12, "y": 12, "hunger": 0.85, "fun": 0} | taker)
    world.step()
    give(world, me, food)
    assert world.explain(me).note == f"It was offered the {food}, and declined: {reason}."
    assert look(world, me)["action"] == "play"


def test_a_thing_dropped_in_the_water_lands_on_the_nearest_shore():
    world = yard()
    paint(world, "water", 0, 0, 10, 24)
    apple = place(world, "apple", 20, 20)
    world.apply(PickUpThing(id=apple))
    world.apply(DropThing(id=apple, x=2.5, y=5.5))
    assert spot(by_id(world.food())[apple]) == (10.5, 5.5)


def test_a_command_that_cannot_be_obeyed_changes_nothing():
    world = yard()
    me = spawn(world, "orphib", 12, 12, hunger=0)
    give(world, me, energy=10)
    eaten = world.food()["id"][0]
    give(world, me, energy=10)
    held, free = place(world, "apple", 1, 1), place(world, "apple", 2, 2)
    world.apply(PickUpThing(id=held))
    before = world.digest()
    for command, words in (
        (PickUpThing(id=held), "already held"),
        (PickUpThing(id=eaten), "is gone"),
        (PickUpThing(id=99), "No thing"),
        (DropThing(id=free, x=1, y=1, to=me), "not held"),
        (DropThing(id=held, x=24, y=1, to=me), "off the map"),
        (DropThing(id=held, x=1, y=1, to=9), "No creature"),
        (PlaceFood(food="apple", x=1, y=1, to=9), "No creature"),
        (PlaceFood(food="ball", x=1, y=1, to=me), "not a food"),
    ):
        with pytest.raises(wildkin.WildkinError, match=words):
            world.apply(command)
    assert world.digest() == before


def fires(world):
    return world.objects().filter(object="fire")


def test_a_placed_object_is_used_until_it_is_picked_up():
    world = yard({"objects.fire": {"offers": "sleep"}, "objects.bed.count": 0})
    world.apply(PlaceObject(object="fire", x=9, y=5))
    ((fire, x, y),) = fires(world)["id", "x", "y"].rows()
    assert (x, y) == (9, 5)
    me = spawn(world, "orphib", 5, 5, rest=0)
    wait_until(world, lambda: fires(world)["user"][0] == me, within=20)
    world.apply(PickUpThing(id=fire))
    world.step()
    assert look(world, me)["action"] != "sleep"
    world.check()


def test_an_object_washes_ashore_and_a_bad_one_is_refused():
    world = yard({"objects.fire": {"offers": "sleep"}})
    paint(world, "water", 4, 4, 2, 2)
    before = world.digest()
    for name, x, message in [("fir", 1, "Did you mean fire"), ("fire", -1, "off the map")]:
        with pytest.raises(wildkin.WildkinError, match=message):
            world.apply(PlaceObject(object=name, x=x, y=1))
    assert world.digest() == before
    world.apply(PlaceObject(object="fire", x=4.5, y=4.5))
    ((x, y),) = fires(world)["x", "y"].rows()
    assert world.terrain()[int(y), int(x)] != "water"
