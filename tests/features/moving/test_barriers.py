"""Fences and slopes, which lie between tiles."""

import numpy as np
import pytest

import wildkin
from tests.features.moving.stage import RESTLESS, fence, shore
from tests.staging import engine_of, happened, look, paint, place, spawn, spot, wait, wait_until
from wildkin.commands import Configure, RaiseLand, RemoveFences, SetElevation
from wildkin.sim.land.survey import survey

DIAMOND = [[16, 8], [24, 16], [16, 24], [8, 16], [16, 8]]


def eaters(world):
    return set(happened(world, "ate")["id"])


@pytest.mark.parametrize("tick", [0.1, 1])
def test_not_even_the_fastest_leaves_a_pen_that_a_jumper_does(tick):
    world = shore(RESTLESS | {"time.tick": tick, "body.speed": 50, "fences.rail.lines": [DIAMOND]})
    paint(world, "water", 17, 8, 8, 8)  # so that some are stranded against the fence
    for kind in ("grazer", "deer"):
        for x in range(13, 21):
            spawn(world, kind, x, 14.5)
    escaped = set()
    for _ in range(25):
        world.step()
        rows = world.creatures()
        escaped |= set(rows.filter(abs(rows["x"] - 16) + abs(rows["y"] - 16) > 9)["kind"])
    assert escaped == {"deer"}


def test_a_fence_lets_through_the_kinds_that_it_names():
    world = shore()
    fence(world, "stockade", 10, 0, 10, 32)
    for food in ("apple", "carcass"):
        place(world, food, 10.1, 5)
    deer, scavenger = (spawn(world, it, 8, 5, hunger=0.2) for it in ("deer", "scavenger"))
    wait(world, 3)
    assert eaters(world) == {scavenger}
    assert "The stockade nearby stops it" in str(world.explain(deer))


def test_a_gene_for_jumping_decides_who_crosses():
    world = shore({"kinds.grazer.moving.jump": "size"})
    fence(world, "rail", 10, 0, 10, 32)
    place(world, "apple", 11, 5)
    _, large = (spawn(world, "grazer", 8, 5, {"size": it}, hunger=0.2) for it in (0.99, 1))
    wait(world, 3)
    assert eaters(world) == {large}


def test_a_fence_stops_a_bite_until_it_is_removed():
    world = shore({"actions.flee.range": 0})
    fence(world, "rail", 10, 0, 10, 32)
    spawn(world, "grazer", 10.1, 5)
    spawn(world, "hunter", 9.9, 5, hunger=0.2)
    wait(world, 1)
    assert not len(happened(world, "attacked"))
    world.apply(RemoveFences(x=9, y=6))
    spawn(world, "hunter", 9.9, 5, hunger=0.2)
    wait_until(world, lambda: len(world.deaths()), 3)


@pytest.mark.parametrize("tick", [0.1, 1])
@pytest.mark.parametrize("need", ["hunger", "thirst"])
def test_it_goes_round_a_fence_to_food_or_water(need, tick):
    world = shore({"time.tick": tick})
    paint(world, "water", 10, 4, 1, 2)
    place(world, "apple", 10.5, 3.5)
    fence(world, "rail", 10, 0, 10, 9)
    grazer = spawn(world, "grazer", 9.5, 4.5, **{need: 0.2})
    wait_until(world, lambda: look(world, grazer)[f"need_{need}"] > 0.25, 12)
    assert look(world, grazer)["x"] >= 10


def test_a_cliff_stops_those_for_whom_it_is_too_steep():
    world = shore({"kinds.grazer.moving.steepest": "hue"})
    world.apply(SetElevation(x=0, y=0, elevation=np.tile([0.2] * 10 + [0.6] * 22, (32, 1))))
    place(world, "apple", 12, 5)
    timid, bold = (spawn(world, "grazer", 8, 5, {"hue": it}, hunger=0.2) for it in (0.3, 0.5))
    wait(world, 3)
    assert eaters(world) == {bold}
    assert spot(look(world, timid)) == (8, 5)
    assert "slope of over 0.25" in str(world.explain(timid))


def test_founders_are_not_put_where_a_fence_keeps_them_from_water():
    rules = {"terrain.lake": {"share": 1, "across": [0, 0.1]}, "kinds.grazer.count": 30}
    world = shore(rules | {"kinds.deer.count": 30, "fences.rail.lines": [[[16, 0], [16, 32]]]})
    eastmost = dict(world.creatures().group_by("kind").max().select("kind", "x").rows())
    assert eastmost["grazer"] < 16 < eastmost["deer"]


def test_mended_paths_are_those_of_a_fresh_survey():
    rules = {"map.width": 48, "map.height": 48, "map.sea_level": 0.2, "moving.steepest": 0.15}
    world, random = shore(rules | {"kinds.bear": False}), np.random.default_rng(0)
    for _ in range(3):
        x, y = random.uniform(4, 44, 2).tolist()
        fence(world, "rail", x - 2, y - 3, x + 2, y + 3)
        world.apply(RaiseLand(x=x, y=y, amount=0.3, radius=2))
        world.apply(RemoveFences(x=x, y=y))
    mended = engine_of(world).scratch.distances.copy()
    engine_of(world).run(survey)
    assert (mended == engine_of(world).scratch.distances).all()


def test_a_running_world_can_be_given_its_first_fence():
    world = shore({"fences.rail": False, "fences.stockade": False, "kinds.deer.moving.jump": 0})
    place(world, "apple", 11, 5)
    spawn(world, "grazer", 8, 5, hunger=0.2)
    world.apply(Configure(overrides={"fences.wire": {"height": 1}}))
    fence(world, "wire", 10, 0, 10, 32)
    wait(world, 3)
    assert not eaters(world)
    world.check()


@pytest.mark.parametrize(
    ("ends", "words"), [((1, 1, 33, 1), "is off the map"), ((1, 1, 1.2, 1), "no length")]
)
def test_a_fence_off_the_map_or_of_no_length_is_refused(ends, words):
    with pytest.raises(wildkin.WildkinError, match=words):
        fence(shore(), "rail", *ends)
    with pytest.raises(wildkin.WildkinError, match=rf"fences\.rail\.lines .*{words}"):
        shore({"fences.rail.lines": [[ends[:2], ends[2:]]]})
