"""Does ten times the message cost ten times as much, and is one past a limit refused cheaply?

python -m benchmarks.messages

It gives the CPU time of `wildkin serve`, and the longest that a second client waited meanwhile.
"""

import json
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import psutil
from websockets.exceptions import ConnectionClosed

from tests.hosting import client_of, launched

SIDE = 512
ARGUMENTS = ["wild", "--seed=1001", f"--set=map.width={SIDE}", f"--set=map.height={SIDE}"]
ARGUMENTS += [f"--set=kinds.{kind}.per_1000_tiles=3" for kind in ("grazer", "scavenger", "hunter")]
CONFIGURE = {"command": "configure", "overrides": {"breeding.cost": 1}}
LOOK_SECONDS = 0.02


def advance(commands: list[Any]) -> list[Any]:
    return [{"ask": "advance", "area": [0, 0, 1, 1], "commands": commands}]


def heights(values: int, value: Any = 0.5) -> list[Any]:
    rows = [[value] * 500] * (values // 500)
    return advance([{"command": "set_elevation", "x": 0, "y": 0, "elevation": rows}])


def moves(count: int) -> list[Any]:
    return advance([{"command": "move", "id": n % 1000, "x": 9, "y": 9} for n in range(count)])


def overrides(count: int) -> list[Any]:
    return advance([{"command": "configure", "overrides": {f"a.k{n}": 1 for n in range(count)}}])


# Each makes messages of a size, and is tried at the largest size here and at a tenth of it.
WITHIN: dict[str, tuple[Callable[[int], list[Any]], int]] = {
    "moves in one advance": (moves, 20_000),
    "malformed commands": (lambda count: advance([{"command": "hirt"}] * count), 20_000),
    "configures": (lambda count: advance([CONFIGURE] * count), 30),
    "unknown overrides": (overrides, 100_000),
    "heights": (heights, 250_000),
    "malformed heights": (lambda count: heights(count, "a"), 250_000),
    "requests sent ahead": (lambda count: [{"ask": "status"}] * count, 1000),
}
PAST = {
    "20,000 configures": advance([CONFIGURE] * 20_000),
    "290,000 commands": advance([7] * 290_000),
    "a million values": advance([[0] * 10**6]),
    "3 MiB": [{"ask": "x" * 3 * 2**20}],
    # More would fill the socket, and this client can't read while it is blocked in a write.
    "5,000 requests sent ahead": [{"ask": "status"}] * 5000,
    "5 MiB": [{"ask": "x" * 5 * 2**20}],
}


class Cost(NamedTuple):
    seconds: float  # of the server's CPU
    megabytes: float  # the most that the server grew by
    wait: float  # the other client's longest
    errors: list[str]


def exchange(client: Any, messages: list[str]) -> list[str]:
    with ThreadPoolExecutor(1) as sender:
        sender.submit(lambda: [client.socket.send(message) for message in messages])
        try:
            answers = [client.socket.recv() for _ in messages]
        except ConnectionClosed as closing:
            return [str(closing)]
    texts = (json.loads(answer) for answer in answers if isinstance(answer, str))
    return [text["error"] for text in texts if "error" in text]


def cost(server: psutil.Process, client: Any, other: Any, requests: list[Any]) -> Cost:
    """With `other`, its requests are part of the CPU time."""
    messages = [json.dumps(request, separators=(",", ":")) for request in requests]
    time.sleep(1)  # for the allowance to refill
    used, size, wait = sum(server.cpu_times()[:2]), server.memory_info().rss, 0.0
    peak = size
    with ThreadPoolExecutor(1) as pool:
        errors = pool.submit(exchange, client, messages)
        while not errors.done():
            peak, asked = max(peak, server.memory_info().rss), time.perf_counter()
            if other:
                other.ask("status")
            wait = max(wait, time.perf_counter() - asked)
            time.sleep(LOOK_SECONDS)
    return Cost(sum(server.cpu_times()[:2]) - used, (peak - size) / 2**20, wait, errors.result())


def main() -> None:
    with launched([sys.executable, "-m", "wildkin"], *ARGUMENTS) as (process, other):
        server = psutil.Process(process.pid)
        address = "http://{}:{}/".format(*other.socket.remote_address)
        print(f"{other.ask('status')['population']:,} creatures.")
        with client_of(address, ping_interval=None) as client:  # a ping would wait behind a flood
            print("| within the limits | CPU | times a tenth's | MiB more | another waits |")
            for name, (make, most) in WITHIN.items():
                beside = cost(server, client, other, make(most))
                # Ten of the small, as the system counts CPU time in hundredths of a second.
                small = cost(server, client, None, make(most // 10) * 10).seconds / 10
                large = cost(server, client, None, make(most)).seconds
                print(
                    f"| {most:,} {name} | {large:.2f} s | {large / small:.1f} "
                    f"| {beside.megabytes:.0f} | {beside.wait:.2f} s |"
                )
            print("| past them | CPU | MiB more | another waits | refusals |")
            for name, requests in PAST.items():
                past = cost(server, client, other, requests)
                print(
                    f"| {name} | {past.seconds:.2f} s | {past.megabytes:.0f} | {past.wait:.2f} s "
                    f"| {len(past.errors):,}: {''.join(past.errors[:1])} |"
                )
        print(f"The world goes on, to tick {other.ask('step')['tick']}.")


if __name__ == "__main__":
    main()
