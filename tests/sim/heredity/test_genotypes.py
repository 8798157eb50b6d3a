"""Diploidy, loci and environment, against the textbook. Bounds are about four standard errors."""

import math

import numpy as np
import polars as pl
import pytest

import wildkin
from tests.arbitrary.scenarios import bare_settings
from tests.staging import MEADOW, couple, engine_of, look, meadow, spawn, wait
from wildkin.commands import Configure, Edit, Release, Remove, Spawn
from wildkin.sim.heredity.breeding import give_birth
from wildkin.world import simulation_of

DIPLOID = {"genetics.ploidy": 2, "breeding.cost": 0, "breeding.gift": 0}
COAT = {
    "loci.coat": {"alleles": ["pale", "dark"], "effects": {"dark": 0.8}, "dominance": 1},
    "genes.hue.loci": ["coat"],
    "genes.hue.base": 0.1,
}
LETHAL = {
    "loci.lethal": {"alleles": ["A", "a"], "effects": {"a": -1}, "dominance": 0},
    "genes.viability": {"range": [0, 1], "loci": ["lethal"], "base": 1, "weight": 0},
    "breeding.viability": "viability",
}
HEIGHT = {
    "loci.q": {"count": 40},
    "genes.height": {"range": [0, 20], "loci": ["q"], "mean": 10, "deviation": 1},
}
EVERYTHING = DIPLOID | COAT | LETHAL | HEIGHT | {"genes.height.heritability": 0.5}


def add(world, count=1, **alleles):
    return world.apply(Spawn(kind="grazer", x=9, y=9, count=count, alleles=alleles))


def breed(world, couples):
    """Give each couple of ids one conception, and return the genotypes of those that are born."""
    engine, first = engine_of(world), engine_of(world).counters.next_id
    engine.make_room(creatures=len(couples))
    rows = {it: engine.row_of(it) for pair in couples for it in pair}
    engine.scratch.couples[: len(couples)] = [(rows[a], rows[b]) for a, b in couples]
    engine.scratch.counts["couples"] = len(couples)
    engine.run(give_birth)
    simulation_of(world).journal.file_events(engine)
    world.check()
    return world.genotypes().filter(pl.col("id") >= first)


def shares(column):
    return dict(column.value_counts(normalize=True).rows())


def test_two_heterozygotes_give_mendels_ratios():
    world = meadow(DIPLOID | COAT)
    young = breed(world, [add(world, 2, coat_pale=1, coat_dark=1)] * 2000)
    expected = {"pale/pale": 0.25, "pale/dark": 0.5, "dark/dark": 0.25}
    assert shares(young["locus_coat"]) == pytest.approx(expected, abs=0.04)
    assert (world.births()["gene_hue"] > 0.5).mean() == pytest.approx(0.75, abs=0.04)


@pytest.mark.parametrize(
    ("locus", "expected"),
    [
        ({"dominance": 0}, {"a/a": 0, "a/b": 0, "b/b": 0.5, "a/c": 0, "b/c": 0.5, "c/c": 1}),
        (
            {"dominance": 0.8, "heterozygotes": {"b/c": 0.1}},
            {"a/a": 0, "a/b": 0.4, "b/b": 0.5, "a/c": 0.8, "b/c": 0.1, "c/c": 1},
        ),
    ],
)
def test_dominance_is_of_the_later_allele(locus, expected):
    rules = {"loci.x": {"alleles": ["a", "b", "c"], **locus}, "genes.hue.loci": ["x"]}
    world = meadow(DIPLOID | rules | {"genes.hue.base": 0})
    add(world, 200)
    found = world.genotypes().select("locus_x", "gene_hue").unique()
    assert len(found) == 6
    assert dict(found.rows()) == pytest.approx(expected)


def test_a_locus_can_act_on_two_genes():
    world = meadow(DIPLOID | COAT | {"genes.speed.loci": {"coat": -2}, "genes.speed.base": 3})
    dark = look(world, add(world, coat_dark=2)[0])
    assert world.explain(dark["id"]).alleles == {"coat": "dark/dark"}
    assert (dark["gene_hue"], dark["gene_speed"]) == pytest.approx((0.9, 1.4))


def test_founders_are_in_hardy_weinberg_proportions():
    rules = {"loci.coat.frequencies": {"dark": 0.2}, "kinds.grazer.count": 3000}
    world = meadow(DIPLOID | COAT | rules)
    found = shares(world.genotypes()["locus_coat"])
    expected = {"pale/pale": 0.64, "pale/dark": 0.32, "dark/dark": 0.04}
    assert found == pytest.approx(expected, abs=0.035)
    dark = world.allele_frequencies().filter(allele="dark").row(0, named=True)
    assert dark["frequency"] == pytest.approx(found["dark/dark"] + found["pale/dark"] / 2)
    assert (dark["heterozygotes"] / 3000, dark["population"]) == (found["pale/dark"], 3000)
    sample = world.history().select("frequency_coat_dark", "heterozygosity").row(0)
    assert sample == (dark["frequency"], found["pale/dark"])


@pytest.mark.parametrize("ploidy", [1, 2])
def test_recombination_follows_haldanes_map(ploidy):
    places = {"w": (1, 60), "x": (1, 10), "y": (1, 0), "z": (2, 60)}
    loci = {name: {"chromosome": it[0], "position": it[1]} for name, it in places.items()}
    world = meadow(DIPLOID | {"genetics.ploidy": ploidy, "loci": loci | {"free": {}}})
    a, b = ({f"{name}_{allele}": 1 for name in (*places, "free")} for allele in "ab")
    parents = add(world, 2, **a, **b) if ploidy == 2 else add(world, **a) + add(world, **b)
    breed(world, [parents] * (4000 // ploidy))
    gametes = world.haplotypes().drop_nulls("parent_a")
    for other, apart in (("x", 10), ("w", 60), ("z", math.inf), ("free", math.inf)):
        fraction = (gametes["locus_y"] != gametes[f"locus_{other}"]).mean()
        assert fraction == pytest.approx((1 - math.exp(-2 * apart / 100)) / 2, abs=0.03)


@pytest.mark.parametrize("ploidy", [1, 2])
def test_the_log_traces_each_allele_to_a_parents_copy_or_a_mutation(ploidy):
    series = {"count": 10, "alleles": ["a", "b", "c"], "chromosome": 1, "spacing": 20}
    world = meadow(
        DIPLOID | {"genetics.ploidy": ploidy, "loci.m": series | {"mutation_rate": 0.05}}
    )
    parents = add(world, 40)
    for _ in range(2):
        couples = [*zip(parents[:20], parents[20:40], strict=True)]
        parents = breed(world, couples * 6)["id"].to_list()
    copies = {(it["id"], it["copy"]): it for it in world.haplotypes(ever=True).to_dicts()}
    changes = []
    for (_, copy), it in copies.items():
        parents = it["parent_a"], it["parent_b"]
        for place, letter in enumerate(it["origins"] or ""):
            side, locus = "ab".index(letter), f"m_{place + 1}"
            source = copies[(parents[copy], side) if ploidy == 2 else (parents[side], 0)]
            changes.append(source[f"locus_{locus}"] != it[f"locus_{locus}"])
            assert changes[-1] == (locus in (it["mutated"] or "").split())
    assert len(changes) == 2400 * ploidy
    assert np.mean(changes) == pytest.approx(0.05, abs=0.018)


@pytest.mark.parametrize("recombination", [0, 1])
def test_a_plain_gene_of_a_diploid_is_the_mean_of_two_copies_that_segregate(recombination):
    world = meadow(DIPLOID | {"genetics.recombination": recombination})
    low, high = (spawn(world, "grazer", 9, 9, {"speed": it}) for it in (1, 3))
    hybrids = breed(world, [(low, high)] * 2)
    assert hybrids["gene_speed"].to_list() == [2, 2]
    found = shares(breed(world, [hybrids["id"].to_list()] * 2000)["gene_speed"])
    assert found == pytest.approx({1: 0.25, 2: 0.5, 3: 0.25}, abs=0.04)


@pytest.mark.parametrize(
    ("rules", "heritability"),
    [
        (DIPLOID | HEIGHT, 0.2),
        (DIPLOID | HEIGHT | {"loci.q.dominance": 1}, 0.6),
        (DIPLOID | HEIGHT | {"genetics.ploidy": 1}, 0.8),
        (DIPLOID | {"genes.height": {"range": [0, 20], "start": [8.268, 11.732]}}, 0.5),
    ],
)
def test_the_young_regress_on_their_parents_by_the_heritability(rules, heritability):
    world = meadow(rules | {"genes.height.heritability": heritability})
    parents = add(world, 8000)
    heights = world.creatures().sort("id")["gene_height"].to_numpy()
    assert (heights.mean(), heights.std()) == pytest.approx((10, 1), abs=0.045)
    breed(world, [*zip(parents[:4000], parents[4000:], strict=True)])
    slope = np.polyfit((heights[:4000] + heights[4000:]) / 2, world.births()["gene_height"], 1)[0]
    assert slope == pytest.approx(heritability, abs=0.07)


def test_environment_splits_no_species_and_parts_no_mates():
    noisy = {"genes.hue.environment": 100, "genes.hue.weight": 100, "species.interval": 0.1}
    world = meadow(noisy | {"kinds.grazer.count": 40, "comfort.rise": 1, "comfort.met": 0})
    hues = dict(world.creatures().select("id", "gene_hue").rows())
    assert set(np.round(list(hues.values()))) == {0, 1}
    wait(world, 6)
    assert len(world.species()) == 1
    assert set(world.genotypes()["gene_hue"]) == {0.5}
    couples = world.births().select("parent_a", "parent_b").rows()
    assert any(abs(hues[a] - hues[b]) > 0.9 for a, b in couples)


def test_a_recessive_lethal_takes_a_quarter_of_the_young_of_carriers():
    world = meadow(DIPLOID | LETHAL | {"breeding.cost": 0.01})
    young = breed(world, [add(world, 2, lethal_A=1, lethal_a=1)] * 2000)
    assert shares(young["locus_lethal"]) == pytest.approx({"A/A": 1 / 3, "A/a": 2 / 3}, abs=0.05)
    assert young["id"].to_list() == list(range(2, 2 + len(young)))
    wait(world, 1)
    lost = world.history()["inviable_young"][-1]
    assert lost == 2000 - len(young) == pytest.approx(500, abs=80)
    assert world.ledger()["burned"] == pytest.approx(0.02 * lost)


def test_founders_are_the_conceptions_that_survived():
    world = meadow(DIPLOID | LETHAL | {"kinds.grazer.count": 2000})
    found = shares(world.genotypes()["locus_lethal"])
    assert found == pytest.approx({"A/A": 1 / 3, "A/a": 2 / 3}, abs=0.045)


def test_an_edited_gene_is_inherited_and_one_of_loci_is_refused():
    world = meadow(EVERYTHING | {"genes.speed.environment": 0.3})
    parents = add(world, 2, lethal_A=2)
    for parent in parents:
        world.apply(Edit(id=parent, genes={"speed": 3.5}))
    assert look(world, parents[0])["gene_speed"] == 3.5
    assert set(breed(world, [parents] * 9)["gene_speed"]) == {3.5}
    with pytest.raises(wildkin.WildkinError, match=r"genes\.hue is made of loci"):
        world.apply(Edit(id=parents[0], genes={"hue": 0.5}))


def test_a_death_loses_a_random_creatures_copies_of_a_shuffled_gene():
    world = meadow(DIPLOID | {"genes.speed.group": "legs", "genetics.shuffled": "legs"})
    slow = world.apply(Spawn(kind="grazer", x=9, y=9, count=50, genes={"speed": 1}))
    world.apply(Spawn(kind="grazer", x=9, y=9, count=50, genes={"speed": 3}))
    for creature in slow:
        world.apply(Remove(id=creature))
    speeds = world.creatures().sort("id")["gene_speed"]
    assert 1.5 < speeds.mean() < 2.5
    assert world.haplotypes().filter(copy=1)["gene_speed"].equals(speeds)


def test_a_released_creature_keeps_its_genotype_and_its_environment():
    home, abroad = meadow(EVERYTHING), meadow(EVERYTHING, seed=1)
    creature = add(home, 5)[-1]
    [twin] = abroad.apply(Release(creature=home.export(creature), x=5, y=5))
    abroad.check()
    assert look(abroad, twin)["gene_height"] == look(home, creature)["gene_height"]
    for ever in (False, True):
        ours = home.haplotypes().filter(id=creature).drop("id")
        assert abroad.haplotypes(ever=ever).drop("id").equals(ours)
    plain = meadow()
    with pytest.raises(wildkin.WildkinError, match="no alleles for hue"):
        abroad.apply(Release(creature=plain.export(add(plain)[0]), x=5, y=5))


def test_a_released_creature_joins_the_species_that_its_own_alleles_fit():
    rules = DIPLOID | COAT | {"genes.hue.weight": 1000, "loci.coat.frequencies": {"dark": 0}}
    world = meadow(rules)
    pale, dark = (world.export(add(world, **{it: 2})[0]) for it in ("coat_pale", "coat_dark"))
    abroad = meadow(rules)
    ids = [abroad.apply(Release(creature=it, x=5, y=5))[0] for it in (pale, dark, dark, pale)]
    assert [look(abroad, it)["species"] for it in ids] == [0, 1, 1, 0]


def test_a_diploid_with_no_genes_can_be_released():
    rules = bare_settings({"genes"}) | {"genetics": {"ploidy": 2}}
    world = wildkin.World(wildkin.Scenario(**rules))
    first, before = world.creatures().row(0, named=True), world.population
    world.apply(Release(creature=world.export(first["id"]), x=first["x"], y=first["y"]))
    assert world.population == before + 1
    assert engine_of(world).scratch.buffer.counts["genotypes"] == 0
    world.step()
    world.check()


def test_a_world_without_genotypes_gets_what_a_released_creature_would_pass_on():
    home, abroad = meadow({"genes.speed.environment": 0.3}), meadow()
    [creature] = add(home)
    [twin] = abroad.apply(Release(creature=home.export(creature), x=5, y=5))
    inherited = home.genotypes()["gene_speed"].item()
    assert look(home, creature)["gene_speed"] != inherited == look(abroad, twin)["gene_speed"]


@pytest.mark.parametrize("ploidy", [1, 2])
def test_a_packs_copies_are_fitted_to_a_budget_that_its_own_world_lacked(ploidy):
    free = {f"genes.{it}": {"range": [0, 1]} for it in "ab"} | {"kinds.grazer.count": 5}
    tied = {"genes.a.budget": "ab", "genes.b.budget": "ab", "genetics.ploidy": ploidy}
    copies = meadow(free | tied | {"fauna": meadow(free | DIPLOID).fauna()}).haplotypes()
    assert (copies["gene_a"] + copies["gene_b"]).to_list() == pytest.approx([1] * 5 * ploidy)


def test_a_pack_founds_a_world_with_its_genotypes():
    rules = EVERYTHING | {"kinds.grazer.count": 12}
    source = meadow(rules)
    stocked = meadow(rules | {"fauna": source.fauna()}, seed=1)
    stocked.check()
    assert stocked.haplotypes().equals(source.haplotypes())


def test_a_diploid_world_goes_on_alike_from_a_save_and_takes_a_new_gene(tmp_path):
    world = meadow(EVERYTHING | {"kinds.hunter.genetics.ploidy": 1, "kinds.hunter.count": 2})
    couple(world)
    wait(world, 3)
    world.save(tmp_path / "a.wildkin")
    loaded = wildkin.load(tmp_path / "a.wildkin")
    loaded.apply(Configure(overrides={"about": "The same."}))
    for each in (world, loaded):
        couple(each, 20, 20)
        wait(each, 3)
    assert len(world.births())
    assert loaded.digest() == world.digest()
    assert loaded.haplotypes(ever=True).equals(world.haplotypes(ever=True))
    assert loaded.allele_frequencies().equals(world.allele_frequencies())
    loaded.apply(Configure(overrides={"genes.new": {"range": [2, 4]}, "loci.q.mutation_rate": 1}))
    loaded.check()
    assert set(loaded.haplotypes()["gene_new"]) == {3}
    assert set(loaded.haplotypes(ever=True)["gene_new"]) == {None}


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("genetics.ploidy", 1),
        ("loci.coat.dominance", 0),
        ("genes.height.heritability", 0.9),
        ("genes.speed.environment", 0.1),
    ],
)
def test_a_running_world_keeps_its_genetics(key, value):
    with pytest.raises(wildkin.WildkinError, match=f"{key} is fixed"):
        meadow(EVERYTHING).apply(Configure(overrides={key: value}))


def test_a_running_world_keeps_the_start_from_which_an_environment_was_worked_out():
    world = meadow({"genes.height": {"range": [0, 20], "start": [9, 11], "heritability": 0.5}})
    with pytest.raises(wildkin.WildkinError, match=r"genes\.height\.start is fixed"):
        world.apply(Configure(overrides={"genes.height.start": [5, 15]}))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"genes.hue.loci": ["cote"]}, "genes.hue.loci names .*cote.* Did you mean coat"),
        ({"loci.coat.effects.drak": 1}, "loci.coat.effects names .*drak.* Did you mean dark"),
        ({"loci.coat.dominance": 1.5}, "loci.coat.dominance must be from 0 to 1"),
        ({"genes.height.heritability": 1.2}, "genes.height.heritability must be from .* to 1,"),
        ({"loci.coat.frequencies": {"pale": 0.5, "dark": 0.4}}, "frequencies sum to 0.9"),
        ({"loci.q.dominance": 1, "genes.height.heritability": 0.9}, "can be 0.667 at most"),
        ({"genes.height.range": [9, 11]}, "would cut short about 32% of the founders"),
        ({"genes.height.environment": 0.1}, "can't go with environment"),
        ({"genes.hue.base": 5}, "leaves out the founders' mean of 5.6"),
        ({"genes.speed.deviation": 1}, "is for a gene that is made of loci"),
        ({"loci.q.count": 1000}, "makes 1,002 loci"),
        ({"loci.q_1": {}}, "two things the name q_1"),
        ({"kinds.hunter.loci.q.count": 3}, "same alleles and count in every kind"),
        ({"genes.plants.loci": ["q"]}, "as the two are tied"),
    ],
)
def test_a_mistake_is_refused_by_name(change, message):
    with pytest.raises(wildkin.WildkinError, match=message):
        wildkin.load_scenario(MEADOW, EVERYTHING | change)


def test_a_spawn_is_refused_alleles_that_it_cannot_have():
    world = meadow(DIPLOID | COAT)
    with pytest.raises(wildkin.WildkinError, match="Did you mean coat_dark"):
        add(world, coat_drak=1)
    with pytest.raises(wildkin.WildkinError, match="gives 3 copies of coat"):
        add(world, coat_dark=2, coat_pale=1)
