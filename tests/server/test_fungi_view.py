import pytest

from tests.features.fungi.test_fungi import like
from tests.features.fungi.test_stomach import TOXIC
from tests.hosting import EVERYWHERE, decode
from tests.staging import game_of, meadow, place, spawn, wait
from wildkin.server.frames import browser_frame
from wildkin.server.protocol.requests import GetChart, GetFrame
from wildkin.server.protocol.tables import FRAME
from wildkin.server.views.charts import chart
from wildkin.server.views.portrait import portrait
from wildkin.server.views.world_info import world_info

FUNGI_CHART = GetChart(ask="chart", chart="fungi")


@pytest.fixture
def game():
    world = meadow(TOXIC | like(spread=0.2, nourishment=1))
    spawn(world, "grazer", 9, 9, hunger=0.2)
    place(world, "mushroom", 10, 9)
    place(world, "apple", 30, 30)
    wait(world, 3)
    return game_of(world)


def test_a_frame_gives_a_mushroom_its_genes(game):
    assert [it.name for it in world_info("", game.world).things if it.is_fungus] == ["mushroom"]
    things = decode(FRAME, browser_frame(game, GetFrame(ask="frame", **EVERYWHERE)).encode(0))[
        "things"
    ]
    genes = zip(things["spread"], things["nourishment"], things["toxin"], strict=True)
    assert sorted(genes) == [(0, 0, 0), (51, 255, 153)]


def test_the_chart_has_their_mean_genes_from_when_there_were_any(game):
    lines = {line.name: line.values for line in chart(game, FUNGI_CHART).lines}
    assert list(lines) == ["spread", "nourishment", "toxin"]
    assert lines["toxin"] == [None, 0.6, 0.6, 0.6]
    assert chart(game_of(meadow()), FUNGI_CHART).lines == []


def test_the_inspector_tells_of_a_sickness(game):
    assert portrait(game, 0).why.stomach[0].startswith("It was sickened 2 s ago")
