"""A player can see who is at home, and whose home it is."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_overlays import pixels
from tests.features.family.test_homes import warren
from tests.hosting import eventually, hosted
from tests.staging import game_of, look, spawn, wait_until
from wildkin.commands import Edit

pytestmark = pytest.mark.browser

COAT = {"looks.red": 0, "looks.green": 0, "looks.blue": 1, "actions.migrate.pace": 0}


def test_one_inside_is_out_of_sight_and_one_outside_is_tied_to_its_home(player, tmp_path):
    world, (sleeper,) = warren(COAT | {"kinds.grazer.actions.shelter.duration": 1000})
    world.apply(Edit(id=sleeper, needs={"rest": 0}))
    outside = spawn(world, "grazer", 14, 12)
    wait_until(world, lambda: look(world, sleeper)["sheltered"], within=5)

    def shows(id):
        around = pixels(player, player.where("creature", id), -15, -15, 15, 15).astype(int)
        return (around[..., 2] - around[..., 1] > 40).any()

    with hosted(game_of(world), tmp_path) as address:
        player.open(address)
        eventually(lambda: shows(outside))
        assert not shows(sleeper)
        player.page.mouse.click(**player.where("creature", outside))
        expect(player.page.get_by_role("region", name="Ties on the map")).to_have_text("Home")
