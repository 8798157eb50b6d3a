"""Does a command on one creature or a few tiles cost the same in a world of any size?

python -m benchmarks.commands

Each is timed as the first after a tick, and then as a later one. It fails if either costs over
twice as much in the large world. A large tick pushes Python itself out of the processor's caches,
which slows whatever comes next. So a first command is allowed what that adds to the control, which
only sets one number.
"""

import argparse
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterator

import wildkin
from wildkin import commands as c
from wildkin.world import simulation_of

MOST = 2.0
CONTROL = "SetAbundance, the control"


def script(world: wildkin.World, turn: int) -> Iterator[tuple[str, c.Command]]:
    """Each command in turn, with its label. They are for other creatures in each turn."""
    engine = simulation_of(world).engine
    rows = (engine.counters.creatures * (turn * 3 + it + 1) * 37 // 1009 for it in range(3))
    chosen = [engine.state.creatures[row % engine.counters.creatures] for row in rows]
    (id, other, last), name = (int(it.id) for it in chosen), f"actor {turn}"
    x, y = float(chosen[0].x), float(chosen[0].y)
    yield CONTROL, c.SetAbundance(level=1)
    yield "Feed", c.Feed(id=id, energy=1)
    yield "Edit", c.Edit(id=id, genes={"speed": 2})
    yield "Move", c.Move(id=id, x=x, y=y)
    yield "PickUp", c.PickUp(id=id)
    yield "Drop", c.Drop(id=id, x=x, y=y)
    yield "TakeControl", c.TakeControl(id=id)
    yield "Steer", c.Steer(id=id, x=x, y=y)
    yield "PlaceActor", c.PlaceActor(name=name, x=x, y=y)
    yield "MakeNoise", c.MakeNoise(x=x, y=y, radius=4)
    yield "RemoveActor", c.RemoveActor(name=name)
    yield "Hurt", c.Hurt(id=other, amount=0.1)
    yield "Hurt, fatally", c.Hurt(id=other, amount=1)
    yield "Remove", c.Remove(id=last)
    yield "Spawn", c.Spawn(kind="grazer", x=x, y=y)
    meat = int(engine.counters.next_thing_id)
    yield "PlaceFood", c.PlaceFood(food="carcass", x=x, y=y)
    yield "Harvest, the last of it", c.Harvest(id=meat, energy=1e6)
    yield "RaiseLand", c.RaiseLand(x=x, y=y, radius=2, amount=0.01)
    yield "Block", c.Block(x=x, y=y)
    yield "Unblock", c.Unblock(x=x, y=y)
    yield "BuildFence", c.BuildFence(fence="rail", x=x, y=y, to_x=x, to_y=abs(y - 3))
    yield "RemoveFences", c.RemoveFences(x=x, y=y)


def measure(side: int, rounds: int) -> tuple[int, float, dict[str, list[float]]]:
    """The population, a tick's seconds, and each command's as the first and as a later one."""
    rules = {"map.width": side, "map.height": side, "fences.rail": {"height": 1}}
    world = wildkin.World("wild", 1, overrides=rules)
    simulation_of(world).prepare_for_frames()  # as for a host, so that tables seldom grow
    spent, ticks = defaultdict(list), []
    for turn in range(1 + 6 * rounds):
        is_first = turn % 6 == 1
        for label, command in script(world, turn):
            if is_first:
                began = time.thread_time()
                world.step()
                ticks.append(time.thread_time() - began)
            began = time.thread_time()
            try:
                world.apply(command)
            except wildkin.WildkinError:  # such as for one that has just died
                continue
            spent[label, is_first].append(time.thread_time() - began)
    medians = {
        label: [statistics.median(spent[label, it]) for it in (True, False)] for label, _ in spent
    }
    return world.population, statistics.median(ticks), medians


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--sides", type=int, nargs=2, default=(420, 1600), help="in tiles")
    parser.add_argument("--rounds", type=int, default=7)
    arguments = parser.parse_args()
    results = [measure(side, arguments.rounds) for side in arguments.sides]
    for population, tick, _ in results:
        print(f"{population:,} creatures: a tick takes {tick * 1e3:.1f} ms")
    small, large = (medians for _, _, medians in results)
    cold = max(0.0, large[CONTROL][0] - small[CONTROL][0])
    headings = "first after a tick", "first, allowing for caches", "later"
    print(f"{'microseconds':26}" + "".join(f"{it:>28}" for it in headings))
    holds = True
    for label, (first, later) in small.items():
        pairs = (first, large[label][0]), (first, large[label][0] - cold), (later, large[label][1])
        cells = (f"{a * 1e6:12.0f}{b * 1e6:7.0f}{b / a:7.1f} x" for a, b in pairs)
        print(f"{label:26}{''.join(cells)}")
        holds &= all(b <= MOST * a for a, b in pairs[1:])
    return holds


if __name__ == "__main__":
    sys.exit(not main())
