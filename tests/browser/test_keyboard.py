"""The page is played by keyboard alone. A second client watches, and once moves a creature."""

import math

import pytest
from playwright.sync_api import expect

import wildkin
from tests.hosting import client_of, eventually, hosted
from tests.staging import game_of

pytestmark = pytest.mark.browser


def press(player, *keys):
    for key in keys:
        player.page.keyboard.press(key)


def reach(player, control, most, key="Tab"):
    """Press a key until a control has the focus, which must take no more than `most` presses."""
    expect(control).to_be_visible()
    for _ in range(most):
        if control.evaluate("it => it === document.activeElement"):
            break
        press(player, key)
    expect(control).to_be_focused()


def take(player, tool):
    press(player, "t")
    reach(player, player.button(tool), 8, "ArrowDown")
    press(player, "Enter")
    expect(player.page.get_by_role("application")).to_be_focused()


def selected(player, watcher):
    name = player.page.get_by_role("textbox", name="Name").input_value()
    return next(it for it in watcher.ask("roster")["creatures"] if it["name"] == name)


def select_next(player, watcher):
    before = selected(player, watcher)["name"]
    press(player, "n")
    expect(player.page.get_by_role("textbox", name="Name")).not_to_have_value(before)
    return selected(player, watcher)


def is_aimed_at(player, id):
    box, spot = player.page.locator(".stage-reticle").bounding_box(), player.where("creature", id)
    middle = box and (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    return middle and math.dist(middle, (spot["x"], spot["y"])) < 4


def test_the_first_five_minutes_by_keyboard(player, tmp_path):
    page, garden = player.page, game_of(wildkin.World("garden", seed=1))
    goal = page.get_by_role("region", name="Goal")
    with hosted(garden, tmp_path) as address, client_of(address) as watcher:
        watcher.ask("join")
        player.open(address)
        host = selected(player, watcher)["id"]
        take(player, "Food")
        expect(goal.get_by_text("Enter gives")).to_be_visible()
        eventually(lambda: is_aimed_at(player, host))
        press(player, "Enter")
        expect(goal).to_contain_text("Delicious")

        press(player, "-", "-")
        other = select_next(player, watcher)["id"]
        watcher.apply("move", id=other, **{k: watcher.ask("glance", id=host)[k] + 2 for k in "xy"})
        eventually(lambda: is_aimed_at(player, other))

        press(player, "Escape")
        expect(player.button("Hand")).to_have_attribute("aria-pressed", "true")
        eventually(lambda: not select_next(player, watcher)["unready"])
        one = selected(player, watcher)
        press(player, "Enter")
        eventually(lambda: watcher.ask("glance", id=one["id"])["pose"] == "held")
        partner = select_next(player, watcher)
        eventually(lambda: is_aimed_at(player, partner["id"]))
        press(player, "Enter")
        expect(goal).to_contain_text("A match!")

        press(player, "3")
        reach(player, player.button("Meet the child"), 1)
        press(player, "Enter", "Space")
        for parent in (one, partner):
            expect(page.get_by_role("list", name="Parents")).to_contain_text(parent["name"])

        press(player, "p")
        reach(player, player.button("Why?"), 6)
        press(player, "Enter")
        expect(goal).to_contain_text("its reasons")
        press(player, "l", "PageDown")
        expect(goal).to_contain_text("as it was")

        press(player, "b")
        reach(player, player.button("Wild"), 1)
        press(player, "Enter")
        expect(page.get_by_role("list", name="Head counts")).to_contain_text("hunters")
        press(player, "Escape")
        reach(player, player.button("Flood"), 1)
        press(player, "Enter")
        expect(goal).to_contain_text("The waters rise")
        press(player, "Control+z")
        expect(goal).to_contain_text("never happened")
        page.close()


def test_the_lesson_by_keyboard(player, tmp_path):
    page, garden = player.page, game_of(wildkin.World("garden", seed=1))
    with hosted(garden, tmp_path) as address, client_of(address) as watcher:
        player.open(address)
        press(player, "b")
        reach(player, player.button("Files"), 7)
        press(player, "Enter")
        reach(player, page.get_by_role("combobox", name="Scenario"), 8)
        page.keyboard.type("Lesson")
        press(player, "Tab", "7", "Enter")
        expect(page.get_by_text("seed 7", exact=True)).to_be_visible()
        player.wait_for_stage()
        assert watcher.ask("join")["scenario"] == "lesson"

        press(player, "Escape", "Space", "+", "+", "n")
        expect(page.get_by_role("tabpanel", name="Creature")).to_contain_text("grazer")
        press(player, "l")
        reach(player, player.button("Fork"), 2)
        press(player, "Enter")

        take(player, "Release")
        reach(player, page.get_by_role("combobox", name="Kind of creature"), 1)
        press(player, "h", "Escape", "Enter")
        eventually(lambda: watcher.ask("status")["guilds"][2] == 10)
        take(player, "Release")
        press(player, "n", "Enter")
        eventually(lambda: watcher.ask("status")["guilds"][2] == 20)

        press(player, "3", "p")
        reach(player, page.get_by_role("tab", name="Charts"), 2, "ArrowRight")
        reach(player, player.button("A gene over time"), 13)
        press(player, "Enter")
        chart = page.get_by_role("region", name="A gene over time")
        reach(player, chart.get_by_role("button", name="Download CSV"), 5)
        with page.expect_download() as download:
            press(player, "Enter")
        assert "twin grazers" in download.value.path().read_text(encoding="utf-8")
        page.close()
