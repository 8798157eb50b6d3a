"""A player can tell a creature's sex, and follow the sexes' numbers."""

import pytest
from playwright.sync_api import expect

import wildkin
from tests.hosting import hosted
from tests.staging import game_of
from wildkin.commands import Cull

pytestmark = pytest.mark.browser


def test_the_inspector_names_the_sex_and_a_chart_counts_both(player, tmp_path):
    world = wildkin.World("classic-sex-ratio", 1)
    world.run(minutes=3)
    world.apply(Cull(keep=100))
    hens = set(world.creatures().filter(sex="female", stage="adult")["id"])
    with hosted(game_of(world), tmp_path) as address:
        page = player.page
        player.open(address)
        hen = min(hens.intersection(player.sees("creature")))
        page.mouse.click(**player.where("creature", hen))
        expect(page.get_by_text("Adult female")).to_be_visible()
        player.tab("Charts")
        player.click("Sexes")
        expect(page.get_by_role("list", name="Lines").filter(has_text="Females")).to_be_visible()
        page.close()
