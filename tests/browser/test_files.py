"""Worlds' names and pictures, double clicks, damage, and a server that has gone."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import wildkin
from tests.hosting import client_of, eventually, hosted
from tests.staging import game_of
from wildkin.server.library.autosaves import AutosaveStore
from wildkin.server.library.cards import card_of

pytestmark = pytest.mark.browser
OLD = "0123456789ab"
WIDTHS = "images => images.map((it) => it.naturalWidth)"


@contextmanager
def playing(player, folder):
    """Yields a second client, which has joined no world."""
    with hosted(game_of(wildkin.World("garden", seed=1)), folder) as address:
        player.open(address)
        with client_of(address) as watcher:
            yield watcher


@pytest.fixture
def watcher(player, tmp_path):
    """There is an older garden too, with autosaves at 0:10 and 0:25."""
    store, game = AutosaveStore(tmp_path), game_of(wildkin.World("garden", seed=2))
    game.story.name = "Old garden"
    for ticks in (50, 75):
        game.advance(ticks)
        store.write(card_of(OLD, game.snapshot()), game.snapshot())
    store.release(OLD)
    with playing(player, tmp_path) as watcher:
        yield watcher
        player.page.close()


def games(watcher, scenario="garden"):
    return [it["game"] for it in watcher.ask("library")["games"] if it["scenario"] == scenario]


def rename(player, button, name, key="Enter"):
    player.click(button)
    player.page.keyboard.insert_text(name)
    player.page.keyboard.press(key)


def test_a_world_is_named_pictured_and_asked_about_before_it_is_forgotten(player, watcher):
    page, markup = player.page, "<b>Долина</b>"
    rename(player, "Rename this world", markup)
    expect(page).to_have_title(f"{markup} – Wildkin")  # noqa: RUF001
    player.click("Files")
    rows = page.get_by_role("list", name="Your worlds").get_by_role("listitem")
    expect(rows.filter(has_text="Playing now")).to_contain_text(markup)
    eventually(lambda: rows.locator("img").evaluate_all(WIDTHS) == [128, 128])
    assert page.get_by_role("dialog").evaluate("it => it.scrollWidth === it.clientWidth")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download save").click()
    assert download.value.suggested_filename == "b-Долина-b-seed-1-tick-0.wildkin"

    rename(player, "Rename Old garden", "A slip", "Escape")
    rename(player, "Rename Old garden", "Pond")
    player.button("Forget Pond").dblclick()
    expect(rows.get_by_role("alert")).to_have_text("Forget “Pond”? This can't be undone.")
    assert OLD in games(watcher)
    player.click("Yes, forget it")
    expect(rows).to_have_count(1)
    assert OLD not in games(watcher)


def test_a_double_click_makes_one_world_and_a_challenge_is_continued(player, watcher):
    page = player.page
    goals = player.tab("Goals")
    player.click("Pass them all")
    player.button("Take it on").dblclick()
    expect(page.get_by_role("list", name="Aims")).to_be_visible()
    scenario = next(it["name"] for it in watcher.ask("library")["scenarios"] if it["challenge"])

    player.click("Garden")
    player.click("Take it on")
    expect(page.get_by_role("list", name="Aims")).to_be_visible()
    [first] = games(watcher, scenario)

    title = page.title()
    player.tab("Goals")
    goals.get_by_role("button", name="Start over").dblclick()
    expect(page).not_to_have_title(title)
    player.button("Wild").dblclick()  # which waits for any trip before it
    expect(player.button("Wild")).to_have_attribute("aria-pressed", "true")
    player.click("Garden")
    expect(player.button("Garden")).to_have_attribute("aria-pressed", "true")
    assert games(watcher, scenario)[1:] == [first]
    assert len(games(watcher, "wild")) == 1


def test_a_damaged_world_says_how_much_it_lost(player, watcher, tmp_path):
    content = bytearray((path := tmp_path / f"{OLD}.wildkin").read_bytes())
    content[content.index(b"state/creatures") + 200] ^= 1
    path.write_bytes(content)
    player.click("Files")
    player.click("Continue Old garden")
    expect(player.page.get_by_role("alert")).to_contain_text("so 0:15 is lost")
    player.click("Play")
    expect(player.page.get_by_role("alert")).to_be_hidden()


def test_with_the_server_down_each_button_says_so_and_nothing_is_downloaded(player, tmp_path):
    page, downloads = player.page, []
    page.on("download", lambda download: downloads.append(download))
    with playing(player, tmp_path) as watcher:
        watcher.ask("start", scenario="garden")
        other = watcher.ask("status")["name"]
        player.click("Files")
        eventually(lambda: page.locator("dialog img").evaluate_all(WIDTHS) == [128, 128])
    address, said = page.url, page.get_by_role("status", name="Notices")
    file = {"name": "a.wildkin", "mimeType": "application/zip", "buffer": b"PK"}
    page.clock.install()
    for act in (
        lambda: player.click(f"Continue {other}"),
        lambda: player.click("Start new world"),
        lambda: rename(player, f"Rename {other}", "Pond"),
        lambda: page.get_by_role("link", name="Download save").click(),
        lambda: page.locator("input[type=file]").set_input_files(file),
        lambda: (player.click(f"Forget {other}"), player.click("Yes, forget it")),
        lambda: (player.click("Close"), player.click("Wild")),
    ):
        page.clock.fast_forward(10_000)
        expect(said).not_to_contain_text("can't be reached")
        act()
        expect(said).to_contain_text("can't be reached")
    assert (page.url, downloads) == (address, [])
    page.close()
    # The browser itself logs each connection that fails.
    player.faults[:] = [it for it in player.faults if "ERR_CONNECTION" not in it]
