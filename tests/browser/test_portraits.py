"""A field guide draws its portraits with the game's own script."""

import pytest

from tests.staging import meadow, spawn
from wildkin.lab.fauna.guide import write_guide
from wildkin.records.fauna import pack
from wildkin.world import simulation_of

pytestmark = pytest.mark.browser

# The mean red, green and blue of what is drawn, and the share of the canvas that it covers.
MEASURE = """(canvas) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const sums = [0, 0, 0, 0];
  for (let at = 0; at < data.length; at += 4)
    if (data[at + 3] === 255) [...data.slice(at, at + 3), 1].forEach((it, i) => (sums[i] += it));
  return [...sums.slice(0, 3).map((sum) => sum / sums[3]), (4 * sums[3]) / data.length];
}"""


def test_a_guide_draws_a_fox_as_a_red_animal_with_no_network(browser, tmp_path):
    world = meadow({"figure.animal": "fox"})
    spawn(world, "grazer", 5, 5)
    (tmp_path / "pack.json").touch()
    guide = tmp_path / "pack.html"
    write_guide(guide, pack(simulation_of(world).engine), world, tmp_path / "pack.json")
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto(guide.as_uri())
        red, green, blue, covered = page.locator(".plate canvas").evaluate(MEASURE)
    assert covered > 0.1
    assert red > 1.2 * green > 1.2 * blue
