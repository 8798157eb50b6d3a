import pytest

from tests.staging import couple, look, meadow, wait

CHEAP = {"breeding.cost": 5, "breeding.gift": 0}


def young_of(world):
    wait(world, 1.5)
    world.check()
    return world.births()


def test_the_parents_pay_for_each_of_a_litter():
    world = meadow(CHEAP | {"breeding.litter": 4, "genetics.mutation_rate": 1})
    parents = couple(world)
    births = young_of(world)
    assert len(births) == 4
    assert [look(world, it)["energy"] for it in parents] == [80, 80]
    assert world.creatures().tail(4)["gene_hue"].n_unique() == 4


@pytest.mark.parametrize(("sires", "young"), [(False, 3), (True, 1)])
def test_a_litter_ends_where_a_parent_could_not_pay(sires, young):
    world = meadow(CHEAP | {"breeding.litter": 8, "breeding.cost": 30, "breeding.sires": sires})
    couple(world)
    assert len(young_of(world)) == young
    assert len(world.deaths()) == 0


def test_a_gene_sets_the_mean_and_all_can_breed_in_one_tick():
    gene = {"range": [1, 16], "start": [12.5, 12.5]}
    world = meadow(CHEAP | {"genes.brood": gene, "breeding.litter": "brood"})
    for place in range(25):
        couple(world, 3 + 6 * (place % 5), 3 + 6 * (place // 5))
    births = young_of(world)
    assert births["time"].n_unique() == 1
    assert set(births["parent_a"].value_counts()["count"]) == {12, 13}
    assert "litters of 12" in str(world.explain(0))


def test_young_past_the_limit_are_refused_and_cost_nothing():
    world = meadow(CHEAP | {"breeding.litter": 4, "limits.population": 4})
    first, _ = couple(world)
    assert len(young_of(world)) == 2
    assert look(world, first)["energy"] == 90
