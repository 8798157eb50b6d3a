"""An old or locked-down browser shows the world, or says why it can't."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import wildkin
from tests.browsing import TWO_FRAMES
from tests.hosting import eventually, hosted
from tests.staging import game_of

pytestmark = pytest.mark.browser

WITHOUT = """
const getContext = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (sort, ...more) {
  return /%s/.test(sort) ? null : getContext.call(this, sort, ...more);
};
"""
MAP = {"x": 320, "y": 130, "width": 640, "height": 480}


@pytest.fixture
def address(player, tmp_path):
    """At dusk and with scent, so that every shader is used."""
    small = {"map": {"width": 32, "height": 24}, "time.day": 20}
    world = wildkin.World("living-world", 1, overrides=small)
    world.step(world.scenario.ticks(6))
    with hosted(game_of(world), tmp_path) as address:
        yield address
        player.page.close()


def test_webgl_1_draws_what_webgl_2_does(player, address):
    def look():
        player.page.evaluate(TWO_FRAMES)
        shot = player.page.screenshot(clip=MAP)
        return np.asarray(Image.open(io.BytesIO(shot)).convert("RGB"), float)

    player.open(address)
    player.click("Musk")
    wanted = look()
    player.page.add_init_script(WITHOUT % "webgl2")
    player.page.reload()
    player.wait_for_stage()
    player.click("Musk")
    eventually(lambda: np.abs(look() - wanted).mean() < 6)


def test_with_no_webgl_the_page_says_what_is_needed(player, address):
    player.page.add_init_script(WITHOUT % "webgl")
    player.page.goto(address.for_host)
    expect(player.page.get_by_role("alert")).to_contain_text("Turn on graphics acceleration")
