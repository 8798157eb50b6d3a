"""How much script time does the browser spend on a frame?

python -m benchmarks.frames

It is all the page's script time, panels and messages included, over the frames drawn. Software
rendering draws few frames a second, so each bears more of that other work than with a GPU.
"""

import tempfile
import time
from typing import Any

from tests.browsing import LAPTOP, NO_CHROMIUM, Player, chromium, find_chromium
from tests.hosting import client_of, eventually, played

FIGURES, TOKENS = 200, 20_000
SECONDS = 20
SHARPNESS = 0.25  # fewer pixels leave the script as it is, and let software draw more frames

# Times the page's animation callbacks, and counts those that draw.
STOPWATCH = """
window.frameTimes = [];
let drew = false;
const clear = WebGL2RenderingContext.prototype.clear;
WebGL2RenderingContext.prototype.clear = function (mask) { drew = true; clear.call(this, mask); };
const request = window.requestAnimationFrame;
window.requestAnimationFrame = (callback) => request((now) => {
  const start = performance.now();
  drew = false;
  callback(now);
  if (drew) frameTimes.push(performance.now() - start);
});
"""


def measure(player: Player, name: str) -> None:
    page = player.page
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def script_seconds() -> Any:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "ScriptDuration")

    time.sleep(SECONDS / 2)  # for the script to be compiled
    first, before = page.evaluate("wildkin.inView()"), script_seconds()
    page.evaluate("frameTimes.length = 0")  # only now, as frames are drawn during that count
    time.sleep(SECONDS)
    spent, times = script_seconds() - before, sorted(page.evaluate("frameTimes"))
    last = page.evaluate("wildkin.inView()")
    print(
        f"{name}: {first['figures']} to {last['figures']} figures and {first['tokens']:,} to "
        f"{last['tokens']:,} tokens, over {len(times)} frames. All script: "
        f"{1000 * spent / len(times):.1f} ms a frame. "
        f"Drawing alone: {times[len(times) // 2]:.1f} ms (median), "
        f" {times[len(times) * 95 // 100]:.1f} ms (95th percentile)."
    )


def near(player: Player, folder: str, name: str = "Near", *settings: str) -> None:
    crowd = "--set=kinds.orphib.count=200"
    with played(folder, "garden", "--seed", 1001, crowd, *settings) as (_, address):
        player.open(address)
        zoom_out(player, "figures", FIGURES)
        measure(player, name)


def beasts(player: Player, folder: str) -> None:
    """The same crowd on four legs. A scavenger has more parts than most."""
    figure = ("--set=figure.stance=four_legged", "--set=figure.animal=scavenger")
    near(player, folder, "Near, on four legs", *figure)


def far(player: Player, folder: str) -> None:
    size = [f"--set=map.{key}=540" for key in ("width", "height")]
    with played(folder, "wild", "--seed", 1001, *size) as (_, address), client_of(address) as other:
        player.open(address)
        other.ask("join")
        eventually(lambda: other.ask("status")["population"] > TOKENS)
        zoom_out(player, "tokens", TOKENS)
        measure(player, "Far")


def zoom_out(player: Player, what: str, count: int) -> None:
    while player.page.evaluate(f"wildkin.inView().{what}") < count:
        player.click("Zoom out")
        time.sleep(1)


def main() -> None:
    if not find_chromium():
        raise SystemExit(NO_CHROMIUM)
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        for scene in (near, beasts, far):
            with browser.new_page(viewport=LAPTOP, device_scale_factor=SHARPNESS) as page:
                page.add_init_script(STOPWATCH)
                scene(Player(page), folder)


if __name__ == "__main__":
    main()
