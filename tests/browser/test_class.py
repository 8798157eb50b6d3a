"""The teacher's page."""

import csv
from contextlib import ExitStack
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.hosting import played
from tests.server.test_players import Browser

pytestmark = pytest.mark.browser

SMALL = ("--set=map.width=32", "--set=map.height=32")
PUPILS = 30
NAME = '=1+1, <b>"x"</b>'


def test_the_teacher_sees_every_worlds_line_and_opens_one(player, tmp_path):
    page = player.page
    with played(tmp_path, "lesson", *SMALL) as (_, address), ExitStack() as tabs:
        for seed in range(PUPILS):
            tabs.close()  # so all but the last have left
            pupil = tabs.enter_context(Browser(address).tab())
            game = pupil.ask("start", scenario="lesson", seed=seed)["game"]
            pupil.ask("seek", tick=0)
            pupil.ask("step", ticks=40)
        pupil.ask("name", game=game, name=NAME)

        player.open(address)
        player.pause()
        player.click("Class")
        dialog = page.get_by_role("dialog", name="The class")
        chart = dialog.get_by_role("img", name="Paleness, mean of grazers")
        labels = chart.locator(".line text")
        expect(labels).to_have_count(PUPILS + 1)
        expect(labels.last).to_have_text(f"Player {PUPILS} {NAME}")
        boxes = labels.evaluate_all("all => all.map((it) => it.getBoundingClientRect().toJSON())")
        boxes.sort(key=lambda box: box["top"])
        assert all(above["bottom"] <= below["top"] + 1 for above, below in pairwise(boxes))
        assert boxes[-1]["bottom"] < page.viewport_size["height"]

        rows = dialog.get_by_role("listitem")
        expect(rows.nth(1)).to_contain_text("Lesson · 0:10 · away")
        pupil.ask("fork")
        pupil.ask("step", ticks=200)
        expect(rows.last).to_contain_text("Lesson · 1:00 · playing")

        dialog.get_by_label("Show").select_option(label="Population")
        expect(dialog.get_by_role("img", name="Number of grazers")).to_be_visible()
        expect(rows.last).to_contain_text(f"playing{pupil.ask('status')['population']}")
        with page.expect_download() as download:
            dialog.get_by_role("button", name="Download CSV").click()
        header, *table = csv.reader(download.value.path().read_text("utf-8-sig").splitlines())
        assert header[-2:] == [f"'{NAME} (Player {PUPILS})", f"twin of {NAME} (Player {PUPILS})"]
        assert len(header) == 1 + PUPILS + 2
        assert table[12][0] == "60"
        assert table[12][-2] == str(pupil.ask("status")["population"])

        rows.last.get_by_role("button").press("Enter")
        expect(dialog).to_be_hidden()
        assert game in page.url

        page.context.clear_cookies()
        player.visit(address)
        expect(player.button("Files")).to_be_visible()
        expect(player.button("Class")).to_be_hidden()
        page.close()  # before the server goes
