"""Clusters are species only while few couples span them."""

import numpy as np
import pytest

import wildkin
from tests.staging import wait, wait_until, yard
from wildkin.commands import Configure, Remove, Spawn

# The coat is one gene with two alleles, and the usual evidence is asked for.
MORPHS = {
    "genes.coat.crossover": "uniform",
    "species.least_crosses": 5,
    "actions.mate": {"duration": 0, "range": 0.5},
    "actions.wander.duration": 0,
    "breeding": {"incubation": 1000, "interval": 1000},
}


def breed(world, dark=0, mixed=0, pale=0):
    """Couples of each sort lay an egg, and are removed before a split can be confirmed."""
    couples = [(0, 0)] * dark + [(0, 1)] * mixed + [(1, 1)] * pale
    before, parents = world.population, []
    for coats, (x, y) in zip(couples, np.ndindex(20, 20), strict=False):
        for coat in coats:
            one = Spawn(kind="orphib", x=x, y=y, genes={"coat": coat}, needs={"mating": 0})
            parents += world.apply(one)
    wait_until(world, lambda: world.population == before + 3 * len(couples), within=1.5)
    for id in parents:
        world.apply(Remove(id=id))


def herds(world):
    for coat in (0, 1):
        world.apply(Spawn(kind="orphib", x=22, y=22, count=10, genes={"coat": coat}))


def living(world):
    return world.creatures()["species"].n_unique()


@pytest.mark.parametrize(
    ("dark", "mixed", "pale", "species"),
    [(15, 30, 15, 1), (26, 8, 26, 1), (29, 2, 29, 2), (5, 0, 5, 2), (4, 0, 4, 1), (30, 0, 0, 1)],
)
def test_a_split_needs_few_crosses_among_enough_couples(dark, mixed, pale, species):
    world = yard(MORPHS)
    herds(world)
    breed(world, dark, mixed, pale)
    wait(world, 6)
    assert len(world.species()) == species


@pytest.mark.parametrize(
    ("overrides", "species"),
    [({}, 1), ({"breeding.compatibility": 0.7}, 2), ({"actions.mate": False}, 2)],
)
def test_herds_that_have_not_bred_split_only_if_they_could_not_interbreed(overrides, species):
    world = yard({"species.least_crosses": 5} | overrides)
    herds(world)
    wait(world, 6)
    assert len(world.species()) == species


def test_the_many_young_of_two_couples_are_not_enough():
    eager = {"breeding.interval": 0, "needs.mating.decay": 100, "body.metabolism": 100}
    world = yard(MORPHS | eager)
    for coat in (0, 0, 1, 1):
        world.apply(Spawn(kind="orphib", x=1 + 9 * coat, y=1, genes={"coat": coat}))
    wait(world, 20)
    assert world.births()["gene_coat"].value_counts()["count"].min() > 10
    assert len(world.species()) == 1


def test_species_merge_once_they_breed_freely_but_not_for_a_few_hybrids():
    world = yard(MORPHS)
    herds(world)
    breed(world, 12, 0, 10)
    for mixed, species in ((0, 2), (4, 2), (20, 1)):
        breed(world, mixed=mixed)
        wait(world, 6)
        assert living(world) == species
    assert world.species()["merged_into"].count() == len(world.species()) - 1 == 1
    world.check()


@pytest.mark.parametrize(("mixed", "species"), [(0, 2), (20, 1)])
def test_the_evidence_outlasts_cut_logs_a_save_and_a_change_of_settings(tmp_path, mixed, species):
    world = yard(MORPHS | {"limits.births_and_deaths": 2})
    herds(world)
    breed(world, 10, mixed, 10)
    world.save(tmp_path / "yard.wildkin")
    loaded = wildkin.load(tmp_path / "yard.wildkin")
    loaded.apply(Configure(overrides={"body.speed": 1}))
    wait(loaded, 6)
    assert living(loaded) == species


def test_a_new_gene_sets_the_evidence_aside():
    world = yard(MORPHS)
    herds(world)
    breed(world, 10, 0, 10)
    world.apply(Configure(overrides={"genes.mark": {"range": [0, 1]}}))
    wait(world, 6)
    assert living(world) == 1
    breed(world, 10, 0, 10)
    wait(world, 6)
    assert living(world) == 2
    world.check()
