import pytest

from tests.hosting import EVERYWHERE, decode
from tests.staging import engine_of, game_of, meadow, spawn, wait
from wildkin.server import frames
from wildkin.server.protocol.requests import GetFrame
from wildkin.server.protocol.tables import FRAME, SWARD

LAWN = {
    "foods.blade": {"energy": 30},
    "plants.lawn": {"food": "blade", "regrowth": 0},
    "actions.crop": {"verb": "graze", "need": "hunger", "pace": 1},
}


def tiles(world):
    return decode(SWARD, frames.sward(game_of(world).world).encode(0))["tiles"]


def frame(world):
    request = GetFrame(ask="frame", since=0, **EVERYWHERE)
    return decode(FRAME, frames.browser_frame(game_of(world), request).encode(0))


def test_a_grazed_tile_has_less_left():
    world = meadow(LAWN)
    spawn(world, "grazer", 10.5, 4.5, hunger=0.1)
    wait(world, 20)
    found = tiles(world)
    assert set(found["food"]) == {engine_of(world).names.things.index("blade")}
    assert found["left"].reshape(32, 32)[[4, 30], 10].tolist() == [0, 255]


def test_a_world_without_plants_has_no_tiles():
    assert len(tiles(meadow())["food"]) == 0


@pytest.mark.parametrize(("height", "browsing"), [(0, [0, 0]), (0.8, [1, 0])])
def test_only_an_eater_of_a_tall_plant_is_browsing(height, browsing):
    world = meadow(LAWN | {"foods.blade": {"energy": 300, "height": height}})
    spawn(world, "grazer", 10.5, 10.5, hunger=0.1)
    spawn(world, "grazer", 20.5, 20.5)
    wait(world, 1.5)
    assert frame(world)["creatures"]["browsing"].tolist() == browsing
