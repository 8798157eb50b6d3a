"""The species tree and the pedigree, in the hands of the programs that they are for."""

import sys

import dendropy
import msprime
import numpy as np
import polars as pl
import pytest
import tskit

from tests.lineages import AWKWARD, tangled
from tests.nursery import NEUTRAL, next_generation, nursery
from tests.staging import by_id, meadow, valley
from tests.test_docs import blocks
from wildkin import WildkinError, measures
from wildkin.commands import Spawn


def read(world):
    return dendropy.Tree.get(data=measures.newick(world), schema="newick", rooting="force-rooted")


def test_the_tree_reads_back_with_its_names_lengths_and_forks():
    world = tangled()
    tree, species = read(world), world.species().to_dicts()
    assert tree.seed_node.label == AWKWARD
    tips = [tree.find_node_with_taxon_label(each["name"]) for each in species]
    assert set(tips) == set(tree.leaf_nodes())
    for tip, each in zip(tips, species, strict=True):
        assert tip.distance_from_root() == pytest.approx(each["extinct"] or world.time)
        assert tip.annotations.get_value("kind") == each["kind"]
    assert tips[4].annotations.get_value("merged_into") == "0"
    for a, b, younger in ((0, 2, 2), (2, 3, 3), (0, 4, 4), (3, 4, 2)):
        fork = tree.mrca(taxa=[tips[a].taxon, tips[b].taxon])
        assert fork.distance_from_root() == pytest.approx(species[younger]["appeared"])
    assert tips[1].parent_node is tips[5].parent_node is tree.seed_node


def test_a_name_from_a_pack_stays_whole_in_the_tree():
    pack = valley().fauna()
    pack["species"][0]["name"] = "Darwin's finch"
    labels = [tip.taxon.label for tip in read(valley({"fauna": pack})).leaf_nodes()]
    assert sorted(labels) == sorted(each["name"] for each in pack["species"])


def test_a_tree_may_have_one_species_or_none():
    world = meadow({"name": "two\nlines"})
    assert not read(world).taxon_namespace
    world.apply(Spawn(kind="grazer", x=1, y=1))
    [tip] = read(world).leaf_nodes()
    assert (tip.taxon.label, tip.edge_length) == (world.species()["name"][0], 0)
    assert tip.parent_node.label == "two lines"


def simulate(tables, seed=1, **options):
    return msprime.sim_ancestry(
        initial_state=tables, model="fixed_pedigree", random_seed=seed, **options
    )


def test_msprime_follows_overlapping_generations_through_the_true_parents(tmp_path):
    world = valley({"breeding.incubation": 1}, seed=1)
    world.step(900)
    measures.pedigree(world, sequence_length=100).dump(tmp_path / "pedigree.trees")
    result = simulate(tskit.load(tmp_path / "pedigree.trees"), recombination_rate=0.01)

    ids = np.array([each.metadata["id"] for each in result.individuals()])
    living, births = set(world.creatures()["id"]), by_id(world.births())
    assert sorted(ids) == sorted(living | set(world.deaths()["id"]))
    assert set(ids[result.nodes_individual[result.samples()]]) == living
    assert any(birth["parent_a"] in living and id in living for id, birth in births.items())
    ancestors = {}
    for each in result.individuals():
        birth = births.get(ids[each.id])
        parents = [parent for parent in each.parents if parent != tskit.NULL]
        assert list(ids[parents]) == ([birth["parent_a"], birth["parent_b"]] if birth else [])
        assert all(result.individual(parent).time > each.time for parent in parents)
        assert result.population(each.population).metadata["name"] == each.metadata["kind"]
        ancestors[each.id] = set(parents).union(*(ancestors[parent] for parent in parents))
    assert result.num_edges > len(living)
    for edge in result.edges():
        older, younger = result.nodes_individual[[edge.parent, edge.child]]
        assert older in ancestors[younger]


def test_the_genomes_of_siblings_coalesce_in_a_parent_a_quarter_of_the_time():
    world = nursery()
    parents = world.apply(Spawn(kind="orphib", x=1, y=1, count=2, age=3))
    next_generation(world, [parents], np.random.default_rng(0))
    tables = measures.pedigree(world, kind="orphib", sequence_length=1000)
    result = simulate(tables, recombination_rate=0.5)
    a, b = (result.individual(each).nodes for each in (2, 3))
    shared = sum(
        tree.span * (tree.mrca(u, v) != tskit.NULL) for tree in result.trees() for u in a for v in b
    )
    assert shared / 4000 == pytest.approx(0.25, abs=0.04)
    assert result.individual(0).time - result.individual(2).time == pytest.approx(1, abs=0.1)
    before = msprime.Demography.from_tree_sequence(result, initial_size=10)
    whole = msprime.sim_ancestry(initial_state=result, demography=before, random_seed=1)
    assert whole.first().num_roots == 1


@pytest.mark.parametrize("recombination", [1, 0.3])
def test_the_manuals_recipe_keeps_as_much_variance_as_the_world_does(recombination):
    rules = {"genetics": {"mutation_rate": 0, "recombination": recombination}}
    world, dice = nursery(rules), np.random.default_rng(0)
    demes = [world.apply(Spawn(kind="orphib", x=1, y=1, count=8))]
    genes = pl.col(f"gene_{name}" for name in NEUTRAL)
    at_first = world.creatures().select(genes.var()).to_numpy().mean()
    for _ in range(10):
        demes = next_generation(world, demes, dice)
    kept = world.creatures().select(genes.var()).to_numpy().mean() / at_first

    recipe = blocks("docs/research/population-genetics.md", "python")[-1].replace(
        "grazer", "orphib"
    )
    names = {"world": world, "measures": measures}
    exec(recipe, names)
    genes = names["genes"]
    broods = ([tree.num_samples(root) for root in tree.roots] for tree in genes.trees())
    unlike = [(8**2 - np.square(sizes).sum()) / (8 * 7) for sizes in broods]
    spans = np.diff(genes.breakpoints(as_array=True))
    assert np.average(unlike, weights=spans) == pytest.approx(kept, abs=0.08)
    # Two founders' copies differ by 2 N u. Mutation and the time before them add noise.
    assert names["mutated"].diversity() / (2 * 500 * 1e-3) == pytest.approx(kept, abs=0.13)
    assert kept < 0.55  # where diploids would keep about 0.7


def test_a_gene_follows_the_true_parents_and_is_either_ones_at_even_odds(busy):
    genes, births = measures.genealogy(busy, genes=30, seed=1), by_id(busy.births())
    ids = np.array([each.metadata["id"] for each in genes.individuals()])[genes.nodes_individual]
    assert sorted(ids[genes.samples()]) == sorted(busy.creatures()["id"])
    assert not births.keys() & {ids[root] for tree in genes.trees() for root in tree.roots}
    from_each = np.zeros(2)
    for edge in genes.edges():
        birth = births[ids[edge.child]]
        from_each += edge.span * (ids[edge.parent] == [birth["parent_a"], birth["parent_b"]])
    assert from_each / from_each.sum() == pytest.approx([0.5, 0.5], abs=0.05)
    assert measures.genealogy(meadow()).num_samples == 0


def test_a_pedigree_of_forgotten_births_is_refused_or_begins_later():
    world = valley({"limits.births_and_deaths": 40}, seed=1)
    world.step(900)
    with pytest.raises(WildkinError, match="forgotten"):
        measures.pedigree(world)
    since = max(world.complete_from().values())
    result = simulate(measures.pedigree(world, kind="grazer", since=since))
    born = world.births().filter(pl.col("time") >= since, kind="grazer")
    assert sum(each.parents[0] != tskit.NULL for each in result.individuals()) == len(born) > 0


def test_a_pedigree_may_be_of_founders_alone_or_of_nobody():
    world = valley()
    assert measures.pedigree(world).tree_sequence().num_samples == 2 * world.population
    assert measures.pedigree(meadow()).tree_sequence().num_individuals == 0


def test_mistakes_and_a_missing_extra_are_named(busy, monkeypatch):
    with pytest.raises(WildkinError, match="Did you mean grazer"):
        measures.pedigree(busy, kind="grazers")
    with pytest.raises(WildkinError, match="sequence_length must be"):
        measures.pedigree(busy, sequence_length=0)
    with pytest.raises(WildkinError, match="genes must be"):
        measures.genealogy(busy, genes=0)
    with pytest.raises(WildkinError, match="seed must be"):
        measures.genealogy(busy, seed=-1)
    monkeypatch.setitem(sys.modules, "tskit", None)
    with pytest.raises(WildkinError, match=r"pip install .*\[pedigree\]"):
        measures.pedigree(busy)
