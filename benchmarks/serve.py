"""What does a frame cost through `wildkin serve`, against the same frame in Python?

python -m benchmarks.serve [--creatures 5000] [--seconds 60] [--program MyGame/wildkin/wildkin]

Each frame moves the player and advances a sixtieth of a second, with every creature in view.
"""

import argparse
import json
import math
import subprocess
import sys
import time

import numpy as np
import psutil
from websockets.sync.client import connect

import wildkin
from benchmarks.speed.worlds import CREATURES_A_TILE
from wildkin.commands import PlaceActor

FRAME = 1 / 60
SEED = 1001


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--creatures", type=int, default=5000)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--program", help="that of a shipped folder")
    asked = parser.parse_args()
    side = round((asked.creatures / CREATURES_A_TILE) ** 0.5)
    overrides = {"map.width": side, "map.height": side}
    world = wildkin.World("wild", SEED, overrides=overrides)
    player = PlaceActor(name="player", x=side / 2, y=side / 2)
    request = json.dumps({"ask": "advance", "seconds": FRAME, "commands": [player.model_dump()]})

    command = [asked.program] if asked.program else [sys.executable, "-m", "wildkin"]
    command += ["serve", "wild", "--child", "--port=0", f"--seed={SEED}"]
    command += [f"--set={key}={value}" for key, value in overrides.items()]
    start = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        address = json.loads(server.stdout.readline())["address"]
        print(f"Ready in {time.perf_counter() - start:.1f} s.")
        with connect(address, proxy=None, max_size=None) as socket:
            socket.recv()
            process, rows = psutil.Process(server.pid), []
            world.advance(0)
            before = sum(process.cpu_times()[:2])
            for _ in range(round(asked.seconds / FRAME)):
                start = time.perf_counter()
                socket.send(request)
                size = len(socket.recv())
                waited, between = time.perf_counter() - start, time.thread_time()
                world.apply(player)
                seen = len(world.advance(FRAME, budget=math.inf))
                rows.append((waited, time.thread_time() - between, size, seen))
            served = (sum(process.cpu_times()[:2]) - before) / len(rows)

    waited, direct, size, seen = np.mean(rows, axis=0)
    print(f"{seen:,.0f} creatures, in {size / 1000:,.0f} kB a frame.")
    print(f"The server's CPU time: {1000 * served:.2f} ms, {served / direct:.1f} times Python's.")
    print(f"A round trip, by the clock: {1000 * waited:.2f} ms.")


if __name__ == "__main__":
    main()
