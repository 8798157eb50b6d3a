"""Does the game's server keep its invariants, at a cost that levels off, as clients come and go?

python -m benchmarks.soak.server [--minutes 30] [--out out]
"""

import argparse
import logging
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl
import psutil

import wildkin
from benchmarks.soak.samples import CRITERION, keep, level_off, verdict
from benchmarks.soak.visitor import visit
from benchmarks.soak.yardstick import Yardstick
from tests.hosting import client_of, fetch, played

VISITORS_AT_ONCE = 3
VISITS_A_ROUND = 8
TIMED_TICKS = 400


def sample(server: psutil.Process, address: str, game: str, folder: Path) -> dict[str, Any]:
    """Between rounds, so that the server's CPU time goes on the ticks alone."""
    with client_of(address) as client:
        client.ask("join", game=game)
        client.ask("speed", speed=0)
        client.ask("unfork")
        (folder / "now.wildkin").write_bytes(fetch(f"{address}api/games/{game}/save")[1])
        wildkin.load(folder / "now.wildkin").check()
        began = sum(server.cpu_times()[:2])
        status = client.ask("step", ticks=TIMED_TICKS)
        spent = sum(server.cpu_times()[:2]) - began
        client.ask("speed", speed=1)
    return {
        "tick": status["tick"],
        "population": status["population"],
        "mebibytes": server.memory_info().rss >> 20,
        "threads": server.num_threads(),
        "sockets": len(server.net_connections()),
        "ms_a_tick": round(1000 * spent / TIMED_TICKS, 3),
        "warnings": int(status["warning"] is not None),
    }


def soak(minutes: float, folder: Path) -> tuple[pl.DataFrame, Counter[str]]:
    yardstick, done, rows = Yardstick(), Counter[str](), []
    with (
        played(folder, "living-world", "--seed", 1001) as (process, address),
        ThreadPoolExecutor(VISITORS_AT_ONCE) as visitors,
    ):
        with client_of(address) as client:
            game = client.ask("join")["game"]
        began = time.monotonic()
        while time.monotonic() - began < 60 * minutes:
            seeds = range(done["visits"], done["visits"] + VISITS_A_ROUND)
            done = sum(visitors.map(partial(visit, address, game), seeds), done)
            row = {"minute": round((time.monotonic() - began) / 60, 2)}
            row |= sample(psutil.Process(process.pid), address, game, folder)
            rows.append(row | {"yardstick_ms": round(yardstick.ms_a_tick(), 3)})
            print(rows[-1], flush=True)
    return pl.DataFrame(rows), done


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30, help="3 or more")
    parser.add_argument("--out", type=Path, default="out")
    options = parser.parse_args()
    print("check() must hold after each round of visits, and the server must meet no fault.")
    print(CRITERION)
    logging.getLogger("websockets.client").disabled = True  # visitors cut their own sockets
    with TemporaryDirectory() as folder:
        samples, done = soak(options.minutes, Path(folder))
    print(", ".join(f"{count:,} {what}" for what, count in done.most_common()))
    panels = [("tick",), ("population",), ("mebibytes",), ("threads", "sockets")]
    keep(samples, options.out / "soak-server", [*panels, ("ms_a_tick", "yardstick_ms")])
    print(f"pass: check() held after each of {len(samples)} rounds")
    faults = done["faults"] + samples["warnings"].sum()
    sound = verdict(f"the server met {faults} faults", not faults)
    sys.exit(not (level_off(samples) and sound))


if __name__ == "__main__":
    main()
