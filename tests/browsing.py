"""Chromium, and a player who has only a mouse and eyes."""

import math
import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.hosting import PATIENCE, eventually

NO_CHROMIUM = (
    "There is no chromium on PATH. Install it (on Debian, `apt install chromium`), "
    "or set WILDKIN_CHROMIUM to the path of Chrome or Chromium."
)
FLAGS = [
    # Without these, panels leave holes in screenshots.
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
TWO_FRAMES = "new Promise((end) => requestAnimationFrame(() => requestAnimationFrame(end)))"
LAPTOP = {"width": 1366, "height": 768}


def find_chromium():
    return shutil.which(os.environ.get("WILDKIN_CHROMIUM") or "chromium")


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE * 1000 / 4)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS) as browser,
    ):
        yield browser


class Player:
    def __init__(self, page):
        self.page = page

    def open(self, address):
        """As the host, whose worlds are those that a test's own client joins."""
        self.visit(address.for_host)

    def visit(self, link):
        self.page.goto(link)
        self.wait_for_stage()

    def wait_for_stage(self):
        expect(self.page.locator("#stage")).to_have_attribute("data-ready", "true")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, name):
        self.button(name).click()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        return self.page.get_by_role("tabpanel", name=name)

    def pause(self):
        self.click("Pause")
        expect(self.button("Play")).to_be_visible()

    def sees(self, what, **wanted):
        """The creatures or things that it could point at, of those that match."""
        seen = self.page.evaluate("wildkin.inView()")[f"{what}s"]
        matching = (each for each in seen if wanted.items() <= each.items())
        return [each["id"] for each in matching if self._find(what, each["id"])]

    def _find(self, what, id):
        return self.page.evaluate("([what, id]) => wildkin.whereIs(what, id)", [what, id])

    def where(self, what, id):
        """Once it has come to rest on the screen."""

        def at_rest():
            before = self._find(what, id)
            self.page.evaluate(TWO_FRAMES)
            after = self._find(what, id)
            return before and after and math.dist(before.values(), after.values()) < 1 and after

        return eventually(at_rest)

    def lift(self, what, id):
        spot = self.where(what, id)
        self.page.mouse.move(**spot)
        self.page.mouse.down()
        self.page.mouse.move(spot["x"] + 12, spot["y"] - 12, steps=2)

    def drop_on(self, creature):
        self.page.mouse.move(**self.where("creature", creature), steps=3)
        self.page.mouse.up()

    def slide(self, name, share):
        """Drag a slider from its right end to a share of its length."""
        box = self.page.get_by_role("slider", name=name).bounding_box()
        middle = box["y"] + box["height"] / 2
        self.page.mouse.move(box["x"] + box["width"] - 4, middle)
        self.page.mouse.down()
        self.page.mouse.move(box["x"] + box["width"] * share, middle, steps=3)
        self.page.mouse.up()
