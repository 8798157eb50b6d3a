import pytest

import wildkin
from tests.staging import couple, look, meadow, paint, place, spawn, wait, wait_until
from wildkin.commands import Edit, Move, MoveIn, PickUpThing, PlaceActor, PlaceObject, Remove

SLEEP = {"need": "rest", "alertness": 0.5, "pace": 1, "fulfils": {"rest": 0.1}}
HOMES = {
    "objects.burrow": {"offers": "shelter"},
    "kinds.grazer.actions.shelter": {"verb": "shelter", **SLEEP},
    "kinds.grazer.home.enabled": True,
}
FAST_FOX = {"kinds.hunter.body.speed": 3}


def warren(overrides=None, rabbits=1):
    world = meadow(HOMES | (overrides or {}))
    world.apply(PlaceObject(object="burrow", x=10, y=10))
    ids = [spawn(world, "grazer", 12, 10 + 0.1 * place) for place in range(rabbits)]
    world.step(2)
    return world, ids


@pytest.mark.parametrize("scorer", ["threshold", "utility"])
@pytest.mark.parametrize(("entrance", "survivors"), [(0.5, 8), (1, 7)])
def test_rabbits_run_home_and_are_safe_from_what_cannot_enter(scorer, entrance, survivors):
    world, ids = warren(FAST_FOX | {"home.entrance": entrance, "mind.scorer": scorer}, rabbits=8)
    spawn(world, "hunter", 15.5, 10, hunger=0.1)
    wait(world, 3.5)
    rabbits = world.creatures().filter(kind="grazer")
    assert (len(rabbits), rabbits["sheltered"].sum()) == (survivors, 8 * (survivors == 8))
    world.check()
    if survivors == 8:
        assert "hiding inside, safe from any hunter over size 0.5" in str(world.explain(ids[0]))


def test_a_plan_to_shelter_reads_as_english_whatever_its_action_is_called():
    den = {"objects.den": {"offers": "den"}, "actions.den": {"verb": "shelter", **SLEEP}}
    world = meadow(den | {"home.enabled": True})
    world.apply(PlaceObject(object="den", x=10, y=10))
    fox = spawn(world, "hunter", 13, 10, rest=0)
    wait_until(world, lambda: look(world, fox)["action"] == "den", within=3)
    assert "tiles to the den, then take shelter." in str(world.explain(fox))


def test_it_does_not_run_home_past_the_danger():
    world, (rabbit,) = warren()
    world.apply(PlaceActor(name="player", x=11, y=10))
    wait(world, 1)
    assert look(world, rabbit)["x"] > 13


def test_in_danger_far_from_home_it_takes_a_nearer_one():
    world, (rabbit,) = warren({"home.dash": 5})
    world.apply(PlaceObject(object="burrow", x=22, y=10))
    world.apply(Move(id=rabbit, x=24, y=10))
    wait(world, 1)
    assert look(world, rabbit)["home"] == 0
    world.apply(PlaceActor(name="player", x=26, y=10, radius=6))
    wait(world, 1.5)
    assert (look(world, rabbit)["home"], look(world, rabbit)["sheltered"]) == (1, True)


def test_one_that_is_besieged_comes_out_to_eat_before_it_starves():
    world, (rabbit,) = warren({"body.upkeep": 2, "home.wait": 2})
    world.apply(Edit(id=rabbit, needs={"hunger": 0.3}))
    world.apply(PlaceActor(name="player", x=13, y=10, radius=4))
    wait(world, 3)
    assert look(world, rabbit)["sheltered"]
    place(world, "apple", 4, 10)
    wait_until(world, lambda: len(world.events().filter(event="ate")), within=10)


@pytest.mark.parametrize(("warmth", "burned"), [(1, 1), (0.5, 2.5), (0, 4)])
def test_it_sleeps_at_home_out_of_the_cold(warmth, burned):
    cold = {"terrain.mud.cold": 1, "time.day": 1e6, "seasons.winter": {"days": 1, "cold": 2}}
    world, (rabbit,) = warren(cold | {"body.upkeep": 1, "home.warmth": warmth})
    paint(world, "mud", 8, 8, 4, 4)
    world.apply(Edit(id=rabbit, needs={"rest": 0}))
    wait_until(world, lambda: look(world, rabbit)["sheltered"], within=3)
    before = look(world, rabbit)["energy"]
    wait(world, 1)
    assert before - look(world, rabbit)["energy"] == pytest.approx(burned)
    world.check()


def test_outside_its_hours_it_goes_home_though_it_is_not_tired():
    hours = {"time.day": 1000, "activity": {"enabled": True, "peak": 0, "hours": 6}}
    world, (rabbit,) = warren(hours)
    wait(world, 2)
    assert look(world, rabbit)["sheltered"]


def test_a_home_has_only_so_much_room_and_passes_on():
    world, (first, second, third) = warren({"home.room": 2}, rabbits=3)
    assert world.creatures()["home", "owns_home"].rows() == [(0, True), (0, False), (None, False)]
    assert f"a burrow that grazer {first} owns" in str(world.explain(second))
    world.apply(Remove(id=first))
    world.step(2)
    assert world.creatures()["home", "owns_home"].rows() == [(0, True), (0, False)]
    assert look(world, third)["home"] == 0


def test_another_kind_can_move_in_only_once_the_home_is_empty():
    theirs = {key.replace("grazer", "scavenger"): value for key, value in HOMES.items()}
    world, (rabbit,) = warren(theirs)
    badger = spawn(world, "scavenger", 9, 10)
    world.step(2)
    with pytest.raises(wildkin.WildkinError, match="taken by grazer"):
        world.apply(MoveIn(id=badger, home=0))
    assert look(world, badger)["home"] is None
    world.apply(Remove(id=rabbit))
    world.step(2)
    assert look(world, badger)["owns_home"]


@pytest.mark.parametrize("ticks", [0, 2])
def test_an_owner_that_is_far_off_keeps_its_home_until_the_next_tick(ticks):
    world, _ = warren({"map.width": 96}, rabbits=0)
    owner = spawn(world, "grazer", 12, 10)
    world.apply(MoveIn(id=owner, home=0))
    world.step(ticks)
    world.apply(Move(id=owner, x=90, y=10))
    newcomer = spawn(world, "grazer", 12, 10)
    world.apply(MoveIn(id=newcomer, home=0))
    world.check()  # a save with two owners would not open
    world.step()
    assert world.creatures()["home", "owns_home"].rows() == [(None, False), (0, True)]


def test_the_young_live_in_the_home_that_a_host_gave_their_parents():
    world, _ = warren(rabbits=0)
    world.apply(PlaceObject(object="burrow", x=28, y=10))
    for parent in couple(world):
        world.apply(MoveIn(id=parent, home=1))
    wait(world, 1.5)
    assert list(world.creatures()["home"]) == [1, 1, 1]
    world.apply(PickUpThing(id=1))
    world.step(2)
    assert list(world.creatures()["home"]) == [0, 0, 0]


def test_the_homeless_dig_one_home_between_them_and_pay_for_the_work():
    dig = {"verb": "dig", "duration": 2, "effort": 5}
    world = meadow(HOMES | {"kinds.grazer.actions.dig": dig, "body.upkeep": 1})
    digger = spawn(world, "grazer", 10, 10)
    wait(world, 1)
    spawn(world, "grazer", 12, 10)
    wait(world, 3)
    assert world.objects()["x", "y"].rows() == [(10, 10)]
    assert world.creatures()["home", "owns_home"].rows() == [(0, True), (0, False)]
    assert look(world, digger)["energy"] == pytest.approx(100 - 2 * 5 - 2, abs=0.5)
    world.check()


def test_a_digger_is_explained_without_a_target():
    world = meadow(HOMES | {"kinds.grazer.actions.dig": {"verb": "dig", "duration": 2}})
    digger = spawn(world, "grazer", 10, 10)
    wait(world, 1)
    assert look(world, digger)["action"] == "dig"
    words = str(world.explain(digger))
    assert "on the spot" in words
    assert "tiles away" not in words


@pytest.mark.parametrize(
    ("overrides", "fault"),
    [
        ({"home.enabled": True}, 'one action with verb = "shelter"'),
        ({"home.enabled": True, "actions.nap": {"verb": "shelter"}}, 'with offers = "nap"'),
    ],
)
def test_a_kind_with_nowhere_to_live_is_refused(overrides, fault):
    with pytest.raises(wildkin.WildkinError, match=fault):
        meadow(overrides)
