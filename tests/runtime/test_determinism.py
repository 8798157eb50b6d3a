"""One scenario, seed and list of commands give one digest, however the world is run."""

import os

import pytest

import wildkin
from tests.staging import (
    MENAGERIE,
    VALLEY,
    in_new_process,
    meadow,
    spawn,
    split_every_stage,
    valley,
)
from wildkin.commands import Hurt, PlaceActor, Spawn, Steer, TakeControl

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


def test_another_seed_takes_the_same_creatures_elsewhere():
    """A digest can't show this, as it covers the seed itself."""

    def places(seed):
        world = meadow({"actions.migrate.pace": 1}, seed)
        for x in range(4, 28, 4):
            spawn(world, "grazer", x, 16)
        world.step(100)
        return set(world.creatures()["x", "y"].rows())

    assert places(3) == places(3)
    assert places(3).isdisjoint(places(4))


def test_another_seed_gives_other_founders():
    one, other = (valley(seed=seed).creatures() for seed in (3, 4))
    assert set(one["x", "y"].rows()).isdisjoint(other["x", "y"].rows())
    assert not one.select("^gene_.*$").equals(other.select("^gene_.*$"))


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


def test_two_threads_give_the_digest_of_one_with_every_module_and_a_host(monkeypatch):
    changes = {"map.sea_level": 0, "kinds.fox.count": 0, "breeding.compatibility": 0.75}
    calm = wildkin.load_scenario(MENAGERIE, changes)
    one, two = (wildkin.World(calm, 3, threads=threads) for threads in (1, 2))
    cast = {"wolf": "threat", "hare": "prey", "friend": "company", "trough": "food"}
    for world in (one, two):
        for number, (name, role) in enumerate(cast.items()):
            radius = 2 if role == "threat" else 8
            world.apply(PlaceActor(name=name, x=1 + 4 * number, y=6, role=role, radius=radius))
        world.apply(TakeControl(id=0))
        world.apply(Steer(id=0, x=11, y=11))
        world.apply(Hurt(id=1, amount=0.5, by="friend"))
        # A cluster of its own, so that a species splits off.
        world.apply(Spawn(kind="orphib", x=6, y=6, count=20, genes={"coat": 1, "eye": 0}))
        spawn(world, "vole", 13, 6, hunger=0.1, thirst=1, rest=1, fun=1, social=1, mating=1)
        world.step(20)  # to eat in peace
        world.apply(Spawn(kind="fox", x=5, y=6, count=2, needs={"hunger": 0.1}))
    one.step(250)
    events = one.events()
    assert {"ate", "attacked", "talked", "hatched", "called", "new_species"} <= set(events["event"])
    assert set(events["actor"]) == {*cast, None}
    assert one.memories()["told"].any()
    threads_by_stage = split_every_stage(monkeypatch)
    two.step(250)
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
