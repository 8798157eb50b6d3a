"""Runs a job on whichever commit is on the path: a turn for each line read, and a line in reply.

It uses only public names, as it must run on any commit.
"""

import ctypes
import gc
import json
import runpy
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

import wildkin
from benchmarks.speed.timing import Turn, timed

SEED = 1001
_TICKS_A_LOOK = 20  # between two looks at the mean generation, which takes about 200


def scenario(name: str, side: int | None, settling: int, ticks: int) -> Iterator[Turn]:
    size = {"map.width": side, "map.height": side} if side else {}
    world = wildkin.World(name, SEED, overrides=size)
    world.step(settling)
    return (timed(world, ticks) for _ in count())


def wild(creatures: int, threads: int, ticks: int) -> Iterator[Turn]:
    """Tiling a world takes private names, so the commit's own benchmark does it."""
    worlds = Path(wildkin.__file__).parents[2] / "benchmarks" / "speed" / "worlds.py"
    world = runpy.run_path(str(worlds))["typical"](creatures, threads)
    gc.collect()  # the small world and the copies of its tables
    with suppress(OSError, AttributeError):  # glibc would hold on to their memory
        ctypes.CDLL("libc.so.6").malloc_trim(0)
    return (timed(world, ticks, by_clock=threads > 1) for _ in count())


def origins() -> Iterator[Turn]:
    """Each turn takes the mean generation past the next whole number. Looking is not timed."""
    world = wildkin.World("origins", SEED)

    def turn(generation: int) -> Turn:
        parts = [timed(world, _TICKS_A_LOOK)]
        while world.creatures()["generation"].mean() < generation:
            parts.append(timed(world, _TICKS_A_LOOK))
        seconds, ticks, creatures = map(sum, zip(*parts, strict=True))
        return Turn(seconds, ticks, creatures / len(parts))

    return map(turn, count(1))


def main() -> None:
    job, *arguments = json.loads(sys.argv[1])
    turns = {it.__name__: it for it in (scenario, wild, origins)}[job](*arguments)
    print("ready", flush=True)
    for _ in sys.stdin:
        print(json.dumps(next(turns)), flush=True)
