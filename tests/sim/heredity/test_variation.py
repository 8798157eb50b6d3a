import random

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from tests.reference import heredity
from tests.staging import couple, look, meadow, spawn, wait
from wildkin.commands import Spawn
from wildkin.sim.heredity.variation import reflect

MOTHER = {"speed": 0.125, "size": 1, "hue": 1, "plants": 0.75, "carrion": 0.125, "prey": 0.125}
FATHER = {"speed": 3, "size": 2, "hue": 0.5, "plants": 0.5, "carrion": 0.25, "prey": 0.25}
HATCHERY = {
    "body.sight": 1,
    "comfort.rise": 100,
    "actions.mate.duration": 0,
    "actions.flee": False,
    "actions.hunt": False,
    "breeding": {"cost": 0, "gift": 0, "interval": 0.5, "compatibility": 0},
}


@numba.njit
def compiled_reflect(value, low, high):
    return reflect(value, low, high)


def children(**genetics):
    """The world, its two sorts of parent, and over a thousand of their young."""
    world = meadow(HATCHERY | {"genetics": genetics})
    for x, y in np.ndindex(10, 10):
        parents = couple(world, 1 + 3 * x, 1 + 3 * y, MOTHER, FATHER)
    wait(world, 10)
    assert len(world.births()) > 1000
    return world, [heredity.genome(look(world, id)) for id in parents], world.births()


@given(st.floats(-500, 500), st.floats(-10, 10), st.floats(0.1, 10))
def test_reflection_agrees_with_bouncing_off_the_ends(value, low, span):
    reflected = compiled_reflect(value, low, low + span)
    assert low <= reflected <= low + span
    assert reflected == pytest.approx(heredity.reflect(value, low, low + span), abs=1e-8)


def test_a_range_of_one_value_reflects_to_that_value():
    assert compiled_reflect(7.0, 2.0, 2.0) == 2


def test_each_gene_comes_whole_from_either_parent_independently():
    _, _, births = children(mutation_rate=0)
    combinations = births.group_by("gene_speed", "gene_size", "gene_hue").len()
    for gene in ("speed", "size", "hue"):
        assert set(births[f"gene_{gene}"]) == {MOTHER[gene], FATHER[gene]}
    assert len(combinations) == 8
    assert stats.chisquare(combinations["len"]).pvalue > 0.001


@pytest.mark.parametrize(("rate", "size"), [(0.3, 0.05), (1, 0.2), (1, 10)])
def test_the_young_vary_as_the_twins_young_do(rate, size):
    world, parents, births = children(mutation_rate=rate, mutation_size=size)
    rules, dice = world.scenario.biologies["grazer"], random.Random(0)
    twins = [heredity.child(rules, *parents, dice) for _ in range(4000)]
    for gene in rules.genes:
        ours = births[f"gene_{gene}"].to_numpy().astype(float).round(4)
        theirs = np.round([twin[gene] for twin in twins], 4)
        assert stats.ks_2samp(ours, theirs, method="asymp").pvalue > 1e-4, gene
    diet = births["gene_plants"] + births["gene_carrion"] + births["gene_prey"]
    assert diet.to_numpy() == pytest.approx(1, abs=1e-6)


def test_founders_draw_evenly_from_their_start_or_else_from_the_whole_range():
    world = meadow({"genes.speed.start": [1, 3], "genes.size.start": False})
    world.apply(Spawn(kind="grazer", x=1, y=1, count=2000))
    for gene, spread in (("speed", stats.uniform(1, 2)), ("size", stats.uniform(0.5, 1.5))):
        assert stats.kstest(world.creatures()[f"gene_{gene}"], spread.cdf).pvalue > 0.001


@pytest.mark.parametrize(
    ("wanted", "shares"),
    [
        ({"prey": 0.4}, (0.6, 0, 0.4)),
        ({"plants": 0.2}, (0.2, 0.4, 0.4)),
        ({"carrion": 1, "prey": 1}, (0, 0.5, 0.5)),
        ({"plants": 0.1, "carrion": 0.1, "prey": 0.2}, (0.25, 0.25, 0.5)),
        ({"plants": 0, "carrion": 0, "prey": 0}, (1 / 3, 1 / 3, 1 / 3)),
    ],
)
def test_fixing_some_genes_of_a_budget_leaves_the_rest_to_share_what_is_left(wanted, shares):
    world = meadow()
    me = look(world, spawn(world, "grazer", 1, 1, wanted))
    assert (me["gene_plants"], me["gene_carrion"], me["gene_prey"]) == pytest.approx(shares)
