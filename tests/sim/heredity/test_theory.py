"""Variation against what theory expects of it."""

import numpy as np
import pytest
from scipy import stats

from tests.nursery import next_generation, nursery
from tests.staging import yard
from wildkin.commands import Spawn

SIGNIFICANT = 0.001
SUITOR = {"size": 0.75, "life_span": 800, "fun_0": 0.25, "fun_50": 0.25, "social_0": 0.25}
PARTNER = {"size": 1.25, "life_span": 1200, "fun_0": 0.75, "fun_50": 0.75, "social_0": 0.75}
# Each suitor can reach one partner only, and they lay an egg every few ticks. None hatches.
HATCHERY = {
    "actions.mate": {"duration": 0, "range": 0.5},
    "actions.wander.duration": 0,
    "breeding.incubation": 1000,
    "needs.mating": {"decay": "taste", "curve": [1, 0]},
    "body.metabolism": 100,
}
VARIED = {"genes": {gene: {"start": [0.3, 0.7]} for gene in ("coat", "fun_0", "fun_50")}}


def brood(overrides, suitor=SUITOR, partner=PARTNER, eggs=3000):
    """The world and its births. Only the suitors, by their gene for taste, ever need to mate."""
    world = yard(HATCHERY | overrides)
    for x, y in np.ndindex(15, 15):
        for genes, taste in ((suitor, 1), (partner, 0)):
            world.apply(Spawn(kind="orphib", x=x, y=y, genes=genes | {"taste": taste}))
    while len(world.births()) < eggs:
        assert world.time < 10
        world.step(4)
    return world, world.births()


def happens_at(rate, outcomes):
    return stats.binomtest(int(outcomes.sum()), len(outcomes), rate).pvalue > SIGNIFICANT


def of_parents(world, births, gene):
    """A row of the suitors' values, and one of the partners'."""
    values = world.creatures()[f"gene_{gene}"].to_numpy()  # nobody dies, so an id is a row
    return values[births.select("parent_a", "parent_b").to_numpy().T]


def test_each_group_recombines_whole_at_its_rate_or_else_is_the_suitors():
    _, births = brood({"genetics.recombination": 0.7})
    assert set(births.select("gene_size", "gene_life_span").rows()) == {(0.75, 800), (1, 1000)}
    blended = births["gene_size"] == 1
    assert happens_at(0.7, blended)
    personality = births.select("gene_fun_0", "gene_fun_50", "gene_social_0").to_numpy() == 0.75
    assert happens_at(0.7 / 8, personality.all(axis=1))
    assert happens_at(0.3 + 0.7 / 8, ~personality.any(axis=1))
    assert happens_at(0.7 / 2, personality[~blended.to_numpy(), 0])


def test_uniform_crossover_takes_each_point_from_either_parent_alike():
    _, births = brood({})
    combinations = births.group_by("gene_fun_0", "gene_fun_50", "gene_social_0").len()
    assert len(combinations) == 8
    assert stats.chisquare(combinations["len"]).pvalue > SIGNIFICANT


def test_genes_mutate_independently_at_the_rate_and_by_the_deviation_set():
    _, births = brood(
        {
            "genetics": {"mutation_rate": 0.3, "mutation_size": 0.1},
            "genes.life_span.mutation_size": 0.02,
        }
    )
    size, life_span = births["gene_size"] - 1, births["gene_life_span"] - 1000
    assert happens_at(0.3**2, (size != 0) & (life_span != 0))
    for change, deviation in ((size, 0.1), (life_span, 0.02 * 1990)):
        assert happens_at(0.3, change != 0)
        assert stats.kstest(change.filter(change != 0) / deviation, "norm").pvalue > SIGNIFICANT


@pytest.mark.parametrize(("clamp", "share"), [(True, stats.norm.sf(0.5)), (False, 0)])
def test_clamping_piles_the_tails_at_the_ends_and_reflection_does_not(clamp, share):
    _, births = brood({"genetics": {"mutation_rate": 1, "mutation_size": 1, "clamp": clamp}})
    assert births["gene_size"].is_between(0.5, 1.5).all()
    assert all(happens_at(share, births["gene_size"] == end) for end in (0.5, 1.5))


def test_the_vision_genes_are_sorted_by_swapping_them():
    alike = {"least_vision": 8, "greatest_vision": 8}
    _, births = brood({"genetics": {"mutation_rate": 1, "mutation_size": 0.05}}, alike, alike)
    gap = births["gene_greatest_vision"] - births["gene_least_vision"]
    assert gap.min() >= 0
    assert stats.kstest(gap / (0.05 * 15 * 2**0.5), "halfnorm").pvalue > SIGNIFICANT


@pytest.mark.parametrize(("gene", "segregation"), [("coat", 0), ("fun_0", 1)])
def test_the_young_regress_on_their_parents_as_theory_has_it(gene, segregation):
    """Nothing but genes makes a trait, so the slope on the midparent is 1."""
    mutation = {"genetics": {"mutation_rate": 0.5, "mutation_size": 0.05}}
    world, births = brood(VARIED | mutation, {}, {})
    a, b = of_parents(world, births, gene)
    young = births[f"gene_{gene}"].to_numpy()
    assert stats.linregress((a + b) / 2, young).slope == pytest.approx(1, abs=0.06)
    scatter = segregation * np.mean(((a - b) / 2) ** 2) + 0.5 * 0.05**2
    assert np.var(young - (a + b) / 2) == pytest.approx(scatter, rel=0.1)


def test_a_shuffled_group_comes_from_the_living_at_large_and_the_rest_from_the_parents():
    world, births = brood(VARIED | {"genetics.shuffled": "personality"}, {}, {})
    adults, young = world.creatures().filter(stage="adult"), births["gene_fun_0"]
    assert set(young) <= set(adults["gene_fun_0"])
    assert stats.ks_2samp(young, adults["gene_fun_0"], method="asymp").pvalue > SIGNIFICANT
    for parent in of_parents(world, births, "fun_0"):
        assert stats.pearsonr(parent, young).pvalue > SIGNIFICANT
    midparent = of_parents(world, births, "coat").mean(axis=0)
    assert births["gene_coat"].to_numpy() == pytest.approx(midparent, abs=1e-6)


def test_neutral_genes_drift_in_no_direction_and_lose_variance_at_the_expected_rate():
    """Each of N / 2 couples has two young, so the effective number of gene copies is 2N - 2."""
    size, generations, dice = 8, 10, np.random.default_rng(0)
    world = nursery()
    parents = world.apply(Spawn(kind="orphib", x=1, y=1, count=size))
    founders = world.creatures().select("^gene_neutral_.*$").to_numpy()
    for _ in range(generations):
        [parents] = next_generation(world, [parents], dice)
        assert len(parents) == size
    last = world.creatures().select("^gene_neutral_.*$").to_numpy()
    assert stats.ttest_1samp(last.mean(axis=0) - founders.mean(axis=0), 0).pvalue > SIGNIFICANT
    kept = (1 - 1 / (2 * size - 2)) ** generations
    assert last.var(axis=0).mean() / founders.var(axis=0).mean() == pytest.approx(kept, abs=0.07)
