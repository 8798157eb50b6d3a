"""Release and Remove do just what the player meant."""

import pytest
from playwright.sync_api import expect

import wildkin
from tests.browsing import TWO_FRAMES
from tests.hosting import client_of, eventually, hosted
from tests.staging import game_of, spawn
from wildkin.commands import Remove

pytestmark = pytest.mark.browser

SMALL = {"map": {"width": 20, "height": 12, "sea_level": 0}}


@pytest.fixture
def watcher(player, tmp_path):
    """A small wild, in which one hunter stands among grazers and another stands far off."""
    world = wildkin.World("wild", 1, overrides=SMALL)
    for kind in ("grazer", "scavenger", "hunter"):
        world.apply(Remove(kind=kind))
    for kind, x in (("hunter", 10), ("hunter", 18), ("grazer", 9), ("grazer", 11)):
        spawn(world, kind, x, 6)
    with hosted(game_of(world), tmp_path) as address, client_of(address) as watcher:
        watcher.ask("join")
        player.open(address)
        yield watcher
        player.page.close()


def living(watcher, kind):
    return sorted(it["id"] for it in watcher.ask("roster")["creatures"] if it["kind"] == kind)


def test_remove_takes_only_the_chosen_kind_and_can_take_a_whole_species(player, watcher):
    page, (near, far), grazers = player.page, living(watcher, "hunter"), living(watcher, "grazer")
    choice = page.get_by_role("combobox", name="Kind or species")
    player.click("Remove")
    choice.select_option(label="Hunters")
    page.mouse.click(**player.where("creature", near))
    eventually(lambda: living(watcher, "hunter") == [far])
    assert living(watcher, "grazer") == grazers

    before, species = watcher.digest(), watcher.ask("glance", id=grazers[0])["species_name"]
    choice.select_option(label=f"{species} (grazer)")
    player.click("Remove all 2")
    expect(player.button("None are left")).to_be_disabled()
    assert (living(watcher, "hunter"), living(watcher, "grazer")) == ([far], [])
    player.click("Undo")
    eventually(lambda: watcher.digest() == before)


def test_space_pauses_or_plays_after_a_click_on_a_tool(player, watcher):
    for tool, speed in (("Food", 1), ("Climate", 0), ("Climate", 1)):
        player.click(tool)
        player.page.evaluate(TWO_FRAMES)
        player.page.keyboard.press("Space")
        expect(player.button("Pause" if speed else "Play")).to_be_visible()


def test_a_click_on_a_newcomer_opens_its_page_and_releases_no_more(player, watcher):
    page = player.page
    player.click("Release")
    page.get_by_role("combobox", name="Kind of creature").select_option("scavenger")
    page.mouse.click(700, 520)
    newcomers = eventually(lambda: living(watcher, "scavenger"))
    page.mouse.click(**player.where("creature", newcomers[0]))
    expect(page.get_by_role("tabpanel", name="Creature")).to_contain_text("scavenger")
    assert living(watcher, "scavenger") == newcomers
