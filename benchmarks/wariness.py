"""Do deer that a scripted player hunts come to flee from further off, and unhunted deer not?

python -m benchmarks.wariness [--seeds 12] [--generations 15]
"""

import argparse
import math
import sys
from functools import partial
from pathlib import Path

import numpy as np

import wildkin
from benchmarks import seeds
from benchmarks.infection import with_interval
from wildkin import commands as c
from wildkin.experiments.runs import Run, run_arms

SCENARIO = Path(__file__).with_name("deer.toml")
PACE, RANGE, RELOAD = 1.2, 8, 1  # the player's: tiles a second, tiles and seconds
STEP = 0.5  # seconds between the player's moves
GOAL = 1.5  # of the flight distance at the start
MOST_SEEDS = 0.8  # the share in which the hunted must reach that; the unhunted may in none
# An open plain, on which the deer stand still until they flee.
STAGE = {
    "map.sea_level": 0,
    "kinds.deer.count": 0,
    "actions": {"mate": False, "drink": False, "migrate": {"pace": 0}},
}


class Player:
    """Walks toward the nearest deer that is not running, and shoots one that is within range.

    It knows only what a frame draws: where each deer is, and its pose.
    """

    def __init__(self, world: wildkin.World) -> None:
        self.world, self.place = world, np.array([32.0, 32.0])
        self.loaded_at, self.kills = 0.0, 0

    def play(self) -> None:
        world = self.world
        world.apply(c.PlaceActor(name="player", x=self.place[0], y=self.place[1]))
        frame = world.advance(STEP, budget=math.inf)
        calm = frame.pose != "flee"
        offsets = np.column_stack([frame.x, frame.y])[calm] - self.place
        if not len(offsets):
            return
        distances = np.hypot(*offsets.T)
        nearest = distances.argmin()
        if distances[nearest] > RANGE:
            self.place += offsets[nearest] / distances[nearest] * PACE * STEP
        elif world.time >= self.loaded_at:
            world.apply(c.Hurt(id=frame.id[calm][nearest], amount=1, by="player"))
            self.loaded_at, self.kills = world.time + RELOAD, self.kills + 1


def flight_distance(world: wildkin.World) -> float:
    """Walk up to a copy of each deer, and return the mean distance at which they first flee."""
    stage = wildkin.World(SCENARIO, world.seed, overrides=STAGE)
    for id in world.creatures()["id"]:
        rested = world.export(id) | {"needs": dict.fromkeys(world.scenario.needs, 1), "age": 60}
        stage.apply(c.Release(creature=rested, x=40, y=32))
    fled, dt = dict.fromkeys(stage.creatures()["id"], 0.0), stage.scenario.time.tick
    for x in np.arange(22, 40, PACE * dt):
        stage.apply(c.PlaceActor(name="player", x=x, y=32))
        before = stage.creatures()
        stage.step()
        for id, east, south in before.filter(stage.creatures()["action"] == "flee")[
            "id", "x", "y"
        ].rows():
            fled[id] = fled[id] or math.hypot(east - x, south - 32)
    return sum(fled.values()) / len(fled)


def trial(is_hunted: bool, generations: float, seed: int) -> Run:
    world = wildkin.World(SCENARIO, seed)
    start, player = flight_distance(world), Player(world)
    while world.population and world.creatures()["generation"].mean() < generations:
        for _ in range(20):
            player.play() if is_hunted else world.run(minutes=STEP / 60)
    end = flight_distance(world) if world.population else math.nan
    toll = world.death_toll()["deaths"].sum()
    measures = {"start": start, "end": end, "ratio": end / start, "deer": world.population}
    return Run(measures | {"minutes": world.time / 60, "shot": player.kills / toll})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=float, default=15)
    options, numbers = seeds.parse(parser, 12)
    arms = {
        name: partial(trial, name == "hunted", options.generations)
        for name in ("hunted", "unhunted")
    }
    runs = run_arms(arms, numbers, options.workers, None)
    columns = ("start", "end", "ratio", "deer", "minutes", "shot")
    print(f"| | {' | '.join(columns)} | least and greatest ratio | seeds at {GOAL} or more |")
    print("|---" * 9 + "|")
    reached = {}
    for arm in arms:
        ratios = runs.of(arm, "ratio").fill_nan(0).fill_null(0)  # a herd that died out
        reached[arm] = (ratios >= GOAL).sum()
        cells = [with_interval(runs.of(arm, name).drop_nulls().to_list()) for name in columns]
        cells += [f"{ratios.min():.2f}, {ratios.max():.2f}", f"{reached[arm]} of {len(numbers)}"]
        print(f"| {arm} | {' | '.join(cells)} |")
    holds = reached["hunted"] >= MOST_SEEDS * len(numbers) and not reached["unhunted"]
    sys.exit(0 if holds else "Hunting did not make the difference that it should.")


if __name__ == "__main__":
    main()
