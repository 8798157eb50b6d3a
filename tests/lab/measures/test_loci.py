"""Measures and exports of loci, against definitions and the programs that read them."""

import gzip
from collections import Counter
from itertools import combinations, permutations

import msprime
import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from scipy import stats

from tests.disks import recording
from wildkin import WildkinError, World, measures
from wildkin.commands import Edit, Release, Spawn
from wildkin.lab.code.notation import parse
from wildkin.lab.measures.alleles import _hardy_weinberg
from wildkin.lab.runs.summary import summarise
from wildkin.world import simulation_of

MAP = {
    "loci.marker": {"count": 6, "chromosome": 2, "spacing": 10, "mutation_rate": 0.02},
    "loci.tied": {"chromosome": 2, "position": 10},
    "loci.many": {"alleles": list("uvwxyz"), "chromosome": 1, "mutation_rate": 0.05},
    "loci.loose": {},
    "genes.plain": {"range": [0, 1], "weight": 0},
}
SIDES = {"west": (0, 0, 8, 20), "east": (8, 0, 20, 20)}


def herd(overrides=None):
    return World("classic-drift", 1, overrides=MAP | (overrides or {}))


def live(world):
    """Some generations, with newcomers and an edit on the way."""
    world.run(0.5)
    first = world.creatures()["id"][0]
    world.apply(Spawn(kind="mouse", x=3, y=3, count=3, alleles={"many_z": 1}))
    world.apply(Release(creature=world.export(first), x=5, y=5))
    world.apply(Edit(id=first, genes={"plain": 1}))
    world.run(1)
    return world


@pytest.fixture(scope="module", params=[1, 2], ids=["haploid", "diploid"])
def world(request):
    return live(herd({"genetics.ploidy": request.param}))


def copies_in(world, ids=None):
    """By locus, each copy's allele in order of creature."""
    rows = world.haplotypes()
    rows = rows if ids is None else rows.filter(pl.col("id").is_in(ids))
    return {it.name.removeprefix("locus_"): it.to_list() for it in rows.select("^locus_.*$")}


def test_heterozygosity_is_the_share_of_pairs_that_differ(world):
    table, is_diploid = measures.heterozygosity(world, each_locus=True), world.scenario.ploidy == 2
    for locus, copies in copies_in(world).items():
        row = table.filter(locus=locus).row(0, named=True)
        assert row["expected"] == pytest.approx(
            np.mean([a != b for a, b in combinations(copies, 2)])
        )
        mixed = np.mean(np.array(copies[::2]) != copies[1::2]) if is_diploid else None
        assert row["observed"] == pytest.approx(mixed)
    whole = measures.heterozygosity(world, loci=["marker", "tied"]).row(0, named=True)
    some = table.filter(pl.col("locus").str.contains("marker|tied"))
    assert (whole["loci"], whole["pi"]) == (7, pytest.approx(some["expected"].sum()))
    if is_diploid:
        assert whole["fis"] == pytest.approx(1 - some["observed"].sum() / whole["pi"])


def test_hardy_weinberg_is_exact_for_two_alleles_and_pearsons_for_more():
    pairings = set(permutations([0] * 4 + [1] * 4))
    ways = Counter(sum(a != b for a, b in zip(it[:4], it[4:], strict=True)) for it in pairings)
    assert _hardy_weinberg(*np.array([[0, 0, 1, 1]] * 2)) == pytest.approx(ways[0] / 70)
    assert _hardy_weinberg(np.zeros(4), np.ones(4)) == pytest.approx((ways[0] + ways[4]) / 70)
    pairs = np.repeat([(0, 0), (1, 1), (2, 2), (0, 1), (2, 0), (1, 2)], [7, 7, 7, 5, 5, 5], axis=0)
    pearson = stats.chisquare([7, 7, 7, 5, 5, 5], [4, 4, 4, 8, 8, 8], ddof=2)
    assert _hardy_weinberg(*pairs.T) == pytest.approx(pearson.pvalue)


def test_fst_of_diploid_loci_is_weir_and_cockerhams_a_over_a_b_and_c():
    world = live(herd())
    sides = world.creatures().group_by(pl.col("x") < 8).agg("id")["id"].to_list()
    each, r, n = [copies_in(world, ids) for ids in sides], 2, np.array([*map(len, sides)])
    mean, nc, sums = n.mean(), n.sum() - n @ n / n.sum(), {}
    for locus in each[0]:
        sums[locus] = np.zeros(2)
        for allele in {*each[0][locus], *each[1][locus]}:
            has = [np.reshape(it[locus], (-1, 2)) == allele for it in each]
            ps, h = np.array([it.mean() for it in has]), (np.vstack(has).sum(axis=1) == 1).mean()
            p = n @ ps / n.sum()
            s2 = n @ (ps - p) ** 2 / ((r - 1) * mean)
            rest = p * (1 - p) - (r - 1) / r * s2
            a = mean / nc * (s2 - (rest - h / 4) / (mean - 1))
            b = mean / (mean - 1) * (rest - (2 * mean - 1) / (4 * mean) * h)
            sums[locus] += a, a + b + h / 2
    assert measures.fst(world, SIDES)["fst"][0] == pytest.approx(np.divide(*sum(sums.values())))
    table = measures.fst(world, SIDES, loci="many", each_locus=True)
    assert table["locus", "fst"].rows() == [("many", pytest.approx(np.divide(*sums["many"])))]


def test_linkage_is_the_correlation_along_a_copy(world):
    copies, table = copies_in(world), measures.linkage(world)
    a, b = (np.array(copies[it]) == "a" for it in ("marker_1", "marker_3"))
    row = table.filter(locus_a="marker_1", locus_b="marker_3")["centimorgans", "d", "r2"].row(0)
    d = (a & b).mean() - a.mean() * b.mean()
    assert row == pytest.approx((20, d, np.corrcoef(a, b)[0, 1] ** 2))
    assert not table.filter(locus_b="loose")["centimorgans"].count()


@pytest.mark.parametrize("name", ["sample.vcf", "sample.vcf.gz"])
def test_cyvcf2_reads_the_worlds_genotypes_at_the_tree_sequences_sites(
    world, name, tmp_path, monkeypatch, capfd
):
    cyvcf2 = pytest.importorskip("cyvcf2", reason="It has no build for Windows.")
    monkeypatch.setattr("wildkin.lab.measures.vcf._BLOCK", 500)
    sample = {"size": 12, "seed": 3, "where": pl.col("x") > 5}
    file = cyvcf2.VCF(str(measures.write_vcf(world, tmp_path / name, **sample)))
    ids, trees = [int(it.split("_")[1]) for it in file.samples], measures.ancestry(world, **sample)
    assert len(ids) == 12
    assert set(ids) < set(world.creatures().filter(sample["where"])["id"])
    sampled = dict.fromkeys(trees.nodes_individual[trees.samples()])
    assert [trees.individual(it).metadata["name"] for it in sampled] == file.samples
    copies, found = copies_in(world, ids), {}
    for record, variant in zip(file, trees.variants(), strict=True):
        calls = [code for *codes, _ in record.genotypes for code in codes]
        assert [record.INFO["ALLELES"].split(",")[it] for it in calls] == copies[record.ID]
        assert [[record.REF, *record.ALT][it] for it in calls] == list(variant.states())
        assert variant.site.position == record.POS
        assert world.scenario.ploidy == 1 or record.gt_phases.all()
        found[record.ID] = record.CHROM, record.POS
    assert found.keys() == copies.keys()
    assert [found[it] for it in ("many", "marker_1", "marker_2", "tied", "loose")] == [
        ("chr1", 1),
        ("chr2", 4),
        ("chr2", 10_004),
        ("chr2", 10_005),
        ("unlinked_loose", 50_010),
    ]
    assert not capfd.readouterr().err  # where htslib warns of a bad header or a missing end


def test_a_vcf_replaces_only_its_own_kind_of_file(world, tmp_path):
    path = tmp_path / "theirs.vcf.gz"
    for theirs in (b"not even gzip", gzip.compress(b"##fileformat=VCFv4.2\n##source=a lab\n")):
        path.write_bytes(theirs)
        with pytest.raises(WildkinError, match="replace=True"):
            measures.write_vcf(world, path)
        assert path.read_bytes() == theirs
    measures.write_vcf(world, path, replace=True)
    measures.write_vcf(world, path, loci="tied")
    assert gzip.decompress(path.read_bytes()).count(b"PASS") == 1


@pytest.mark.parametrize("simplify", [True, False])
def test_the_tree_sequence_has_the_worlds_genotypes_and_diversity(world, simplify):
    trees, copies = measures.ancestry(world, simplify=simplify), copies_in(world)
    for variant in trees.variants():
        about = variant.site.metadata
        assert [about["alleles"][it] for it in variant.states()] == copies[about["locus"]]
    pi = measures.heterozygosity(world)["pi"][0]
    assert trees.diversity(span_normalise=False) == pytest.approx(pi)
    about = [each.metadata for each in trees.individuals()]
    roots = {trees.node(root).individual for tree in trees.trees() for root in tree.roots}
    assert {about[it]["parent_a"] for it in roots} == {None}
    if not simplify:
        assert len(about) == len(world.genotypes(ever=True))
        for older, younger in trees.nodes_individual[[trees.edges_parent, trees.edges_child]].T:
            assert about[older]["id"] in (about[younger]["parent_a"], about[younger]["parent_b"])


def test_a_living_founder_with_no_kin_is_not_missing_data():
    assert not any(it.has_missing_data for it in measures.ancestry(herd()).variants())


def test_msprime_recapitates_it_and_the_genotypes_stay(world):
    trees = measures.ancestry(world, size=10)
    whole = msprime.sim_ancestry(
        initial_state=trees,
        demography=msprime.Demography.from_tree_sequence(trees, initial_size=20),
        recombination_rate=msprime.RateMap(**trees.metadata["recombination_map"]),
        ploidy=world.scenario.ploidy,
        random_seed=1,
    )
    assert max(it.num_roots for it in trees.trees()) > 1
    assert {it.num_roots for it in whole.trees()} == {1}
    for after, before in zip(whole.variants(), trees.variants(), strict=True):
        assert list(after.states()) == list(before.states())


def test_forgotten_genotypes_are_refused_but_the_runs_folder_has_them(tmp_path, monkeypatch):
    monkeypatch.setattr("wildkin.lab.reports.run_report.write_report", lambda *_: None)
    noisy = {"genes.plain.environment": 0.1}
    whole, forgetful = live(herd(noisy)), herd(noisy | {"limits.births_and_deaths": 100})
    with recording(forgetful, tmp_path, "csv") as results:
        results.write(summarise(simulation_of(live(forgetful))), [])
    for measure in (measures.ancestry, measures.gene_drop):
        with pytest.raises(WildkinError, match="have been forgotten"):
            measure(forgetful)
    assert measures.ancestry(tmp_path).equals(measures.ancestry(whole))
    for measure in (measures.gene_drop, measures.selection, measures.heterozygosity):
        assert_frame_equal(measure(tmp_path), measure(whole))


def test_kinds_of_two_ploidies_are_measured_apart():
    vole = {
        "about": "A haploid.",
        "count": 8,
        "genetics": {"ploidy": 1},
        "numbers": {"range": [8, 8]},
    }
    world = herd({"kinds.vole": vole})
    world.run(0.3)
    assert measures.heterozygosity(world)["observed"].is_null().to_list() == [False, True]
    counts = dict(world.creatures()["kind"].value_counts().rows())
    assert measures.ancestry(world, kind="vole").num_samples == counts["vole"]
    assert measures.genealogy(world).num_samples == counts["vole"] + 2 * counts["mouse"]
    with pytest.raises(WildkinError, match="give one as kind"):
        measures.ancestry(world)
    with pytest.raises(WildkinError, match="Haploids and diploids"):
        measures.heterozygosity(world, by=None)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("heterozygosity(loci=markers).pi", "Did you mean marker"),
        ("fst(loci=[cot])", "Did you mean coat"),
        ("gene_drop(of=variance).p", "of must be"),
        ("gene_drop(locus=coat, allele=pail).p", "Did you mean pale"),
        ("effective_size(replicates=0)", "replicates must be"),
    ],
)
def test_a_sweep_refuses_a_mistake_at_the_start(text, words):
    with pytest.raises(WildkinError, match=words):
        parse(text).check(herd())


def test_a_sweep_can_name_a_cell_of_each(world):
    for text in (
        "heterozygosity(kind=mouse, loci=marker).expected",
        "linkage(locus_a=marker_1, locus_b=marker_3).r2",
        "gene_drop(locus=coat, allele=pale, replicates=99).p",
        "effective_size(kind=mouse, replicates=99)",
    ):
        parse(text).check(herd())
        assert parse(text)(world) > 0


def test_a_sample_that_cant_be_taken_is_refused(world, busy, tmp_path):
    for arguments, words in (
        ({"size": 1000}, "size must be a whole number from 1 to"),
        ({"where": (50, 50, 60, 60)}, "No mouse meets where"),
        ({"where": "west"}, "where must be an area"),
        ({"kind": "mice"}, "no kind"),
        ({"path": tmp_path / "a.bcf"}, "must end in .vcf"),
        ({"source": busy}, "has no loci"),
    ):
        with pytest.raises(WildkinError, match=words):
            measures.write_vcf(**{"source": world, "path": tmp_path / "a.vcf"} | arguments)
    assert not list(tmp_path.iterdir())
