"""Females and males: who has young with whom, and the genes that only one sex shows."""

import polars as pl
import pytest

import wildkin
from tests.staging import (
    DIPLOIDS,
    engine_of,
    happened,
    look,
    meadow,
    spawn,
    wait,
    wait_until,
)
from wildkin.commands import (
    Breed,
    Configure,
    Cull,
    Drop,
    Edit,
    PickUp,
    PlaceActor,
    Release,
    Spawn,
    Tame,
)
from wildkin.runtime.errors import InvariantError

SEXES = {"sexes.enabled": True}
TAIL = SEXES | {"genes.tail": {"range": [0, 1], "sex": "male", "upkeep": 2, "weight": 100}}
PLOIDIES = pytest.mark.parametrize("ploidy", [1, 2])


def add(world, sex, x=10, y=10, genes=None, mating=0):
    order = Spawn(kind="grazer", x=x, y=y, sex=sex, genes=genes or {}, needs={"mating": mating})
    return world.apply(order)[0]


def parents(world):
    return world.births()["parent_a", "parent_b"].unique().rows()


def until_a_birth(world):
    wait_until(world, lambda: len(world.births()), 10)
    world.check()


def broods(overrides, mother=None, father=None):
    """A couple whose young cost nothing, after 160 of them."""
    free = {"cost": 0, "gift": 0, "litter": 16, "interval": 0, "incubation": 1000}
    world = meadow(overrides | {"breeding": free, "comfort.rise": 100, "actions.mate.duration": 0})
    add(world, "female", genes=mother)
    add(world, "male", 10.5, genes=father)
    wait_until(world, lambda: engine_of(world).counters.births >= 160, 20)
    world.check()
    return world


def test_without_sexes_the_columns_are_blank():
    world = meadow()
    spawn(world, "grazer", 5, 5)
    assert world.creatures()["sex"].to_list() == [None]
    assert not [name for name in world.history().columns if "male" in name]
    assert engine_of(world).state.genotypic.size == 0


@pytest.mark.parametrize("sex", ["female", "male"])
@pytest.mark.parametrize("rule", [{}, {"breeding.sires": True}, {"breeding.consent": False}])
def test_two_of_one_sex_have_no_young(sex, rule):
    world = meadow(SEXES | rule)
    first = add(world, sex)
    add(world, sex, 10.5)
    wait(world, 3)
    assert world.births().is_empty()
    why = {"female": "it sees no willing male", "male": "a male waits to be courted"}
    assert world.explain(first).passed_over["mate"] == why[sex]
    assert f"It is {sex}." in str(world.explain(first))


@pytest.mark.parametrize("sires", [False, True])
def test_the_mother_is_the_first_parent_and_a_sire_pays_nothing(sires):
    world = meadow(SEXES | {"breeding.sires": sires})
    father, mother = add(world, "male"), add(world, "female", 12)
    until_a_birth(world)
    assert parents(world) == [(mother, father)]
    assert look(world, mother)["energy"] < 100
    assert (look(world, father)["energy"] == 100) == sires


@pytest.mark.parametrize("consent", [False, True])
def test_consent_is_the_males(consent):
    world = meadow(SEXES | {"breeding.consent": consent})
    add(world, "female"), add(world, "male", 10.5, mating=1)
    add(world, "female", 28, 28, mating=1), add(world, "male", 28.5, 28)
    wait(world, 3)
    assert parents(world) == ([] if consent else [(0, 1)])


@pytest.mark.parametrize("is_named", [False, True])
@pytest.mark.parametrize("carried", ["female", "male"])
def test_the_hand_matches_either_sex_with_the_other(carried, is_named):
    world = meadow(SEXES | {"actions.mate.range": 0})
    other = "male" if carried == "female" else "female"
    ids = {carried: add(world, carried, 2, 2), other: add(world, other, 11.5)}
    alike = add(world, carried, 10.2)
    world.apply(PickUp(id=ids[carried]))
    world.apply(Drop(id=ids[carried], x=10, y=10, to=alike))
    assert "is of the same sex" in str(world.explain(ids[carried]))
    world.apply(PickUp(id=ids[carried]))
    world.apply(Drop(id=ids[carried], x=10, y=10, to=ids[other] if is_named else None))
    world.check()
    until_a_birth(world)
    assert parents(world) == [(ids["female"], ids["male"])]


def test_breed_takes_a_female_and_a_male_in_either_order():
    world = meadow(SEXES | {"taming.docility": 1})
    father, brother, mother = (add(world, sex, mating=1) for sex in ("male", "male", "female"))
    world.apply(PlaceActor(name="farmer", x=10, y=10))
    for creature in (father, brother, mother):
        world.apply(Tame(id=creature, by="farmer"))
    with pytest.raises(wildkin.WildkinError, match="is of the same sex"):
        world.apply(Breed(id=father, mate=brother))
    world.apply(Breed(id=father, mate=mother))
    assert parents(world) == [(mother, father)]


def test_males_call_and_females_come():
    calls = {"enabled": True, "mating": 1, "heeds_mating": 1, "range": 30}
    world = meadow(SEXES | {"calls": calls})
    father, mother = add(world, "male", 4), add(world, "female", 20)
    wait_until(world, lambda: len(world.births()), 20)
    assert set(happened(world, "called")["id"]) == {father}
    assert parents(world) == [(mother, father)]
    assert look(world, father)["x"] == 4


def test_the_mothers_gene_sets_the_share_of_sons():
    rules = SEXES | {"genes.sons": {"range": [0, 1], "weight": 0}, "sexes.sons": "sons"}
    world = broods(rules, {"sons": 0.2}, {"sons": 1})
    assert (world.births()["sex"] == "male").mean() == pytest.approx(0.2, abs=0.1)  # 3 deviations
    assert "20% chance of being a son" in str(world.explain(0))


@pytest.mark.parametrize(("share", "count", "males"), [(0.5, 2, 1), (0.25, 12, 3), (0, 5, 0)])
def test_founders_have_the_stated_share_of_males(share, count, males):
    world = meadow(SEXES | {"sexes.founding_males": share, "kinds.grazer.count": count})
    assert (world.creatures()["sex"] == "male").sum() == males


def test_newcomers_of_each_kind_take_the_sexes_in_turn():
    world = meadow(SEXES)
    for kind in ("grazer", "hunter") * 2:
        spawn(world, kind, 5, 5)
    assert world.creatures()["sex"].to_list() == ["female", "female", "male", "male"]


def test_immigrants_are_of_both_sexes():
    arrivals = {"numbers.range": [2, 9], "immigration": {"enabled": True, "group": 2}}
    world = meadow(SEXES | {f"kinds.grazer.{key}": it for key, it in arrivals.items()})
    wait(world, 2)
    assert world.creatures()["sex"].to_list() == ["female", "male"]


@PLOIDIES
def test_only_one_sex_shows_a_gene_and_pays_for_it(ploidy):
    rules = TAIL | {"genetics.ploidy": ploidy, "genes.tail.unexpressed": 0.25}
    world = meadow(rules | {"looks.red": "tail"})
    hen, cock = (add(world, sex, genes={"tail": 1}, mating=1) for sex in ("female", "male"))
    wait(world, 1)
    assert [look(world, it)["gene_tail"] for it in (hen, cock)] == [0.25, 1]
    assert [look(world, it)["energy"] for it in (hen, cock)] == pytest.approx([100, 98])
    assert engine_of(world).state.creatures["coat"][:2, 0].tolist() == [0.25, 1]
    assert world.genotypes()["gene_tail"].to_list() == [1, 1]
    assert world.history()["grazer_gene_tail"][-1] == 1
    assert "carries tail at 1, which shows only in males" in str(world.explain(hen))
    world.apply(Edit(id=hen, genes={"tail": 0.5}))
    world.apply(Configure(overrides={"genes.tail.unexpressed": 0}))
    assert (look(world, hen)["gene_tail"], world.genotypes()["gene_tail"][0]) == (0, 0.5)
    world.check()


@PLOIDIES
def test_a_mother_passes_on_what_she_does_not_show_and_the_sexes_are_one_species(ploidy):
    """The tail is most of their similarity, so as expressed they would be far apart."""
    world = broods(TAIL | {"genetics.ploidy": ploidy}, {"tail": 1}, {"tail": 0.75})
    tails = dict(world.births().group_by("sex").agg(pl.col("gene_tail").mean()).rows())
    assert tails == pytest.approx({"female": 0, "male": 0.875}, abs=0.05)
    assert world.creatures()["species"].n_unique() == 1


@pytest.mark.parametrize(("taste", "chosen", "word"), [(1, 1, "attractive"), (0, 0, None)])
def test_a_preference_outweighs_nearness(taste, chosen, word):
    rules = TAIL | {"genes.tail.weight": 0, "genes.taste": {"range": [-1, 1], "weight": 0}}
    world = meadow(rules | {"breeding.preferences.tail": "taste"})
    males = [add(world, "male", 10 + far, genes={"tail": it}) for far, it in ((2, 0.1), (5, 0.9))]
    world.step()
    female = add(world, "female", genes={"taste": taste})
    world.step(2)
    best = world.explain(female).options[0]
    assert (best.action, best.target) == ("mate", males[chosen])
    assert ("its tail of 0.9 is attractive" in best.reason) == bool(word)


def test_a_distaste_needs_no_sexes():
    world = meadow({"breeding.preferences.hue": -5})
    bright, dull = (
        spawn(world, "grazer", x, 10, {"hue": hue}, mating=0) for x, hue in ((13, 0.9), (4, 0.1))
    )
    world.step()
    suitor = spawn(world, "grazer", 10, 10, mating=0)
    world.step(2)
    [best] = [it for it in world.explain(suitor).options if it.action == "mate"]
    assert best.target == dull != bright
    assert "is off-putting" in best.reason


def test_a_cull_takes_one_sex_and_history_counts_both():
    world = meadow({"kinds.grazer.sexes.enabled": True, "kinds.grazer.count": 8})
    spawn(world, "hunter", 5, 5)
    world.apply(Cull(sex="male", count=3))
    wait(world, 1)
    assert world.deaths()["sex"].to_list() == ["male"] * 3
    columns = "females", "males", "females_grazer", "males_grazer", "male_share_grazer"
    assert world.history()[columns].rows() == [(4, 4, 4, 4, 0.5), (4, 1, 4, 1, 0.2)]
    assert "males_hunter" not in world.history().columns


@pytest.mark.slow
def test_the_share_of_males_can_be_swept(tmp_path):
    scenario = meadow(SEXES | {"kinds.grazer.count": 8}).scenario
    sweep = wildkin.sweep(
        scenario,
        vary={"sexes.founding_males": [0.25, 0.75]},
        replicates=1,
        minutes=0.02,
        measures=["male_share_grazer"],
        workers=1,
        out=tmp_path / "sweep",
    )
    assert sweep.runs["male_share_grazer"].to_list() == [0.25, 0.75]


def test_a_released_creature_keeps_its_sex_and_what_it_carries():
    home, away, plain = meadow(TAIL), meadow(TAIL), meadow()
    for sex in ("male", "female"):
        away.apply(Release(creature=home.export(add(home, sex, genes={"tail": 0.75})), x=5, y=5))
    assert away.creatures()["sex", "gene_tail"].rows() == [("male", 0.75), ("female", 0)]
    assert away.genotypes()["sex", "gene_tail"].rows() == [("male", 0.75), ("female", 0.75)]
    source = meadow(SEXES)
    plain.apply(Release(creature=source.export(add(source, "male")), x=5, y=5))
    assert plain.creatures()["sex"].to_list() == [None]


def test_a_saved_world_goes_on_alike_and_every_young_has_a_mother_and_a_father(tmp_path):
    world = wildkin.World(DIPLOIDS, 1)
    world.step(100)
    world.save(tmp_path / "a.wildkin")
    loaded = wildkin.load(tmp_path / "a.wildkin")
    for each in (world, loaded):
        each.step(100)
        each.check()
    assert loaded.digest() == world.digest()
    assert loaded.history().equals(world.history())
    sex_of = dict(loaded.genotypes(ever=True)["id", "sex"].rows())
    assert {(sex_of[a], sex_of[b]) for a, b in parents(loaded)} == {("female", "male")}
    assert all(sex_of[id] == sex for id, sex in loaded.births()["id", "sex"].rows())


@pytest.mark.parametrize(
    ("table", "field", "value", "rule"),
    [("creatures", "sex", -1, "with sexes have one"), ("genes", -1, 0.5, "shows in the other")],
)
def test_a_broken_world_is_caught(table, field, value, rule):
    world = meadow(TAIL)
    add(world, "female")
    getattr(engine_of(world).state, table)[0][field] = value
    with pytest.raises(InvariantError, match=rule):
        world.check()


@pytest.mark.parametrize("key", ["sexes.enabled", "genes.tail.sex"])
def test_sexes_are_fixed_once_a_world_has_begun(key):
    world = meadow(TAIL if "tail" in key else SEXES)
    with pytest.raises(wildkin.WildkinError, match=key):
        world.apply(Configure(overrides={key: False}))


@pytest.mark.parametrize(
    ("overrides", "words"),
    [
        (SEXES | {"sexes.sons": 1.5}, "sexes.sons must be from 0 to 1"),
        (SEXES | {"sexes.sons": "hues"}, "Did you mean hue"),
        (SEXES | {"sexes.sons": "speed"}, "as the gene sets sexes.sons"),
        (TAIL | {"sexes.sons": "tail"}, "sexes.sons reads the gene tail in females"),
        (TAIL | {"breeding.preferences.tale": 1}, "Did you mean tail"),
        (TAIL | {"breeding.preferences.hue": "tail"}, "reads the gene tail in females"),
        (TAIL | {"genes.tail.unexpressed": 2}, "genes.tail.unexpressed must be within"),
        (TAIL | {"breeding.viability": "tail"}, "unexpressed is missing, and is the other sex's"),
        (TAIL | {"genes.tail.sex": "males"}, "genes.tail.sex"),
        (TAIL | {"genes.hue.at_most": "tail"}, "genes.tail.sex can't go with"),
        (TAIL | {"sexes.enabled": False}, "genes.tail.sex is male, but the kind grazer has no"),
        ({"genes.hue.unexpressed": 0}, "genes.hue.unexpressed is for a gene that only one"),
    ],
)
def test_a_bad_setting_is_refused_by_name(overrides, words):
    with pytest.raises(wildkin.WildkinError, match=words):
        meadow(overrides)


def test_a_command_is_refused_a_sex_where_there_are_none():
    for command in (Spawn(kind="grazer", x=1, y=1, sex="male"), Cull(sex="male", share=1)):
        with pytest.raises(wildkin.WildkinError, match=r"sex is male, but .* sexes"):
            meadow().apply(command)
