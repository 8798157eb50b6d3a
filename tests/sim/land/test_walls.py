"""Blocked tiles, and changing the land under a running world."""

import numpy as np
import pytest

import wildkin
from tests.staging import engine_of, look, meadow, paint, place, spawn, spot, wait
from wildkin import commands as c
from wildkin.sim.land.survey import survey


def blocked(world):
    return world.terrain() == "blocked"


def test_nothing_enters_a_wall_however_the_land_changes():
    random = np.random.default_rng(1)
    mask = random.random((12, 12)).repeat(4, 0).repeat(4, 1) < 0.25
    world = wildkin.World("wild", 3, overrides={"map.blocked": mask})
    assert (blocked(world) == mask).all()
    for turn in range(40):
        x, y = random.integers(44, size=2)
        world.apply(c.Block(x=x, y=y, width=3, height=1))
        mask[y, x : x + 3] = True
        world.apply(c.SetSeaLevel(level=0.5 if turn % 10 < 5 else 0.1))
        world.apply(c.RaiseLand(x=y, y=x, amount=0.2))
        world.apply(c.SetElevation(x=x, y=y, elevation=random.random((4, 4))))
        paint(world, "grass", y, x, 3, 3)
        for _ in range(6):
            for rows in (world.creatures(), world.food(), world.spawners()):
                assert not mask[rows["y"].cast(int), rows["x"].cast(int)].any()
            world.step()
    assert (blocked(world) == mask).all()
    assert world.population > 20
    world.check()


def test_of_equally_near_ways_out_of_a_new_wall_the_northern_and_then_the_western_is_taken():
    world = meadow()
    places = [(4.5 + n, 4.5 + n) for n in range(15)]
    walled_in = [spawn(world, "grazer", *it) for it in places]
    world.apply(c.Block(x=4, y=4, width=15, height=15))
    expected = [(x, 3.9) if x <= 11.5 else (19.1, y) for x, y in places]
    assert np.allclose([spot(look(world, it)) for it in walled_in], expected)


def test_a_swimmer_goes_round_a_wall_to_the_shore():
    world = meadow()
    paint(world, "water", 4, 4, 12, 12)
    swimmer = spawn(world, "grazer", 5.5, 10.5)
    world.step(2)
    world.apply(c.Block(x=4, y=8, height=5))
    for _ in range(300):
        world.step()
        x, y = map(int, spot(look(world, swimmer)))
        if world.terrain()[y, x] != "water":
            break
    assert world.terrain()[y, x] not in ("water", "blocked")


@pytest.mark.parametrize("terrain", ["water", "blocked"])
def test_water_is_drunk_from_and_a_wall_is_not(terrain):
    world = meadow()
    paint(world, terrain, 11, 10)
    thirsty = spawn(world, "grazer", 10.5, 10.5, thirst=0.3)
    wait(world, 4)
    assert (look(world, thirsty)["need_thirst"] > 0.31) == (terrain == "water")


def test_a_door_puts_out_whoever_is_in_it_and_opens_again():
    world = meadow()
    before, grazer = world.terrain(), spawn(world, "grazer", 10.25, 11.5)
    place(world, "apple", 11, 11)
    world.apply(c.Block(x=10, y=10, width=3, height=3))
    assert spot(look(world, grazer)) == pytest.approx((9.9, 11.5))
    assert world.food().is_empty()
    world.apply(c.Unblock(x=0, y=0, width=20, height=20))
    assert (world.terrain() == before).all()
    world.check()


def test_a_wall_fells_spawners_however_they_have_come_and_gone():
    world = meadow({"spawners.bush": {"food": "apple"}})
    for x in (3, 6, 9):
        world.apply(c.PlaceSpawner(spawner="bush", x=x, y=5))
    world.apply(c.Block(x=3, y=5))
    world.apply(c.RemoveSpawners(x=6, y=5))
    for x in (12, 15, 18):
        world.apply(c.PlaceSpawner(spawner="bush", x=x, y=5))
    world.apply(c.Block(x=12, y=5))
    assert world.spawners()["x"].to_list() == [9, 18, 15]  # the last has filled the hole


@pytest.mark.parametrize("pieces", [5, 100, 700])
def test_what_a_flood_spoils_is_all_booked(pieces):
    world, energies = meadow(), np.random.default_rng(pieces).uniform(0.1, 9, pieces)
    for energy in energies:
        world.apply(c.PlaceFood(food="apple", x=5, y=5, energy=energy))
    place(world, "apple", 9, 9)
    paint(world, "water", 5, 5)
    assert engine_of(world).counters.ledger.rotted == pytest.approx(energies.sum(), rel=1e-13)
    assert world.food()["x"].to_list() == [9]


def test_new_heights_bring_their_own_terrain():
    world = wildkin.World("wild", overrides={"map.width": 16, "map.height": 16})
    world.apply(c.SetElevation(x=3.5, y=5, elevation=np.array([[0, 0.875, 1]])))
    assert world.elevation()[5, 3:6].tolist() == [0, 0.875, 1]
    assert world.terrain()[5, 3:6].tolist() == ["water", "rock", "snow"]


def test_mended_paths_are_those_of_a_fresh_survey():
    random = np.random.default_rng(2)
    size = {"map.width": 96, "map.height": 80, "map.feature_size": 12}
    world = wildkin.World("wild", 1, overrides=size)
    for _ in range(200):
        where = dict(zip("xy", random.integers((90, 74)), strict=True))
        where |= dict(zip(("width", "height"), random.integers(1, 8, 2), strict=True))
        painting = c.PaintTerrain(terrain=str(random.choice(["water", "grass"])), **where)
        world.apply((c.Block(**where), c.Unblock(**where), painting)[random.integers(3)])
        mended = engine_of(world).scratch.distances.copy()
        assert (engine_of(world).scratch.land.goals == (mended == 0).sum(axis=(2, 3))).all()
        engine_of(world).run(survey)
        assert (mended == engine_of(world).scratch.distances).all()


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (lambda: c.Spawn(kind="grazer", x=5.5, y=5.5), "is blocked"),
        (lambda: c.Move(id=0, x=5.5, y=5.5), "is blocked"),
        (lambda: c.PlaceFood(food="apple", x=5.5, y=5.5), "is blocked"),
        (lambda: c.Block(x=0, y=0, width=32, height=32), "no land to stand on"),
        (lambda: c.Block(x=30, y=0, width=3), "off the map"),
        (lambda: c.Unblock(x=-1, y=0), "off the map"),
        (lambda: c.SetElevation(x=31, y=0, elevation=[[0, 0]]), "off the map"),
        (lambda: c.SetElevation(x=0, y=0, elevation=[[0, np.nan]]), "finite number, not NaN"),
        (lambda: c.SetElevation(x=0, y=0, elevation=[[0, 0], [0]]), "wrong shape"),
        (lambda: c.SetElevation(x=0, y=0, elevation=[[]]), "wrong shape"),
        (lambda: c.SetElevation(x=0, y=0, elevation=np.zeros(5)), "wrong shape. It must be 2-D"),
        (lambda: c.SetElevation(x=0, y=0, elevation=np.zeros((2, 2, 3))), "must be 2-D"),
        (lambda: c.SetElevation(x=0, y=0, elevation=0.5), "must be 2-D"),
        (lambda: c.SetElevation(x=0, y=0, elevation=[[2]]), "from 0 to 1"),
    ],
)
def test_a_refusal_changes_nothing(command, message):
    world = meadow()
    world.apply(c.Block(x=5, y=5))
    spawn(world, "grazer", 9, 9)
    digest = world.digest()
    with pytest.raises(wildkin.WildkinError, match=message):
        world.apply(command())
    assert world.digest() == digest
