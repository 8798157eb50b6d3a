"""Fliers, swimmers and fences show on the stage, and a fence can be drawn and taken down."""

import pytest

from tests.features.moving.stage import shore
from tests.hosting import eventually, hosted
from tests.staging import game_of, spawn, wait

pytestmark = pytest.mark.browser


def test_a_flier_is_lifted_and_a_fence_is_dragged_out_and_taken_down(player, tmp_path):
    world = shore({"kinds.crow.actions.migrate.pace": 1e-4})
    crow, west, east = (spawn(world, *it, 16) for it in (("crow", 16), ("deer", 14), ("deer", 18)))
    wait(world, 2)
    with hosted(game_of(world), tmp_path) as address:
        player.open(address)
        above, start, end = (
            tuple(player.where("creature", id).values()) for id in (crow, west, east)
        )
        tile = (end[0] - start[0]) / 4
        assert start[1] - above[1] > tile

        def drag():
            player.page.mouse.move(*start)
            player.page.mouse.down()
            player.page.mouse.move(*end, steps=4)
            player.page.mouse.up()

        player.click("Fence")
        drag()
        eventually(lambda: len(world.fences()) == 4)
        player.page.get_by_label("Kind of fence").select_option(label="None: take them down")
        player.page.mouse.click(start[0] + tile / 2, start[1])
        eventually(lambda: len(world.fences()) == 3)
