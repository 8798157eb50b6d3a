"""One scenario, seed and list of commands give one digest, however the world is run."""

import os

import pytest

import wildkin
from tests.staging import (
    VALLEY,
    in_new_process,
    paint,
    place,
    spawn,
    split_every_stage,
    valley,
    wait,
)
from wildkin.commands import Edit, Move, Remove

RUN = """
import sys, wildkin
def digest():
    world = wildkin.World(sys.argv[1], seed=3)
    world.step(450)
    return world.digest()
"""
IN_A_FORK = """
import multiprocessing
digest()
child = multiprocessing.get_context("fork").Process(target=lambda: print(digest(), flush=True))
child.start()
child.join(120)
child.kill()
"""


@pytest.fixture(scope="module")
def usual():
    world = valley(seed=3)
    world.step(450)
    return world.digest()


def test_another_seed_gives_another_digest(usual):
    world = valley(seed=4)
    world.step(450)
    assert world.digest() != usual


@pytest.mark.parametrize("scenario", [VALLEY, "wild"], ids=["valley", "wild"])
def test_two_threads_give_the_digest_of_one(scenario, monkeypatch):
    one, two = (
        wildkin.World(scenario, 3, overrides={"map.width": 160}, threads=threads)
        for threads in (1, 2)
    )
    one.step(250)
    threads_by_stage = split_every_stage(monkeypatch)
    two.step(250)
    assert len(threads_by_stage) >= 250
    assert {len(threads) for threads in threads_by_stage} == {2}
    assert two.digest() == one.digest()


def test_another_process_gives_the_same_digest(usual):
    assert in_new_process(RUN + "print(digest())", VALLEY, hash_seed=5) == usual


@pytest.mark.skipif(not hasattr(os, "fork"), reason="There is no fork on this system.")
def test_a_forked_child_process_can_make_a_world(usual):
    assert in_new_process(RUN + IN_A_FORK, VALLEY, hash_seed=6) == usual


def test_looking_at_a_world_changes_nothing(usual, tmp_path):
    world = valley(seed=3)
    world.add_system(lambda view: ([view[c] for c in view.columns], view.options, view.random()))
    for _ in range(15):
        world.step(30)
        for name in ("food", "spawners", "species", "history", "births", "deaths", "events"):
            getattr(world, name)()
        for creature in world.creatures()["id"][:20]:
            str(world.explain(creature))
        world.elevation().fill(0)
        world.terrain().fill("water")
        world.check()
        world.ledger()
        world.fork().step(3)
        world.save(tmp_path / "glance.wildkin")
    assert world.digest() == usual


def test_what_the_records_forget_does_not_change_the_world(usual):
    world = valley(
        {f"limits.{log}": 2 for log in ("history", "births_and_deaths", "events")}, seed=3
    )
    world.step(450)
    assert world.digest() == usual


def test_replaying_the_logged_commands_gives_the_same_digest():
    world = valley(seed=3)
    for number in range(5):
        first, second = spawn(world, "hunter", 9, 9), spawn(world, "grazer", 20, 20 + number)
        world.apply(Edit(id=first, genes={"speed": 3}, needs={"hunger": 0.3}))
        world.step(3)
        world.apply(Move(id=first, x=30, y=number))
        world.apply(Remove(id=second))
        place(world, "apple", 5, 5)
        paint(world, "water", 8 * number, 12, 3, 3)
        wait(world, 5)
    replay = valley(seed=3)
    for tick, command in world.commands():
        replay.step(tick - replay.tick)
        replay.apply(command)
    replay.step(world.tick - replay.tick)
    assert len(world.commands()) == 35
    assert replay.digest() == world.digest()
