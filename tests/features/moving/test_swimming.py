import numpy as np
import pytest

import wildkin
from tests.features.moving.stage import RESTLESS, ground, shore
from tests.staging import couple, happened, look, paint, place, spawn, spot, wait, wait_until
from wildkin.commands import Block, Move, PlaceSpawner

LAKES = {
    "terrain.lake.share": 0.2,
    "terrain.shallows": {"share": 1, "around": "lake", "width": 1},
}


def pond(overrides=None):
    """Land to the west of 10, shallows as far as 13, and then deep water."""
    world = shore(overrides)
    paint(world, "shallows", 10, 0, 3, 32)
    paint(world, "lake", 13, 0, 19, 32)
    return world


def test_shallows_lie_just_round_the_lakes():
    terrain = shore(LAKES).terrain()
    lake = np.pad(terrain == "lake", 1)
    beside = lake[:-2, 1:-1] | lake[2:, 1:-1] | lake[1:-1, :-2] | lake[1:-1, 2:]
    assert (terrain == "lake").mean() == pytest.approx(0.2, abs=0.01)
    assert ((terrain == "shallows") == (beside & (terrain != "lake"))).all()


def test_ribbons_have_far_more_bank_than_patches_of_the_same_area():
    def banks(shape):
        lake = shore({"terrain.lake": {"share": 0.2, "shape": shape}}).terrain() == "lake"
        return (lake[1:] != lake[:-1]).sum() + (lake[:, 1:] != lake[:, :-1]).sum()

    assert banks("ribbons") > 1.5 * banks("patches")


@pytest.mark.parametrize("tick", [0.1, 1])
def test_fish_are_founded_in_fresh_water_and_stay_there(tick):
    rules = {"kinds.fish.count": 10, "kinds.grazer.count": 5, "map.sea_level": 0.2}
    world = shore(LAKES | RESTLESS | rules | {"time.tick": tick})
    start = world.creatures()
    for _ in range(20):
        creatures = world.creatures()
        assert ground(world, creatures.filter(kind="fish")) <= {"lake", "shallows"}
        assert ground(world, creatures.filter(kind="grazer")) == {"grass"}
        world.step()
    assert (world.creatures()["x"] != start["x"]).all()
    world.check()


def test_plants_and_spawners_keep_to_the_terrain_of_their_food():
    plants = {"plants.orchard": {"food": "apple"}, "plants.weed": {"food": "weed"}}
    reeds = {"spawners.reed": {"food": "weed", "count": 5, "interval": 0.1}}
    world = shore(LAKES | plants | reeds | {"foods.weed": {"per_1000_tiles": 10, "lasts": 9}})
    world.step(5)
    assert len(world.food()) > 20
    assert ground(world, world.food()) == {"lake", "shallows"}
    y, x = np.argwhere(world.terrain() == "grass")[0].tolist()
    with pytest.raises(wildkin.WildkinError, match="reed needs lake or shallows"):
        world.apply(PlaceSpawner(spawner="reed", x=x, y=y))


def test_a_fish_grazes_water_plants_and_a_walker_can_not():
    rules = {"plants.weed": {"food": "weed"}, "actions.graze.verb": "graze"}
    hungry = {"count": 3, "levels": [0.2, 0.2]}
    world = shore(
        LAKES
        | rules
        | {
            "kinds.fish": hungry,
            "kinds.grazer": hungry,
            "actions.drink": False,
            "actions.sleep": False,
        }
    )
    wait(world, 2)
    assert set(happened(world, "ate")["id"]) == set(world.creatures().filter(kind="fish")["id"])


def test_a_fish_passes_over_food_on_land_for_food_that_is_further_off_in_water():
    world = pond()
    place(world, "apple", 8, 5)
    weed, fish = place(world, "weed", 16, 5), spawn(world, "fish", 10.5, 5, hunger=0.2)
    wait(world, 4)
    assert happened(world, "ate")["other"].to_list() == [weed]
    assert look(world, fish)["altitude"] == -1
    assert "water 2 tiles deep" in str(world.explain(fish))


def test_fish_breed_in_the_water():
    world = pond()
    for x in (20, 22):
        spawn(world, "fish", x, 5, mating=0)
    wait_until(world, lambda: len(world.creatures()) == 3, 4)
    assert ground(world, world.creatures()) == {"lake"}


def test_a_fish_is_spawned_in_the_nearest_water_or_refused():
    world = pond()
    assert spot(look(world, spawn(world, "fish", 2.5, 5.5))) == (10.5, 5.5)
    with pytest.raises(wildkin.WildkinError, match=r"kinds\.fish swims, and no water"):
        spawn(shore(), "fish", 2, 5)


def test_a_stranded_fish_flops_back_and_a_wall_puts_it_out_into_water():
    world = pond()
    fish = spawn(world, "fish", 20, 5)
    world.apply(Move(id=fish, x=9.6, y=5.5))
    assert "make for water" in str(world.explain(fish))
    wait(world, 1.5)
    assert ground(world, world.creatures()) == {"shallows"}
    world.apply(Block(x=10, y=0, width=2, height=32))
    assert int(look(world, fish)["x"]) == 12


def test_salt_water_is_passed_by_for_any_that_is_fresh():
    world = shore({"terrain.water.salt": True})
    paint(world, "water", 0, 0, 4, 32)
    paint(world, "shallows", 9, 0, 1, 32)
    grazer = spawn(world, "grazer", 4.5, 5, thirst=0.3)
    wait_until(world, lambda: look(world, grazer)["need_thirst"] > 0.4, 5)
    assert int(look(world, grazer)["x"]) == 8


@pytest.mark.parametrize("tick", [0.1, 1])
@pytest.mark.parametrize(
    ("hunter", "x", "is_taken"),
    [("bear", 12.5, True), ("bear", 13.2, False), ("hunter", 10.6, True), ("hunter", 11, False)],
)
def test_fish_are_taken_by_wading_or_from_the_bank_but_not_in_deep_water(hunter, x, is_taken, tick):
    world = pond({"time.tick": tick, "actions.feast.reach": 0.2})
    spawn(world, "fish", x, 7.3)
    hunter = spawn(world, hunter, 7, 5, hunger=0.2)
    wait(world, 8)
    assert len(world.deaths()) == is_taken
    assert (look(world, hunter)["need_hunger"] > 0.25) == is_taken
    assert (spot(look(world, hunter)) == (7, 5)) != is_taken  # it wasted no chase


def test_a_kinds_own_speed_in_a_terrain_can_be_a_gene():
    world = shore(
        {"kinds.grazer.moving.speeds.mud": "wading", "genes.wading": {"range": [0.05, 1]}}
    )
    paint(world, "mud", 0, 0, 32, 32)
    place(world, "apple", 12, 5)
    slow, fast = (spawn(world, "grazer", 5, 5, {"wading": it}, hunger=0.2) for it in (0.25, 1))
    wait(world, 1)
    assert [look(world, it)["x"] for it in (slow, fast)] == pytest.approx([5.5, 7], abs=0.21)
    assert "In the mud it goes at 25% of its speed." in str(world.explain(slow))


def test_walkers_beside_swimmers_still_mate():
    world = pond()
    couple(world, 5, 5)
    wait_until(world, lambda: len(world.creatures()) == 3, 3)


@pytest.mark.parametrize(
    ("overrides", "words"),
    [
        ({"kinds.fish.count": 1}, "kinds.fish has no water to swim in: the map has no lake or sh"),
        (
            {"kinds.deer.count": 1, "kinds.deer.moving.speeds.grass": 0},
            "kinds.deer has no ground to stand on: the map has no thicket or mud",
        ),
        (
            {"kinds.deer.count": 1, "terrain.water.salt": True, "map.sea_level": 0.2},
            "kinds.deer has no water to drink, as all on the map is salt",
        ),
        (
            {"kinds.fish.numbers.range": [5, 9], "kinds.fish.immigration.enabled": True},
            "kinds.fish has no water to swim in",
        ),
        (
            {
                "kinds.fish.count": 1,
                "kinds.fish.moving.speeds": {"water": 1, "lake": 0, "shallows": 0},
            }
            | {"terrain.water.salt": True, "terrain.lake.share": 0.1, "map.sea_level": 0.2},
            "kinds.fish has no water to drink, as it can't enter lake",
        ),
        ({"moving.speeds.mud": "hue"}, "gene hue, whose range must begin at 0.05"),
        ({"plants.weed": {"food": "weed"}}, "plants.weed has nowhere to lie: its food needs lake"),
        ({"spawners.reed": {"food": "weed", "count": 1}}, "spawners.reed has nowhere to lie"),
        ({"foods.weed.terrain": ["lak"]}, "Did you mean lake"),
        ({"kinds.fish.moving.speeds.lak": 1}, "kinds.fish.moving.speeds names"),
        ({"moving.speeds.blocked": 1}, "walls stop every creature"),
        ({"terrain.mud.salt": True}, "terrain.mud.salt does nothing on dry land"),
        ({"terrain.lake.around": "shallows"}, "not a terrain declared before it"),
    ],
)
def test_what_is_impossible_is_refused_by_name(overrides, words):
    with pytest.raises(wildkin.WildkinError, match=words):
        shore(overrides)
