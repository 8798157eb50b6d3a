"""A second brings the same whatever the tick. benchmarks/ticks.py tries whole worlds."""

import pytest

from tests.staging import engine_of, happened, look, meadow, place, spawn, wait, yard
from wildkin.commands import PlaceSpawner, Spawn, Steer, TakeControl

TICKS = pytest.mark.parametrize("tick", [0.025, 0.1, 0.3, 0.5])
DAY = 86400


def stage(tick, overrides=None, seed=0):
    return meadow({"time.tick": tick, "mind.interval": 0.5} | (overrides or {}), seed)


@TICKS
def test_the_nearer_of_two_wins_the_race_for_a_bite(tick):
    for seed in range(10):
        world = stage(tick, {"mind.interval": tick}, seed)
        place(world, "apple", 10, 10, energy=5)
        nearer, _ = (spawn(world, "grazer", x, 10, hunger=0.2) for x in (7.1, 13.1))
        wait(world, 4)
        assert happened(world, "ate")["id"].to_list() == [nearer]


@TICKS
def test_bouts_come_at_their_own_rate(tick):
    world = stage(tick, {"diet.bite": 0.1, "actions.graze.duration": 0.7})
    place(world, "apple", 10, 10)
    spawn(world, "grazer", 10, 10, hunger=0.2)
    wait(world, 42)
    assert happened(world, "ate").height == pytest.approx(60, abs=1)


@TICKS
def test_a_spawner_drops_at_its_own_rate(tick):
    world = stage(tick, {"spawners.tree.interval": 0.7})
    world.apply(PlaceSpawner(spawner="tree", x=10, y=10))
    wait(world, 42)
    assert world.food().height == pytest.approx(60, abs=1)


@TICKS
def test_creatures_think_at_their_own_rate(tick):
    world, thoughts = stage(tick, {"mind.interval": 0.7}), []
    world.apply(Spawn(kind="grazer", x=10, y=10, count=100))
    world.add_system(lambda view: thoughts.append(int(engine_of(world).scratch.counts[0].thinkers)))
    wait(world, 21)
    assert sum(thoughts) == pytest.approx(100 * 30, rel=0.03)


@TICKS
def test_the_death_check_kills_at_its_own_rate(tick):
    mortality = {"interval": 0.7, "curve": [0.1, 0.1]}
    world = yard({"time.tick": tick, "mortality": mortality, "mind.least_score": 100})
    world.apply(Spawn(kind="orphib", x=12, y=12, count=3000, age=0))
    wait(world, 8.4)
    assert world.population / 3000 == pytest.approx(0.9**12, abs=0.045)


@TICKS
def test_a_hunter_catches_prey_where_it_is_and_not_where_it_was(tick):
    world = stage(tick, {"mind.interval": tick})
    prey = spawn(world, "grazer", 4, 10)
    world.apply(TakeControl(id=prey))
    world.apply(Steer(id=prey, x=31, y=10, pace=1))
    spawn(world, "hunter", 1, 10, {"speed": 3}, hunger=0.2)
    wait(world, 4)
    # It gains a tile a second, and has 2.2 to make up.
    assert 2.19 <= world.deaths()["time"][0] + tick <= 2.21 + tick


@pytest.mark.parametrize(("tick", "days"), [(0.1, 46), (1 / 60, 7)])
def test_a_slow_need_falls_at_its_rate(tick, days):
    world = stage(tick, {"needs.thirst.decay": 1 / (days * DAY)})
    me = spawn(world, "grazer", 5, 5)
    world.step(300)
    assert 1 - look(world, me)["need_thirst"] == pytest.approx(world.time / (days * DAY))


def test_slow_comfort_rises_at_its_rate():
    world = stage(1 / 60, {"comfort.rise": 1e-6})
    me = spawn(world, "grazer", 5, 5, mating=0.25 + 0.5)
    wait(world, 5)
    assert look(world, me)["comfort"] - 0.25 == pytest.approx(5e-6, rel=0.02)


def test_a_slow_walker_far_from_the_origin_keeps_its_speed():
    world = stage(1 / 60, {"map.width": 4000, "map.height": 8})
    me = spawn(world, "grazer", 3000, 4, {"speed": 0.005})
    world.apply(TakeControl(id=me))
    world.apply(Steer(id=me, x=3010, y=4, pace=1))
    wait(world, 10)
    assert look(world, me)["x"] - 3000 == pytest.approx(0.05, rel=0.02)
