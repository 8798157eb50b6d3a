"""The null models on pedigrees whose answers are known, and heredity among diploids."""

import numpy as np
import polars as pl
import pytest

from tests.lab.measures.test_by_hand import OnPaper, only
from wildkin import World, measures


def on_paper(ploidy, size, steps, replaced):
    """At each step, so many die at random, and each is replaced by the child of a random pair."""
    dice, births, deaths = np.random.default_rng(0), [], []
    born, living = [0.0] * size, np.arange(size)
    for time in (np.arange(steps) + 0.75) * OnPaper.time / steps:
        elders = living.tolist()
        for place in dice.choice(size, replaced, replace=False):
            a, b = dice.choice(elders, 2)
            births.append({"id": len(born), "time": time, "parent_a": a, "parent_b": b})
            # A birth counts from the end of its tick.
            old, end = elders[place], time + 0.1
            deaths.append({"id": old, "time": end, "age": end - born[old], "cause": "chance"})
            living[place] = len(born)
            born.append(time)
    creatures = [{"id": id, "age": OnPaper.time - born[id]} for id in living]
    return OnPaper(creatures, births, deaths, {"genetics.ploidy": ploidy, "time.tick": 0.1})


@pytest.mark.parametrize("ploidy", [1, 2])
@pytest.mark.parametrize(
    ("steps", "replaced", "effective"),
    [(60, 50, 50), (3000, 1, 25)],
    ids=["Wright-Fisher", "Moran"],
)
def test_an_ideal_pedigree_drifts_at_its_known_size(ploidy, steps, replaced, effective):
    world = on_paper(ploidy, 50, steps, replaced)
    size = only(measures.effective_size(world))
    assert size["census"] == pytest.approx(50)
    assert size["generation_time"] == pytest.approx(100 / 60, rel=0.05)
    assert size["effective_size"] == pytest.approx(effective, rel=0.1)

    kept = (1 - 1 / (ploidy * effective)) ** 60
    drop = only(measures.gene_drop(world), allele="a")
    assert (drop["before"], drop["after"], drop["p"]) == (0.5, None, None)
    assert drop["expected"] == pytest.approx(0.5, abs=0.05)
    assert drop["sd"] ** 2 == pytest.approx((1 - kept) / 4, rel=0.1)
    each = measures.gene_drop(world, of="heterozygosity", each_replicate=True)
    assert each["replicate"].to_list() == list(range(1000))
    assert each["heterozygosity"].mean() == pytest.approx(kept / 2, abs=0.025)


def test_a_long_pedigree_is_measured_while_variation_lasts_and_a_short_one_is_not():
    world = on_paper(1, 10, 300, 10)
    size = only(measures.effective_size(world))
    assert size["until"] < 20
    assert size["effective_size"] == pytest.approx(10, rel=0.2)
    later = only(measures.effective_size(world, since=50, until=55))
    assert (later["since"], later["until"]) == pytest.approx((50 + 2 / 3, 55), abs=0.01)
    assert only(measures.effective_size(world, until=0.7))["effective_size"] is None


def test_the_gene_drop_tells_a_selected_locus_from_neutral_ones():
    harmful = {
        "genes.viability": {"range": [0, 1], "loci": {"coat": -0.6}, "base": 1, "weight": 0},
        "breeding.viability": "viability",
        "kinds.mouse": {"count": 200, "numbers": {"range": [200, 200]}},
    }
    world = World("classic-drift", 1, overrides=harmful)
    world.run(2)
    coat = only(drop := measures.gene_drop(world), allele="pale")
    first, *_, last = world.allele_frequencies().filter(allele="pale")["frequency"]
    assert (coat["before"], coat["after"]) == pytest.approx((first, last))
    assert coat["p"] < 0.005
    assert coat["after"] < coat["low"] < coat["expected"] < coat["high"]
    neutral = drop.filter(allele="a")
    scores = (neutral["after"] - neutral["expected"]) / neutral["sd"]
    assert (scores.mean(), scores.std()) == pytest.approx((0, 1), abs=0.2)


@pytest.fixture(scope="module")
def traits():
    """Neutral traits, half inherited, of both sexes and of each alone."""
    trait = {"range": [0, 2], "start": [0.5, 1.5], "heritability": 0.5, "weight": 0}
    genes = {
        f"genes.{sex or 'both'}_{number}": trait | ({"sex": sex} if sex else {})
        for sex in (None, "male", "female")
        for number in range(60)
    }
    rules = {"sexes.enabled": True, "genetics.mutation_rate": 0, "loci.marker": False}
    herd = {
        "limits.population": 1000,
        "kinds.mouse": {"count": 300, "numbers": {"range": [300, 300]}},
    }
    world = World("classic-drift", 1, overrides=genes | rules | herd)
    world.run(4)
    return world


@pytest.mark.parametrize("sex", ["both", "male", "female"])
def test_heritability_and_selection_of_diploids_are_right_within_their_errors(traits, sex):
    named = pl.col("gene").str.starts_with(sex)
    table = measures.heritability(traits, until=100).filter(named)
    assert table["heritability"].mean() == pytest.approx(0.5, abs=0.05)
    assert table["heritability"].std() == pytest.approx(table["se"].mean(), rel=0.3)
    table = measures.selection(traits).filter(named)
    assert table["mean"].mean() == pytest.approx(1, abs=0.02)
    assert (table["differential"] / table["se"]).std() == pytest.approx(1, abs=0.3)


def test_diversity_leaves_out_the_environment():
    clones = {"range": [0, 2], "start": [1, 1], "environment": 0.2}
    world = World("classic-drift", overrides={"genes.size": clones})
    assert world.creatures()["gene_size"].std() > 0.1
    assert only(measures.diversity(world))["genetic_diversity"] == pytest.approx(0)


def test_why_species_finds_selection_on_a_diploid_trait_with_an_environment():
    trait = {"range": [0, 1], "loci": ["marker"], "deviation": 0.15, "heritability": 0.5}
    rules = {
        "genes.frail": trait | {"weight": 0},
        "mortality": {"weight": 0.1, "curve": ["frail", "frail"]},
        "kinds.mouse": {"count": 300, "numbers": {"range": [300, 300]}},
    }
    world = World("classic-drift", 1, overrides=rules)
    world.run(2)
    change = measures.why_species(world, 0).changes[0]
    assert (change.gene, change.verdict, change.through) == ("frail", "selected", "chance")
    assert change.after < change.before
