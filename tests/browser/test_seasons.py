"""A player sees the season, and can go to another."""

import pytest
from playwright.sync_api import expect

import wildkin
from tests.browser.test_overlays import pixels
from tests.hosting import eventually, hosted
from tests.staging import game_of

pytestmark = pytest.mark.browser

YEAR = {"time.day": 600, "seasons": {"summer": {"days": 3}, "autumn": {"days": 2}}}


def test_the_land_turns_with_the_season_that_the_player_chooses(player, tmp_path):
    world = wildkin.World("wild", 1, overrides=YEAR | {"map.width": 48, "map.height": 48})

    def greenness():
        red, green, _ = pixels(player, {"x": 500, "y": 350}, -150, -100, 150, 100).mean(axis=(0, 1))
        return green - red

    with hosted(game_of(world), tmp_path) as address:
        player.open(address)
        calendar = player.page.get_by_role("region", name="Calendar")
        expect(calendar).to_contain_text("SummerYear 1 · day 1 of 3 · 12:")
        in_summer = greenness()
        player.click("Go to autumn")
        expect(calendar).to_contain_text("AutumnYear 1 · day 1 of 2")
        eventually(lambda: greenness() < in_summer - 15)
        player.page.close()
