import pytest
from playwright.sync_api import expect

import wildkin
from tests.hosting import client_of, hosted
from tests.staging import game_of
from wildkin.world import world_of

pytestmark = pytest.mark.browser


def test_the_open_chronicle_follows_renaming_and_keeps_every_change(player, tmp_path):
    game = game_of(wildkin.World("garden", seed=1))
    while not game.story.chronicle:
        game.advance(50)
    parent = world_of(game.world).births()["parent_a"][0]
    with hosted(game, tmp_path) as address, client_of(address) as script:
        script.ask("join")
        player.open(address)
        page, panel = player.page, player.tab("Chronicle")
        panel.get_by_role("button", name="Meet").click()
        name = page.get_by_role("textbox", name="Name")
        expect(name).to_have_value(game.name_of(game.story.chronicle[0].creature))
        name.fill("Kid")
        page.keyboard.press("Enter")
        expect(player.tab("Chronicle")).to_contain_text("Kid, child of")
        script.ask("rename", id=parent, name="Mother")
        expect(panel).to_contain_text("Kid, child of Mother and")

        player.click("Climate")
        player.click("Drought")
        expect(player.button("Drought")).to_have_attribute("aria-pressed", "true")
        player.click("Drought")
        expect(panel).to_contain_text("food at 100%")
        player.slide("Food abundance", 0.5)
        expect(panel).to_contain_text("food at 150%")
        for _ in range(2):
            script.apply("spawn", kind="orphib", x=5, y=5, count=10)
        expect(panel.locator(".change")).to_contain_text(
            ["release 20 orphibs", "food at 150%", "food at 100%", "food at 25%"]
        )
        expect(panel.locator(".change")).to_have_count(4)
        expect(player.button("Undo")).to_contain_text("release 10 orphibs")

        for number in range(200):
            script.apply("set_abundance", level=1 + number % 2)
        player.click("Show earlier entries (5 more)")
        expect(panel.get_by_role("listitem").last).to_contain_text("Kid, child of Mother")
        page.close()
