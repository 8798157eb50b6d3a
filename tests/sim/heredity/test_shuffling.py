"""The control `genetics.shuffled` under the strongest selection that there can be."""

import numpy as np
import pytest

import wildkin
from tests.nursery import next_generation, nursery
from tests.staging import yard
from wildkin.commands import Configure, Remove, Spawn

GROUPED = {"genes": {"mark": {"range": [0, 1], "group": "tested"}}}
CONTROL = {"genetics.shuffled": "tested"}
DOOMED = {"mortality": {"interval": 0.1, "curve": [0, 0, 0, 1, 1]}, "body.size": "size"}


def marks(world):
    return world.creatures()["gene_mark"].to_numpy()


def cull(world):
    """Remove the half with the lowest marks, and return the rest."""
    for _ in range(world.population // 2):
        world.apply(Remove(id=world.creatures().sort("gene_mark")["id"][0]))
    return world.creatures()["id"].to_list()


def shift(overrides, seed):
    """The change in the living's mean, as the worst die, and then only the best breed."""
    world, dice = nursery(GROUPED | overrides), np.random.default_rng(seed)
    world.step(seed + 1)  # for other random numbers
    for level in np.linspace(0.2, 0.8, 40):
        world.apply(Spawn(kind="orphib", x=1, y=1, genes={"mark": level}))
    survivors = cull(world)
    after_deaths = marks(world).mean() - 0.5
    best = np.argsort(marks(world))[10:]
    next_generation(world, [[survivors[row] for row in best]], dice)
    world.check()
    return after_deaths, world.births().get_column("gene_mark").mean() - 0.5


def test_neither_death_nor_breeding_moves_a_shuffled_gene():
    assert min(shift({}, 0)) > 0.14
    shifts = np.array([shift(CONTROL, seed) for seed in range(8)])
    assert shifts.mean(axis=0) == pytest.approx(0, abs=0.06)
    assert shifts.std(axis=0).min() > 0.005  # it drifts


def test_many_deaths_in_one_tick_leave_a_fair_sample_and_bodies_that_fit_their_genes():
    world = yard(DOOMED | {"genetics.shuffled": "build"})
    for size, age, count in ((0.5, 900, 600), (1.5, 200, 300)):
        world.apply(Spawn(kind="orphib", x=12, y=12, count=count, age=age, genes={"size": size}))
    foxes = world.apply(Spawn(kind="fox", x=1, y=1, count=50, age=200))
    world.step(2)
    left = world.creatures().filter(kind="orphib")
    assert len(left) == 300
    assert (left["gene_size"] == 0.5).mean() == pytest.approx(2 / 3, abs=0.07)
    assert left["body"].to_numpy() == pytest.approx(100 * left["gene_size"].to_numpy())
    assert world.creatures().filter(kind="fox")["gene_size"].to_list() == [1] * len(foxes)
    world.check()


@pytest.mark.parametrize(("before", "after"), [(False, "build"), ("build", False)])
def test_the_control_is_switched_in_mid_run_and_stays_so_in_a_save(before, after, tmp_path):
    world = yard(DOOMED | {"genetics.shuffled": before})
    world.step()
    world.apply(Configure(overrides={"genetics.shuffled": after}))
    for size, age in ((0.5, 900), (1.5, 200)):
        world.apply(Spawn(kind="orphib", x=12, y=12, count=30, age=age, genes={"size": size}))
    world.save(tmp_path / "world.wildkin")
    for it in (world, wildkin.load(tmp_path / "world.wildkin")):
        it.step(2)
        assert it.population == 30
        assert (0.5 in it.creatures()["gene_size"]) == bool(after)
