"""Setting scenes on the test scenarios, and watching them play."""

import os
import subprocess
import sys
import threading
from pathlib import Path
from typing import NamedTuple

import wildkin
from wildkin.commands import PaintTerrain, PlaceFood, Spawn
from wildkin.game.game import Game
from wildkin.runtime import threads as pool
from wildkin.world import simulation_of

MEADOW = Path(__file__).with_name("meadow.toml")
VALLEY = Path(__file__).with_name("valley.toml")
YARD = Path(__file__).with_name("yard.toml")
PLAYGROUND = Path(__file__).with_name("playground.toml")
MENAGERIE = Path(__file__).with_name("menagerie.toml")
DIPLOIDS = Path(__file__).with_name("diploids.toml")
DT = 0.1  # seconds in a tick, in all of them


def meadow(overrides=None, seed=0):
    return wildkin.World(MEADOW, seed, overrides=overrides)


def valley(overrides=None, seed=0, threads=1):
    return wildkin.World(VALLEY, seed, overrides=overrides, threads=threads)


def yard(overrides=None, seed=0):
    return wildkin.World(YARD, seed, overrides=overrides)


def engine_of(world):
    return simulation_of(world).engine


def game_of(world):
    return Game(simulation_of(world))


def spawn(world, kind, x, y, genes=None, age=None, **needs):
    """Add one creature, by default grown and content, and return its id."""
    return world.apply(Spawn(kind=kind, x=x, y=y, genes=genes or {}, age=age, needs=needs))[0]


def couple(world, x=10, y=10, first=None, second=None, hunger=(1, 1)):
    """Two grazers within reach of each other, with these genes, who both wish to mate."""
    return (
        spawn(world, "grazer", x, y, first, mating=0, hunger=hunger[0]),
        spawn(world, "grazer", x + 0.5, y, second, mating=0, hunger=hunger[1]),
    )


def court(world, x=12, y=12):
    """A suitor, and within its reach a partner that has had its first thought."""
    partner = spawn(world, "orphib", x + 0.7, y)
    world.step()
    return spawn(world, "orphib", x, y, mating=0), partner


def place(world, food, x, y, energy=None):
    """Put down one piece of food, and return its id."""
    world.apply(PlaceFood(food=food, x=x, y=y, energy=energy))
    return world.food()["id"].max()


def paint(world, terrain, x, y, width=1, height=1):
    world.apply(PaintTerrain(terrain=terrain, x=x, y=y, width=width, height=height))


def by_id(frame):
    return {row["id"]: row for row in frame.to_dicts()}


def look(world, creature):
    return world.creatures().filter(id=creature).row(0, named=True)


def spot(row):
    return row["x"], row["y"]


def happened(world, event):
    return world.events().filter(event=event)


def wait(world, seconds):
    world.step(round(seconds / world.scenario.time.tick))


def wait_until(world, condition, within):
    """Step until `condition()` holds, and fail if it takes over `within` simulated seconds."""
    deadline = world.time + within
    while not condition():
        assert world.time < deadline, f"It had not happened after {within} s."
        world.step()


def follow(world, creature, seconds):
    """The creature's row after each tick."""
    rows = []
    for _ in range(round(seconds / DT)):
        world.step()
        rows.append(look(world, creature))
    return rows


class Scene(NamedTuple):
    time: float
    creatures: dict
    food: dict


def film(world, ticks, *phases):
    """For each tick, a scene from the end of each of the phases."""
    reels = {phase: [] for phase in phases}
    for phase, reel in reels.items():

        def camera(view, reel=reel):
            reel.append(Scene(view.time, by_id(world.creatures()), by_id(world.food())))

        world.add_system(camera, name=f"camera_{phase}", after=phase)
    world.step(ticks)
    return list(zip(*reels.values(), strict=True))


def rules_of(world, creature):
    return world.scenario.biologies[creature["kind"]]


def in_new_process(code, *arguments, hash_seed=0):
    """What Python prints on running `code`."""
    command = [sys.executable, "-c", code, *map(str, arguments)]
    environment = os.environ | {"PYTHONHASHSEED": str(hash_seed)}
    done = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=600)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def trace_large_tables(monkeypatch):
    """Have NumPy allocate them, as tracemalloc doesn't see memory that is mapped."""
    monkeypatch.setattr("wildkin.runtime.tables._LARGE", 2**62)


def split_every_stage(monkeypatch):
    """Make pools split even two rows. The list returned gains each such stage's threads."""
    threads_by_stage, run = [], pool.Pool.run

    def watched(self, rows, job):
        threads = set()
        if rows > 1:
            threads_by_stage.append(threads)
        run(self, rows, lambda *span: (threads.add(threading.get_ident()), job(*span)))

    monkeypatch.setattr("wildkin.simulation.CAN_LINK", False)  # so that it goes system by system
    monkeypatch.setattr(pool, "MIN_ROWS_A_THREAD", 1)
    monkeypatch.setattr(pool.Pool, "run", watched)
    return threads_by_stage
