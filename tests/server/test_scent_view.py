import pytest

from tests.hosting import decode
from tests.staging import game_of, meadow, spawn
from wildkin import WildkinError
from wildkin.server import frames
from wildkin.server.protocol.tables import SCENT
from wildkin.server.views.portrait import portrait
from wildkin.server.views.world_info import world_info


@pytest.fixture
def game():
    scents = {"rose": {"about": "Sweet."}, "musk": {}}
    world = meadow({"scents": scents, "smell.emits.musk": 0.8, "air.cell": 2, "map.height": 20})
    spawn(world, "grazer", 13, 5)
    spawn(world, "grazer", 17, 5)
    world.step(11)
    return game_of(world)


def picture(game, name):
    tables = decode(SCENT, frames.scent(game.world, name).encode(0))
    (columns,), (rows,), (cell,) = tables["grid"].values()
    return tables["cells"]["strength"].reshape(rows, columns), cell


def test_each_channel_has_its_own_picture(game):
    assert [it.name for it in world_info("", game.world).scents] == ["rose", "musk"]
    musk, cell = picture(game, "musk")
    assert (musk.shape, cell, musk[2, 6], musk[9, 0]) == ((10, 16), 2, 204, 0)
    assert not picture(game, "rose")[0].any()


def test_a_fine_grid_is_sent_in_blocks_that_lose_no_mark(game, monkeypatch):
    monkeypatch.setattr(frames, "MAX_CELLS_A_SIDE", 6)
    musk, cell = picture(game, "musk")
    assert (musk.shape, cell, musk[0, 2]) == ((4, 6), 6, 204)


def test_an_unknown_scent_is_refused(game):
    with pytest.raises(WildkinError, match="Did you mean musk"):
        frames.scent(game.world, "mask")


def test_the_inspector_says_what_a_creature_smells(game):
    why = portrait(game, 0).why
    assert why.smell[0].startswith("It smells musk from the east")
    assert why.notes == {"scent": why.smell} == game.world.explain(0).notes
