"""Does the server answer at top speed, shrug off a stalled client, and survive being killed?

python -m benchmarks.server [--side 160] [--seconds 20]
"""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from tests.hosting import EVERYWHERE, client_of, played
from wildkin.server.library.autosaves import AutosaveStore

ROUNDS = 4
STALLED_REQUESTS = 3000  # for far more bytes than the sockets' buffers hold


class Round(NamedTuple):
    creature_ticks: float  # a second
    waits: list[float]  # for commands, in seconds
    megabytes: float


def megabytes(process: subprocess.Popen[str]) -> float:
    return psutil.Process(process.pid).memory_info().rss / 2**20


def play(player: Any, process: subprocess.Popen[str], seconds: float) -> Round:
    """Ten times a second, as a browser would: take a frame of everything, and change something."""
    before, start, waits = player.ask("status"), time.perf_counter(), []
    while time.perf_counter() - start < seconds:
        player.ask("frame", **EVERYWHERE)
        time.sleep(0.1)
        asked = time.perf_counter()
        player.apply("place_food", food="apple", x=10, y=10)
        waits.append(time.perf_counter() - asked)
    after = player.ask("status")
    work = (after["tick"] - before["tick"]) * (after["population"] + before["population"]) / 2
    return Round(work / (time.perf_counter() - start), waits, megabytes(process))


def stall(stack: ExitStack, address: str) -> None:
    client = stack.enter_context(
        client_of(address, max_queue=1, close_timeout=0, ping_interval=None)
    )
    client.ask("join")
    for _ in range(STALLED_REQUESTS):
        client.socket.send(json.dumps({"ask": "frame", **EVERYWHERE}))
    time.sleep(2)  # for the buffers to fill


def report(name: str, rounds: list[Round]) -> float:
    waits = sorted(1000 * wait for each in rounds for wait in each.waits)
    print(
        f"{name}: {len(waits)} commands answered in {statistics.median(waits):.0f} ms (median), "
        f"{waits[len(waits) * 99 // 100]:.0f} ms (99th percentile), {waits[-1]:.0f} ms (worst)."
    )
    return statistics.median(each.creature_ticks for each in rounds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=160, help="of the map; 500 holds 20,000")
    parser.add_argument("--seconds", type=float, default=15, help="in each round")
    options = parser.parse_args()
    size = [f"--set=map.{key}={options.side}" for key in ("width", "height")]
    with (
        tempfile.TemporaryDirectory() as folder,
        played(folder, "wild", "--seed", 1001, *size) as (process, address),
        client_of(address) as player,
    ):
        player.ask("join")
        player.ask("speed", speed="top")
        play(player, process, 2 * options.seconds)
        # Alternating rounds, so that a busy spell on the machine slows both alike.
        alone, hindered = [], []
        for _ in range(ROUNDS):
            alone.append(play(player, process, options.seconds))
            with ExitStack() as stack:
                stall(stack, address)
                hindered.append(play(player, process, options.seconds))
        status = player.ask("status")
        print(f"{status['population']:,} creatures at {status['real_speed']:.0f} times real time.")
        rate = report("Alone", alone)
        ratio = report("Beside a stalled client", hindered) / rate
        print(f"Beside a stalled client the world runs at {ratio:.2f} of its speed.")
        memory = [
            f"{each.megabytes:.0f}" for pair in zip(alone, hindered, strict=True) for each in pair
        ]
        print(f"Memory after each round, alone and stalled by turns: {', '.join(memory)} MiB.")

        process.kill()
        process.wait()
        [card] = AutosaveStore(Path(folder)).survey().cards
        lost = (status["time"] - AutosaveStore(Path(folder)).read(card.game).world.time) / status[
            "real_speed"
        ]
        print(f"Killed, it lost the last {lost:.0f} real seconds.")


if __name__ == "__main__":
    main()
