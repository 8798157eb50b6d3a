"""Marks spread and fade, and belong to the world's state."""

from collections import defaultdict

import numpy as np
import pytest

import wildkin
from tests.reference import scent as reference
from tests.staging import engine_of, meadow, spawn, split_every_stage, valley, wait
from wildkin.commands import Configure, PickUp, Remove
from wildkin.features.scent.air import strength_to
from wildkin.runtime.errors import InvariantError

MUSK = {"scents.musk": {"half_life": 2, "half_distance": 4}, "air.cell": 4, "smell.emits.musk": 1}
FOLLOWED = MUSK | {"smell.responses.musk": 2}


def strength(world, x, y):
    return world.scent().filter(x=x, y=y)["strength"].sum()


def test_a_mark_halves_with_distance_and_with_time_and_then_is_gone():
    world = meadow(MUSK)
    marker = spawn(world, "grazer", 9, 9)
    wait(world, 3)
    assert strength(world, 8, 8) == 1
    assert strength(world, 12, 8) == pytest.approx(0.5 * 0.5 ** (0.5 / 2))
    assert set(world.scent()["source"]) == {marker}
    world.apply(Remove(id=marker))
    wait(world, 2)
    assert strength(world, 8, 8) == pytest.approx(0.5)
    wait(world, 10)
    assert world.scent().is_empty()


def test_one_in_the_hand_leaves_no_mark():
    world = meadow(MUSK)
    world.apply(PickUp(id=spawn(world, "grazer", 9, 9)))
    wait(world, 1)
    assert world.scent().is_empty()


def test_each_smells_just_what_it_would_if_every_creature_had_a_grid_of_its_own():
    roaming = {"actions.migrate.pace": 2, "flocking.wander": 1, "smell.emits.musk": "hue"}
    world = meadow(MUSK | roaming | {"air.interval": 0.1, "map.width": 30, "map.height": 18})
    ids = [spawn(world, "grazer", 4 + 5 * n, 9, {"hue": 1 - n / 5}) for n in range(4)]
    rules, grids = world.scenario, defaultdict(lambda: np.zeros((5, 8)))
    for _ in range(40):
        for me in world.creatures().to_dicts():
            grid = grids[me["id"]] = reference.spread(
                grids[me["id"]], rules.scents["musk"], rules.air
            )
            cell = int(me["y"] / 4), int(me["x"] / 4)
            grid[cell] = max(grid[cell], me["gene_hue"])
        world.step()
    cells = engine_of(world).state.scent[0]
    for me in ids:
        ours = [[strength_to(me, cells, x, y) for x in range(8)] for y in range(5)]
        np.testing.assert_allclose(ours, reference.smelled_by(me, grids), rtol=1e-5)


def test_scent_that_none_responds_to_changes_no_creature():
    worlds = [valley(overrides) for overrides in (None, MUSK, FOLLOWED)]
    for world in worlds:
        world.step(100)
    plain, unheeded, followed = (world.creatures() for world in worlds)
    assert unheeded.equals(plain)
    assert not followed.equals(plain)


def test_saves_forks_and_threads_all_give_one_future(tmp_path, monkeypatch):
    world = valley(FOLLOWED)
    world.step(30)
    world.save(tmp_path / "scented.wildkin")
    split_every_stage(monkeypatch)
    worlds = [world, world.fork(), wildkin.load(tmp_path / "scented.wildkin", threads=3)]
    for each in worlds:
        each.step(30)
        each.check()
    assert len({each.digest() for each in worlds}) == 1


def test_a_running_world_takes_new_channels_and_keeps_its_marks_unless_the_grid_changes():
    world = meadow()
    spawn(world, "grazer", 9, 9)
    world.apply(Configure(overrides=MUSK))
    wait(world, 1)
    marks = world.scent()
    world.apply(Configure(overrides={"scents.rose": {"half_life": 1}}))
    assert len(marks)
    assert world.scent().equals(marks)
    world.apply(Configure(overrides={"air.cell": 2}))
    assert world.scent().join(marks, on=marks.columns).height == marks.height
    assert world.scent().height == 4 * marks.height
    wait(world, 1)
    world.check()
    with pytest.raises(wildkin.WildkinError, match=r"scents\.rose is fixed"):
        world.apply(Configure(overrides={"scents.rose": False}))


@pytest.mark.parametrize(
    ("rank", "field", "value", "rule"),
    [
        (0, "strength", 2, "scent.strength is in range"),
        (0, "strength", 0.1, "stronger mark is first"),
        (0, "source", 99, "has a source"),
        (1, "source", 0, "two sources"),
    ],
)
def test_a_broken_mark_is_caught(rank, field, value, rule):
    world = meadow(MUSK)
    spawn(world, "grazer", 9, 9)
    spawn(world, "grazer", 13, 9)
    wait(world, 1)
    world.check()
    engine_of(world).state.scent[0, 2, 2, rank][field] = value
    with pytest.raises(InvariantError, match=rule):
        world.check()


@pytest.mark.parametrize(
    ("overrides", "words"),
    [
        ({"smell.responses.must": 1}, 'names "must", which is not a scent. Did you mean musk'),
        ({"smell.emits.musk": "speed"}, "genes.speed.range must lie within"),
        ({"air.cell": 1, "map.width": 8000, "map.height": 8000}, "air.cell makes 64,000,000 cells"),
    ],
)
def test_a_mistaken_setting_is_named(overrides, words):
    with pytest.raises(wildkin.WildkinError, match=words):
        meadow(MUSK | overrides)
