"""What ten times as much of each sort of input costs, in CPU time. Linear growth gives 10 at most.

python -m benchmarks.inputs [SORT]...
"""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import NamedTuple

import numpy as np
from PIL import Image

import wildkin
from wildkin.scenario import pictures

TICKS = 30
ROUNDS = 2
MAX_RATIO = 15  # past this it is not "about ten times"
SMALL = "map = { width = 32, height = 32 }\n"


class Sort(NamedTuple):
    amount: int  # the smaller of the two
    text: Callable[[int, Path], str]  # to lay over the wild; other files go in the folder
    overrides: Callable[[int], dict[str, object]] = lambda _: {}


def lines(line: str, after: str = SMALL) -> Callable[[int, Path], str]:
    """The line for each number, which takes the place of @."""
    return lambda amount, _: after + "\n".join(line.replace("@", str(n)) for n in range(amount))


def once(text: str) -> Callable[[int, Path], str]:
    """The text, with the amount in place of @."""
    return lambda amount, _: text.replace("@", str(amount))


def heightmap(rows: int, folder: Path) -> str:
    heights = np.random.default_rng(1).integers(2**16, size=(rows, 1600), dtype=np.uint16)
    Image.fromarray(heights).save(folder / "land.png")
    return 'map = { heightmap = "land.png", width = 80, sea_level = 0.5 }'


def kinds(amount: int, _: Path) -> str:
    rows = (f'kinds.k{n} = {{ about = "", count = 9, body.mass = 9 }}' for n in range(amount - 3))
    return SMALL + "\n".join(rows)


def genes(amount: int, _: Path) -> str:
    rows = (f"genes.g{n}.range = [0, 1]" for n in range(amount - 22))
    return f"{SMALL}kinds.grazer.count = 10_000\n" + "\n".join(rows)


def extends(depth: int, folder: Path) -> str:
    places = ", ".join(["[1.5, 1.5]"] * 1000)
    for n in range(depth):
        base = f"{n + 1}.toml" if n + 1 < depth else "wild"
        text = f'extends = "{base}"\nspawners.apple_tree.at = [{places}]'
        (folder / f"{n}.toml").write_text(text, encoding="utf-8")
    return f'extends = "0.toml"\n{SMALL}spawners.apple_tree.at = []'


def places(amount: int, _: Path) -> str:
    at = ", ".join(f"[{n % 30}.5, 1.5]" for n in range(amount))
    return f"map = {{ width = 32, height = 32, sea_level = 0 }}\nspawners.apple_tree.at = [{at}]"


def timed(command: str) -> Callable[[int, Path], str]:
    """All fall within the ticks that are run."""
    return lines(f"[[interventions]]\nminute = 0.01@\n{command}")


SORTS = {
    "tiles": Sort(128, once("map = { width = 256, height = @ }")),
    "creatures": Sort(5000, once("map = { width = 256, height = 256 }\nkinds.grazer.count = @")),
    "spawners": Sort(10_000, once("spawners.apple_tree.count = @")),
    "pixels": Sort(160, heightmap),
    "genes": Sort(25, genes),
    "kinds": Sort(10, kinds),
    "needs": Sort(2, lines('needs.n@.law = "linear"', after="")),
    "actions": Sort(2, lines('actions.a@ = { verb = "eat", need = "hunger" }', after="")),
    "terrains": Sort(2, lines('terrain.t@ = { colour = "#000000", share = 0.1 }', after="")),
    "memories": Sort(3, once("knowledge = { limited = true, slots = @ }")),
    "scent": Sort(64, once("map = { width = 256, height = @ }\nair.cell = 1\nscents.a = {}")),
    "comments": Sort(2000, lines(f"# {'-' * 40}")),
    "places": Sort(5000, places),
    "extends": Sort(1, extends),
    "overrides": Sort(
        23,
        once(SMALL),
        lambda amount: {
            f"genes.g{n}{part}": value
            for n in range(amount)
            for part, value in (("", {"range": [0, 1]}), (".weight", 2), (".upkeep", 0))
        },
    ),
    "interventions": Sort(100, timed('command = "set_abundance"\nlevel = 1')),
    "configures": Sort(10, timed('command = "configure"\noverrides = { "body.mass" = 7.@ }')),
}


def seconds(sort: Sort, amount: int) -> tuple[float, float, float]:
    """To load the scenario, to make its world, and to run it: each the least of a few rounds."""
    with TemporaryDirectory() as folder:
        path, text = Path(folder, "input.toml"), sort.text(amount, Path(folder))
        base = "" if text.startswith("extends") else 'extends = "wild"\n'
        path.write_text(base + text, encoding="utf-8")
        load = partial(wildkin.load_scenario, path, sort.overrides(amount))
        loading, making, running = np.min([_round(load) for _ in range(ROUNDS)], axis=0)
    return loading, making, running


def _round(load: Callable[[], wildkin.Scenario]) -> list[float]:
    pictures.extract.cache_clear()
    times = [process_time()]
    scenario = load()
    times.append(process_time())
    world = wildkin.World(scenario, 1)
    times.append(process_time())
    world.step(TICKS)
    return list(np.diff([*times, process_time()]))


def main(names: list[str]) -> None:
    print(f"{'input':14}{'from':>8}{'to':>9}   times the cost to load, make, run   seconds in all")
    worst = 0.0
    for name in names or SORTS:
        sort = SORTS[name]
        less, more = (np.array(seconds(sort, sort.amount * times)) for times in (1, 10))
        ratios = "".join(f"{ratio:6.1f}" for ratio in more / less)
        amounts = f"{sort.amount:8,}{10 * sort.amount:9,}"
        print(f"{name:14}{amounts}{ratios:>36}{more.sum():17.2f}", flush=True)
        worst = max(worst, *more / less)
    if worst > MAX_RATIO:
        sys.exit(f"A cost grew {worst:.0f} times, which is over {MAX_RATIO}.")


if __name__ == "__main__":
    main(sys.argv[1:])
