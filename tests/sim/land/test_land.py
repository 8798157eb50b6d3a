import numpy as np
import pytest

import wildkin
from tests.staging import paint, wait
from wildkin.commands import RaiseLand, SetSeaLevel
from wildkin.sim.land import terrain

SMALL = {"map.width": 48, "map.height": 40, "map.feature_size": 16}


def wild(**overrides):
    return wildkin.World("wild", 3, overrides=SMALL | overrides)


def ground(world, rows):
    return set(world.terrain()[rows["y"].cast(int), rows["x"].cast(int)])


@pytest.mark.parametrize("level", [0, 0.05, 0.4])
def test_a_new_sea_level_gives_the_map_that_a_world_made_with_it_has(level):
    world = wild()
    world.apply(SetSeaLevel(level=0.9))
    world.apply(SetSeaLevel(level=level))
    assert (world.terrain() == wild(**{"map.sea_level": level}).terrain()).all()


def test_land_that_is_raised_becomes_rock_and_then_snow():
    world = wild()
    y, x = (int(each) for each in np.unravel_index(world.elevation().argmin(), (40, 48)))
    before, seen = world.elevation(), []
    for _ in range(25):
        seen.append(world.terrain()[y, x])
        world.apply(RaiseLand(x=x, y=y, radius=4, amount=0.05))
    assert [each for each in dict.fromkeys(seen) if each not in ("grass", "thicket")] == [
        "water",
        "rock",
        "snow",
    ]
    rows, columns = np.nonzero(world.elevation() != before)
    assert 3 < np.hypot(rows - y, columns - x).max() < 4
    assert world.elevation().max() == 1


def test_lowered_peaks_grow_patches_of_thicket_with_no_help_from_noise(tmp_path, monkeypatch):
    wildkin.World("wild", 3).save(tmp_path / "a.wildkin")
    monkeypatch.delattr(terrain, "noise")
    world = wildkin.load(tmp_path / "a.wildkin")
    peaks = np.isin(world.terrain(), ("rock", "snow"))
    world.apply(RaiseLand(x=80, y=80, radius=256, amount=-0.4))
    assert set(world.terrain()[peaks]) == {"grass", "thicket"}
    assert (world.terrain()[peaks] == "thicket").mean() == pytest.approx(0.45, abs=0.15)


def test_paint_stays_until_a_change_touches_it():
    world = wild()
    paint(world, "snow", 0, 0, 48, 40)
    world.apply(SetSeaLevel(level=0.3))
    flooded = (world.elevation() >= 0.108) & (world.elevation() < 0.3)
    assert ((world.terrain() != "snow") == flooded).all()


def test_a_flood_washes_toys_ashore_spoils_food_and_drives_all_to_dry_land():
    world = wildkin.World("garden", 1)
    wait(world, 30)
    toys, apples = len(world.objects()), len(world.food())
    world.apply(SetSeaLevel(level=0.7))
    assert (len(world.objects()), len(world.food()) < apples) == (toys, True)
    assert "water" not in ground(world, world.objects()) | ground(world, world.food())
    assert "water" in ground(world, world.creatures())
    world.check()
    wait(world, 90)
    assert "water" not in ground(world, world.creatures())


@pytest.mark.parametrize("scenario", ["garden", "wild"])
def test_a_world_goes_on_with_no_land_at_all_and_recovers_when_some_appears(scenario):
    world = wildkin.World(scenario, 1, overrides=SMALL)
    wait(world, 10)
    world.apply(SetSeaLevel(level=1))
    assert set(world.terrain().flat) == {"water"}
    wait(world, 10)
    world.check()
    world.apply(SetSeaLevel(level=0.2))
    wait(world, 40)
    assert "water" not in ground(world, world.objects())
    assert len(world.food()) > 0 < world.population
    world.check()


def test_a_hill_off_the_map_is_refused():
    world = wild()
    before = world.digest()
    with pytest.raises(wildkin.WildkinError, match="off the map"):
        world.apply(RaiseLand(x=48, y=1, amount=0.1))
    assert world.digest() == before
