"""One click or drag loses nothing, and a world waits for its player."""

import pytest
from playwright.sync_api import expect

import wildkin
from tests.hosting import client_of, eventually, hosted
from tests.staging import game_of

pytestmark = pytest.mark.browser

HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def scenario():
    return "garden"


@pytest.fixture
def onlooker(player, scenario, tmp_path):
    """A client that does not keep the world running, which is paused at tick 100."""
    game = game_of(wildkin.World(scenario, seed=1))
    game.advance(100)
    with hosted(game, tmp_path) as address:
        with client_of(address) as onlooker:
            onlooker.ask("watch", watching=False)
            onlooker.ask("join")
            player.open(address)
            yield onlooker
        player.page.close()


def drag(player, creature):
    player.lift("creature", creature)
    spot = player.page.viewport_size
    player.page.mouse.move(spot["width"] / 3, spot["height"] / 2, steps=2)
    player.page.mouse.up()


@pytest.mark.parametrize(("scenario", "tick"), [("wild", 100), ("garden", 50)])
def test_a_drag_pans_in_the_wild_or_the_past_and_carries_what_was_clicked(player, onlooker, tick):
    page = player.page
    onlooker.ask("seek", tick=tick)
    expect(page.get_by_role("slider", name="Timeline")).to_have_value(str(tick))
    creature, digest = eventually(lambda: player.sees("creature"))[0], onlooker.digest()
    before = player.where("creature", creature)
    drag(player, creature)
    assert player.where("creature", creature) != before
    assert (onlooker.digest(), onlooker.ask("status")["last_tick"]) == (digest, 100)

    page.mouse.click(**player.where("creature", creature))
    drag(player, creature)
    expect(page.get_by_role("slider", name="Timeline")).to_have_attribute("max", str(tick))
    eventually(lambda: onlooker.digest() != digest)


def test_undo_and_redo_bring_back_what_was_set_aside(player, onlooker):
    page, notices = player.page, player.page.get_by_role("status", name="Notices")
    player.button("Fork").dblclick()
    expect(player.button("End fork")).to_be_visible()
    onlooker.ask("step", ticks=50)
    player.button("End fork").dblclick()
    expect(notices).to_contain_text("Set aside: the twin. Undo brings that back.")
    assert onlooker.ask("status")["forked"] is None
    player.click("Undo")
    expect(player.button("End fork")).to_be_visible()
    assert onlooker.ask("status")["forked"] == 20

    player.slide("Timeline", 0)
    player.click("Fork")
    expect(player.button("Undo")).to_contain_text("bring back play up to 0:30 and the twin")
    onlooker.ask("step", ticks=10)
    player.click("Undo")
    expect(notices).to_contain_text("Redo brings that back.")
    assert "Undo brings" not in notices.inner_text()
    assert onlooker.ask("status")["last_tick"] == 150
    page.keyboard.press("Control+Shift+Z")
    eventually(lambda: onlooker.ask("status")["tick"] == 10)


def test_a_double_click_is_one_drought_but_two_steps(player, onlooker):
    player.click("Climate")
    player.button("Drought").dblclick(delay=400)
    player.button("Step").dblclick()
    eventually(lambda: onlooker.ask("status")["tick"] == 102)
    entries = onlooker.ask("chronicle")["entries"]
    assert [it["text"] for it in entries if it["what"] == "change"] == ["Your change: food at 25%."]


def test_a_hidden_tab_stands_still_and_a_reloaded_one_does_not_race(player, onlooker):
    def stands_still():
        return len({onlooker.ask("status")["tick"] for _ in range(5)}) == 1

    player.click("Top")
    eventually(lambda: not stands_still())
    player.page.evaluate(HIDE, True)
    eventually(stands_still)
    player.page.evaluate(HIDE, False)
    eventually(lambda: not stands_still())
    assert onlooker.ask("status")["speed"] == "top"
    player.page.reload()
    expect(player.button("1x")).to_have_attribute("aria-pressed", "true")
