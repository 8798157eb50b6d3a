"""With the most food and no hunters, at top speed, does a pause still answer within a second?

python -m benchmarks.pause [--minutes 10]
"""

import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

import wildkin
from tests.hosting import client_of, fetch, played

MAX_SECONDS = 1
PAUSE_EVERY = 5  # real seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="of real time")
    minutes = parser.parse_args().minutes
    with (
        tempfile.TemporaryDirectory() as folder,
        played(folder, "wild", "--seed=1001", "--set=kinds.hunter=false") as (_, address),
        client_of(address) as player,
    ):

        def grown() -> float:
            path = Path(folder, "seen.wildkin")
            path.write_bytes(fetch(f"{address}api/games/{game}/save")[1])
            return wildkin.load(path).ledger()["grown"]

        game, waits = player.ask("join")["game"], []
        player.apply("set_abundance", level=10)
        for _ in range(round(60 * minutes / PAUSE_EVERY)):
            player.ask("speed", speed="top")
            end = time.monotonic() + PAUSE_EVERY
            while time.monotonic() < end:  # as a browser does
                player.ask("frame")
                time.sleep(0.15)
            asked = time.perf_counter()
            status = player.ask("speed", speed=0)
            waits.append(time.perf_counter() - asked)
        before = grown()
        player.ask("step", ticks=100)
        growth = grown() - before
    print(
        f"After {status['time'] / 60:,.0f} simulated minutes: {status['population']:,} creatures "
        f"of at most {status['population_limit']:,}, and {status['refused_births']:,} births "
        f"refused. In 100 more ticks, food of {growth:,.0f} energy grew.\n"
        f"{len(waits)} pauses were answered in {1000 * statistics.median(waits):.0f} ms (median), "
        f"{1000 * max(waits):.0f} ms (worst)."
    )
    sys.exit(max(waits) > MAX_SECONDS or growth <= 0)


if __name__ == "__main__":
    main()
