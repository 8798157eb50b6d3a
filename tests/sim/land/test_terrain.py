import numpy as np
import pytest

import wildkin
from tests.reference import land
from tests.staging import meadow, valley


@pytest.mark.parametrize(("octaves", "persistence", "power"), [(1, 0.5, 1), (4, 0.6, 1.7)])
def test_elevation_is_ranked_octaves_of_simplex_noise(octaves, persistence, power):
    relief = {"octaves": octaves, "persistence": persistence, "redistribution": power}
    world = meadow({"map": {"width": 21, "height": 13, **relief}}, seed=9)
    assert world.elevation() == pytest.approx(land.elevation(9, world.scenario.map), abs=1e-6)


@pytest.mark.parametrize("seed", range(3))
def test_every_seed_gives_each_terrain_its_elevations_and_share(seed):
    world = valley(seed=seed)
    terrain, elevation = world.terrain(), world.elevation()
    assert ((terrain == "water") == (elevation < 0.15)).all()
    assert ((terrain == "mud") == (elevation >= 0.9)).all()
    assert elevation[terrain == "thicket"].max() <= 0.8
    shares = [(terrain == name).mean() for name in ("water", "mud", "thicket")]
    assert shares == pytest.approx([0.15, 0.1, 0.65 * 0.4], abs=0.001)


def test_thickets_lie_in_patches():
    thicket = valley().terrain() == "thicket"
    assert thicket[:, 1:][thicket[:, :-1]].mean() > 2 * thicket.mean()


def test_the_seed_decides_the_map():
    assert np.array_equal(valley(seed=1).terrain(), valley(seed=1).terrain())
    assert not np.array_equal(valley(seed=1).terrain(), valley(seed=2).terrain())


def test_founders_food_and_spawners_start_on_land_in_numbers_by_area():
    world = valley({"map.width": 100, "map.height": 20, "spawners.tree.count": 5})
    for frame, count in ((world.creatures(), 114), (world.food(), 130), (world.spawners(), 65)):
        assert len(frame) == count
        assert "water" not in world.terrain()[frame["y"].cast(int), frame["x"].cast(int)]


def test_founders_with_no_land_to_stand_on_are_refused():
    with pytest.raises(wildkin.WildkinError, match=r"kinds\.grazer has no land"):
        meadow({"terrain.grass.walkable": False, "kinds.grazer.count": 1})
