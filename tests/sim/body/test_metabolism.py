import math

import pytest

from tests.reference import body
from tests.staging import (
    DT,
    couple,
    film,
    look,
    meadow,
    rules_of,
    spawn,
    spot,
    valley,
    wait,
    wait_until,
)
from wildkin.commands import Edit


def test_burning_growth_needs_and_comfort_agree_with_the_twin():
    genes = {
        "genes.leaning": {"range": [-3, 2], "upkeep": 0.2, "weight": 0},
        "genes.pulse": {"range": [0.5, 1.5], "weight": 0},
        "body.metabolism": "pulse",
    }
    world = valley({"body.toughness": 1000, "breeding.compatibility": 0.7} | genes)
    grew = eased = troubled = 0
    scenes = film(world, 150, "choose", "resolve", "metabolise")
    hunted = set(world.deaths().filter(cause="hunted")["id"])
    for start, before, after in scenes:
        for id in before.creatures.keys() - hunted:
            me, now = before.creatures[id], after.creatures[id]
            moved = math.dist(spot(start.creatures[id]), spot(me))
            for column, value in body.after_a_tick(rules_of(world, me), me, moved, DT).items():
                assert abs(now[column] - value) < 1e-4, (column, me)
            grew += now["body"] > me["body"]
            eased += now["comfort"] > me["comfort"]
            troubled += now["comfort"] < me["comfort"]
    assert min(grew, eased, troubled) > 50


def test_a_gene_with_a_sign_is_priced_by_its_strength():
    world = meadow({"genes.leaning": {"range": [-2, 4], "upkeep": 8}, "actions.migrate.pace": 0})
    creatures = [spawn(world, "grazer", 8, 8, {"leaning": each}) for each in (0, -2, 2, 4)]
    wait(world, 1)
    free, *stores = (look(world, creature)["energy"] for creature in creatures)
    assert [free - each for each in stores] == pytest.approx([2, 2, 8], abs=1e-3)


def test_founders_bodies_stores_and_guilds_follow_from_their_genes():
    world = valley({f"kinds.grazer.genes.{gene}.start": [0, 1] for gene in body.DIETS})
    founders = world.creatures()
    assert founders.filter(kind="grazer")["guild"].n_unique() == 3
    for me in founders.to_dicts():
        rules = rules_of(world, me)
        newborn = 2 * rules.breeding.cost / body.full_body(rules, me)
        grown = min(1, newborn + me["age"] / body.childhood(rules, me))
        assert me["guild"] == body.guild(rules, me)
        assert me["body"] == pytest.approx(grown * body.full_body(rules, me), abs=1)
        assert me["energy"] == pytest.approx(me["need_hunger"] * body.capacity(rules, me))


def test_one_spawned_at_age_0_is_as_large_as_one_just_born():
    world = meadow()
    couple(world)
    wait_until(world, lambda: world.population == 3, within=3)
    born = look(world, world.births()["id"][0])
    spawned = look(world, spawn(world, "grazer", 5, 5, age=0))
    assert spawned["body"] == born["body"]
    assert spawned["height"] == pytest.approx(born["height"]) != 0


def test_a_child_builds_its_body_from_its_stores_down_to_a_reserve():
    world = meadow({"body.life_span": 100, "breeding.cost": 0})
    child = spawn(world, "grazer", 5, 5, age=0)
    wait(world, 5)
    assert (look(world, child)["body"], look(world, child)["energy"]) == pytest.approx((50, 50))
    wait(world, 10)
    assert (look(world, child)["body"], look(world, child)["energy"]) == pytest.approx((70, 30))


def test_comfort_rises_while_bodily_needs_are_met_and_falls_otherwise():
    world = meadow({"comfort.rise": 0.1, "comfort.fall": 0.05})
    me = spawn(world, "grazer", 5, 5)
    wait(world, 4)
    assert look(world, me)["comfort"] == pytest.approx(0.4, abs=1e-4)
    world.apply(Edit(id=me, needs={"thirst": 0.29}))
    wait(world, 4)
    assert look(world, me)["comfort"] == pytest.approx(0.2, abs=1e-4)


@pytest.mark.parametrize("threshold", [0.25, 0.75])
def test_creatures_seek_mates_once_comfort_is_past_the_threshold(threshold):
    world = meadow({"comfort.rise": 0.1, "actions.mate.threshold": threshold})
    me, _ = spawn(world, "grazer", 5, 5), spawn(world, "grazer", 10, 5)
    wait_until(world, lambda: look(world, me)["action"] == "mate", within=10)
    assert threshold < look(world, me)["comfort"] < threshold + 0.05


@pytest.mark.parametrize(
    ("kind", "rivals", "age", "far", "comfort"),
    [
        ("hunter", 3, 500, 4, 0),
        ("hunter", 2, 500, 4, 0.1),
        ("hunter", 3, 1, 4, 0.1),
        ("hunter", 3, 500, 6, 0.1),
        ("grazer", 3, 500, 4, 0.1),
    ],
)
def test_only_a_hunter_with_too_many_grown_rivals_near_is_ill_at_ease(
    kind, rivals, age, far, comfort
):
    world = meadow({"comfort.rise": 0.1, "comfort.territory": 5})
    me = spawn(world, kind, 10, 10)
    for _ in range(rivals):
        spawn(world, kind, 10 + far, 10, age=age)
    wait(world, 1)
    assert look(world, me)["comfort"] == pytest.approx(comfort, abs=1e-4)
