import re

import pytest

import wildkin
from tests.staging import engine_of, happened, spawn, wait, wait_until, yard
from wildkin.commands import Configure, Edit, Release, Remove, Spawn
from wildkin.sim.heredity.naming import species_name, species_names
from wildkin.sim.heredity.species import look_at

SCATTERED = {"genes": {gene: {"start": [0, 1]} for gene in ("fun_0", "fun_50")}}
BREEDING = {
    "kinds.orphib": {"count": 40, "relative_age": [0.1, 0.5]},
    "limits.population": 150,
    "genes": {"life_span": {"range": [10, 20], "start": [10, 20]}},
    "genetics": {"mutation_rate": 0.5, "mutation_size": 0.3},
    "needs.mating.decay": 2,
    "actions.mate.duration": 1,
    "breeding.incubation": 1,
    "species": {"threshold": 0.05, "confirmations": 1, "least_members": 2},
}


def herd(world, count, **genes):
    return world.apply(Spawn(kind="orphib", x=12, y=12, count=count, genes=genes))


def members(world, species):
    return world.creatures().filter(species=species)["id"].to_list()


def recolour(world, ids, coat):
    for id in ids:
        world.apply(Edit(id=id, genes={"coat": coat}))


@pytest.mark.parametrize("counts", [(30, 10), (10, 30), (900, 300)])
def test_two_clusters_split_once_confirmed_and_the_larger_keeps_its_name(counts):
    world = yard(SCATTERED)
    herds = [herd(world, count, coat=coat) for coat, count in enumerate(counts)]
    (name,) = world.species()["name"]
    wait(world, 2)
    assert len(world.species()) == 1
    wait(world, 3)
    assert [members(world, 1), members(world, 0)] == sorted(herds, key=len)
    assert world.species().select("parent", "appeared").rows() == [(None, 0), (0, 2)]
    assert world.species()["name"][0] == name != world.species()["name"][1]
    assert happened(world, "new_species").select("time", "other").rows() == [(2, 1)]
    world.check()


@pytest.mark.parametrize(
    ("coat", "count", "species"), [(0.52, 5, 2), (0.48, 5, 1), (1, 4, 1)], ids=str
)
def test_a_species_needs_the_distance_and_the_members(coat, count, species):
    world = yard()
    herd(world, 20)
    herd(world, count, coat=coat)
    wait(world, 5)
    assert len(world.species()) == species


def test_four_clusters_become_four_species():
    world = yard()
    herds = [herd(world, 10, coat=coat, eye=eye) for coat in (0, 1) for eye in (0, 1)]
    wait(world, 10)
    assert sorted(members(world, species) for species in world.species()["id"]) == herds


@pytest.mark.parametrize("count", [10, 40, 400])
def test_one_cloud_never_splits_however_wide(count):
    genes = {f"mark_{number}": {"range": [0, 1], "weight": 100} for number in range(12)}
    for seed in range(5):
        world = yard({"genes": genes, "species.confirmations": 1}, seed)
        herd(world, count)
        world.step()
        assert len(world.species()) == 1


def test_a_cloud_that_is_long_in_one_gene_never_splits():
    for seed in range(5):
        world = yard({"genes.mark": {"range": [0, 1], "weight": 1000}}, seed)
        herd(world, 400)
        wait(world, 10)
        assert len(world.species()) == 1


def test_a_split_that_does_not_last_is_not_recorded():
    world = yard()
    herd(world, 20)
    odd = herd(world, 10)
    for _ in range(4):
        for coat, seconds in ((1, 2), (0, 1)):
            recolour(world, odd, coat)
            wait(world, seconds)
    assert len(world.species()) == 1


def test_species_that_hover_at_the_threshold_do_not_flicker_and_merge_at_half_of_it():
    world = yard()
    usual, odd = herd(world, 20), herd(world, 10, coat=1)
    for coat in (0.55, 0.45, 0.55, 0.27):
        recolour(world, odd, coat)
        wait(world, 4)
        assert (members(world, 0), members(world, 1)) == (usual, odd)
    recolour(world, odd, 0.23)
    wait(world, 5)
    assert members(world, 0) == usual + odd
    assert world.species().select("extinct", "merged_into").rows() == [(None, None), (16.1, 0)]
    assert happened(world, "merged").select("time", "other").rows() == [(16.1, 1)]
    assert happened(world, "extinction").is_empty()
    world.check()


def test_at_the_limit_no_more_species_split_off():
    world = yard({"limits.species": 2})
    for coat, eye in ((0, 0), (1, 0), (1, 1)):
        herd(world, 10, coat=coat, eye=eye)
    wait(world, 10)
    assert len(world.species()) == 2
    assert len(happened(world, "refused_species")) > 0
    world.apply(Configure(overrides={"limits.species": 3}))
    wait(world, 4)
    assert world.species()["population"].to_list() == [10, 10, 10]


def test_extinct_species_do_not_count_toward_the_limit():
    world = yard({"limits.species": 3})
    for _ in range(50):
        world.apply(Remove(id=spawn(world, "fox", 1, 1)))
    herds = herd(world, 20), herd(world, 10, coat=1)
    wait(world, 5)
    assert (members(world, 50), members(world, 51)) == herds
    world.apply(Release(creature=world.export(herds[0][0]) | {"kind": "fox"}, x=1, y=1))
    assert happened(world, "refused_species").is_empty()
    odd = world.export(herds[0][0])
    odd["genes"]["eye"] = 0
    world.apply(Release(creature=odd, x=1, y=1))
    assert len(happened(world, "refused_species")) == 1
    wait(world, 1)
    assert world.history()["species"][-1] == 3
    assert world.census()["species"].tail(3).to_list() == [50, 51, 52]
    world.check()


def test_a_save_opens_after_many_species_came_and_went_in_one_tick(tmp_path, monkeypatch):
    monkeypatch.setattr("wildkin.storage.archive._FREE_ROWS", 10)
    world = yard()
    for _ in range(1500):
        world.apply(Remove(id=spawn(world, "fox", 1, 1)))
    world.save(tmp_path / "yard.wildkin")
    assert wildkin.load(tmp_path / "yard.wildkin").species().equals(world.species())


def test_a_species_outlives_its_last_adult_while_an_egg_remains():
    world = yard()
    parents = spawn(world, "orphib", 12, 12, mating=0), spawn(world, "orphib", 12, 12)
    wait_until(world, lambda: len(world.births()), within=7)

    def accounts():
        wait(world, 2)
        (species,), last = world.species().to_dicts(), world.history().row(-1, named=True)
        extinctions = happened(world, "extinction")["time"].to_list()
        return species["population"], last["species"], species["extinct"], extinctions

    for parent in parents:
        world.apply(Remove(id=parent))
    assert accounts() == (1, 1, None, [])
    end = world.time
    world.apply(Remove(id=world.births()["id"][0]))
    assert accounts() == (0, 0, end, [end])
    spawn(world, "orphib", 12, 12)
    assert world.species()["population"].to_list() == [0, 1]


def test_names_are_unique_pronounceable_and_fixed():
    names = species_names(7, 10_000)
    assert len(set(names)) == len(names)
    assert all(re.fullmatch(r"([^aeiou]{1,2}[aeiou]){3}[^aeiou]?", name) for name in names)
    assert species_names(7, 10) == names[:10] != species_names(8, 10)
    assert species_name(7, 1_922_375) == f"{names[0]} 2"


def test_parents_and_names_are_unchanged_by_saving_and_loading(tmp_path):
    world = yard(BREEDING)
    herd(world, 10, coat=1)
    wait(world, 40)
    births, species = world.births(), world.species().select("id", "name", "parent", "appeared")
    assert births["generation"].max() >= 5
    assert len(species) > 1
    world.save(tmp_path / "yard.wildkin")
    loaded = wildkin.load(tmp_path / "yard.wildkin")
    wait(loaded, 30)
    assert loaded.births()["generation"].max() >= births["generation"].max() + 2
    assert loaded.births().head(len(births)).equals(births)
    assert loaded.births()["id"].is_unique().all()
    assert loaded.species().select(species.columns).head(len(species)).equals(species)


def test_how_species_are_told_apart_changes_nothing_that_creatures_do():
    split, lumped = yard(BREEDING), yard(BREEDING | {"species": {"threshold": 1}})
    for world in (split, lumped):
        herd(world, 10, coat=1)
        wait(world, 40)
    assert len(split.species()) > len(lumped.species()) == 1
    assert split.creatures().drop("species").equals(lumped.creatures().drop("species"))


def test_a_cluster_that_is_found_among_its_strays_descends_from_the_species_that_has_most_of_it():
    world = yard(SCATTERED)
    herd(world, 60, coat=0, eye=0)
    others = herd(world, 20, coat=1, eye=0)
    wait(world, 5)
    world.apply(Configure(overrides={"species.least_members": 8}))
    cluster = herd(world, 7, coat=0, eye=1)  # too few to leave the first species
    wait(world, 5)
    assert set(cluster) <= set(members(world, 0))
    world.apply(Configure(overrides={"species.least_members": 5, "species.interval": 100}))
    for id in others[:5]:
        world.apply(Edit(id=id, genes={"coat": 0, "eye": 1}))
    for _ in range(world.scenario.species.confirmations):
        look_at(*engine_of(world).tables, 1)
    assert world.species()["parent"].to_list() == [None, 0, 0]
