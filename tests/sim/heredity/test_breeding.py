import pytest

from tests.reference import body
from tests.staging import by_id, couple, film, happened, look, meadow, rules_of, spawn, valley, wait
from wildkin.commands import Edit


def test_each_parent_pays_the_cost_and_gives_a_quarter_of_what_is_left():
    world = meadow()
    parents = couple(world, hunger=(1, 0.6))
    while world.births().is_empty() and world.time < 5:
        world.step()
    first, second, child = world.creatures().to_dicts()
    assert (first["energy"], second["energy"]) == pytest.approx((60, 30))
    assert (child["body"], child["energy"]) == pytest.approx((40, 20 + 10))
    assert {child["parent_a"], child["parent_b"]} == set(parents)
    assert (first["comfort"], second["comfort"], child["need_thirst"]) == (0, 0, 1)


def test_every_transfer_agrees_with_the_twin():
    world, checked = valley({"breeding.cost": 24, "breeding.gift": 0.8}), 0
    for before, after in film(world, 150, "metabolise", "lifecycle"):
        for id in after.creatures.keys() - before.creatures.keys():
            child = after.creatures[id]
            parents = [before.creatures[child[parent]] for parent in ("parent_a", "parent_b")]
            kept, *endowment = body.breed(rules_of(world, child), parents, child)
            assert [child["body"], child["energy"]] == pytest.approx(endowment, abs=1e-4)
            left = [after.creatures.get(p["id"], {"energy": 0})["energy"] for p in parents]
            assert left == pytest.approx(kept)
            checked += 1
    assert checked > 10


def test_a_generation_is_one_more_than_the_parents_mean(busy):
    wait(busy, 30)
    births = by_id(busy.births())
    for child in births.values():
        a, b = (
            births.get(child[p], {"generation": 0})["generation"] for p in ("parent_a", "parent_b")
        )
        assert child["generation"] == pytest.approx(1 + (a + b) / 2)
    assert {1, 1.5} <= {child["generation"] for child in births.values()}


def test_broods_are_an_interval_apart():
    world = meadow({"comfort.rise": 10, "breeding.cost": 0, "breeding.gift": 0})
    couple(world)
    wait(world, 70)
    gaps = world.births()["time"].diff().drop_nulls()
    assert len(gaps) == 2
    assert gaps.is_between(30, 32).all()


@pytest.mark.parametrize(("age", "mating", "young"), [(101, 0, 1), (90, 0, 0), (101, 0.6, 0)])
def test_a_partner_must_be_grown_and_willing(age, mating, young):
    world = meadow()
    spawn(world, "grazer", 5, 5, mating=0)
    spawn(world, "grazer", 5, 5, age=age, mating=mating)
    wait(world, 5)
    assert len(world.births()) == young


def test_a_child_that_could_not_afford_to_grow_does_not_breed_at_any_age():
    world = meadow({"body.maturity": 0.002})
    spawn(world, "grazer", 5, 5, mating=0)
    runt = spawn(world, "grazer", 5, 5, age=0, hunger=0.6, mating=0)
    wait(world, 10)
    assert world.births().is_empty()
    world.apply(Edit(id=runt, needs={"hunger": 1}))
    wait(world, 2)
    world.apply(Edit(id=runt, needs={"hunger": 1}))
    wait(world, 3)
    assert look(world, runt)["body"] == 100
    assert len(world.births()) == 1


def test_three_on_one_spot_make_one_couple_and_one_child():
    world = meadow()
    for _ in range(3):
        spawn(world, "grazer", 5, 5, mating=0)
    wait(world, 5)
    assert len(happened(world, "mated")) == len(world.births()) == 1
    assert world.creatures()["energy"].to_list().count(100) == 1
