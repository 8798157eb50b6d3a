"""No key or raw number reaches the page, and a player's own words reach it unaltered."""

import pytest
from playwright.sync_api import expect

import wildkin
from tests.hosting import client_of, hosted
from tests.server.test_wording import KEYED, OWN_NAME, RAW
from tests.staging import game_of
from wildkin.world import world_of

pytestmark = pytest.mark.browser

EVERY_WORD = """[
  ...document.body.innerText.split("\\n"),
  ...[...document.querySelectorAll("option")].map((it) => it.text),
  ...["aria-label", "aria-valuetext", "title", "alt"].flatMap((name) =>
    [...document.querySelectorAll(`[${name}]`)].map((it) => it.getAttribute(name))),
]"""
UNFOLD = """document.querySelectorAll(".fold [aria-expanded=false]").forEach((it) => it.click())"""


def test_every_panel_is_in_words(player, tmp_path):
    page, game = player.page, game_of(wildkin.World("living-world", 1, overrides=KEYED))
    game.advance(120)
    for id in world_of(game.world).creatures()["id"]:
        game.rename(id, OWN_NAME)
    said = set()

    def read(tab, last_to_arrive):
        panel = player.tab(tab)
        expect(panel.locator("li").first).to_be_attached()
        page.evaluate(UNFOLD)
        expect(panel).to_contain_text(last_to_arrive)
        said.update(page.evaluate(EVERY_WORD))

    with hosted(game, tmp_path) as address, client_of(address) as helper:
        helper.ask("join")
        one = helper.ask("roster")["creatures"][0]
        helper.apply("place_spawner", spawner="apple_tree", x=one["x"], y=one["y"])
        helper.apply("edit", id=one["id"], genes={"flee_range": 3 + 1 / 7})
        player.open(address)
        for tool in ("Food", "Plant", "Release", "Remove"):
            player.click(tool)
            said.update(page.evaluate(EVERY_WORD))
        read("Charts", "Download CSV")
        player.tab("Species").get_by_role("listitem").first.click()
        read("Species", "Download CSV")
        read("Chronicle", OWN_NAME)
        page.keyboard.press("n")
        read("Creature", "Flee range")
        page.close()
    assert {"Sour plum", "Apple tree", "Wet fur", "Fresh air"} <= said
    assert [words for words in said if RAW.search(words.replace(OWN_NAME, ""))] == []
