"""Faults that users of similar products have reported, each staged with its right outcome.

Damaged saves and amended ones are in records/, and replays in core/test_determinism.py.
"""

import math
from collections import Counter
from itertools import groupby

import numpy as np
import pytest
from scipy import stats

import wildkin
from tests.staging import (
    MEADOW,
    couple,
    follow,
    happened,
    in_new_process,
    look,
    meadow,
    paint,
    place,
    spawn,
    spot,
    valley,
    wait,
    wait_until,
)
from wildkin.commands import Move, Remove, Spawn

UNHURRIED = {"mind.interval": 0.5}
FERTILE = {
    "body.life_span": 30,
    "body.mass": 1,
    "comfort.rise": 100,
    "breeding": {"cost": 0.5, "gift": 0.01, "interval": 2, "compatibility": 0},
    "spawners.tree.count": 60,
    "foods.apple.lasts": 20,
    "kinds.grazer.count": 30,
}
ON_AIR = {
    "needs.hunger.bodily": False,
    "actions.graze": False,
    "breeding.gift": 0.4,
    "breeding.cost": 0.001,
    "body.mass": 0.001,
}
RESUME = """
import sys, wildkin
world = wildkin.load(sys.argv[1])
world.step(400)
print(world.digest())
"""


def test_a_save_during_a_chase_and_a_mating_resumes_the_same_in_a_new_process(busy, tmp_path):
    wait_until(busy, lambda: {"hunt", "flee", "mate"} <= set(busy.creatures()["action"]), 30)
    busy.save(tmp_path / "chase.wildkin")
    busy.step(400)
    assert in_new_process(RESUME, tmp_path / "chase.wildkin") == busy.digest()


def test_breeding_on_after_a_load_keeps_parents_and_names_and_uses_no_id_twice(tmp_path):
    world = meadow(FERTILE | ON_AIR | {"limits.population": 400, "body.life_span": 12})
    wait_until(world, lambda: (world.creatures()["generation"] >= 5).any(), within=120)
    world.save(tmp_path / "a.wildkin")
    loaded = wildkin.load(tmp_path / "a.wildkin")
    wait_until(loaded, lambda: (loaded.creatures()["generation"] >= 7).any(), within=120)
    assert loaded.births().head(len(world.births())).equals(world.births())
    assert loaded.species()["id", "name"].equals(world.species()["id", "name"])
    ids = [*loaded.creatures()["id"], *loaded.deaths()["id"]]
    assert sorted(ids) == [*range(30), *loaded.births()["id"]] == list(range(len(ids)))


def test_restarting_after_using_tools_gives_the_first_digest_again():
    played, first = valley(seed=5), valley(seed=5)
    first.step(100)
    spawn(played, "hunter", 5, 5, {"speed": 4})
    paint(played, "water", 3, 3, 9, 9)
    played.step(100)
    restarted = wildkin.World(played.scenario, played.seed)
    restarted.step(100)
    assert restarted.digest() == first.digest() != played.digest()


def test_tick_2000_is_the_same_by_single_steps_one_call_or_minutes():
    single, whole, timed = valley(), valley(), valley()
    for _ in range(2000):
        single.step()
    whole.step(2000)
    timed.run(minutes=200 / 60)
    assert single.digest() == whole.digest() == timed.digest()


def test_two_hunters_reaching_one_prey_leave_one_carcass():
    world = meadow()
    spawn(world, "grazer", 10, 10, {"speed": 0})
    for x in (8, 12):
        spawn(world, "hunter", x, 10, hunger=0.2)
    wait_until(world, lambda: world.population < 3, within=3)
    assert world.food()["energy"].to_list() == [200]
    assert len(happened(world, "attacked")) == len(world.deaths()) == 1
    world.check()
    world.step()
    assert world.creatures()["action"].to_list() == ["feast", "feast"]


@pytest.mark.parametrize("take", [lambda id: Move(id=id, x=30, y=30), lambda id: Remove(id=id)])
def test_taking_a_partner_mid_mating_leaves_no_young_and_frees_the_other(take):
    world = meadow()
    stays, goes = couple(world)
    wait(world, 0.8)
    assert world.creatures()["action"].to_list() == ["mate", "mate"]
    world.apply(take(goes))
    assert world.creatures()["action"].eq("idle").all()
    wait(world, 5)
    assert world.births().is_empty()
    assert (look(world, stays)["action"], look(world, stays)["energy"]) == ("migrate", 100)


def test_every_gene_at_its_minimum_and_two_creatures_on_one_spot_stay_finite():
    world = wildkin.World("wild", overrides={"map.width": 24, "map.height": 24})
    for kind, rules in world.scenario.biologies.items():
        least = {name: gene.range[0] for name, gene in rules.genes.items()}
        for genes in (least, {}):
            world.apply(Spawn(kind=kind, x=12, y=12, count=2, genes=genes))
    for _ in range(100):
        world.step(3)
        world.check()


def test_the_largest_mutation_for_200_generations_stays_in_range():
    brief = {"limits.population": 150, "body.life_span": 3, "body.maturity": 0.05}
    wildest = {"genetics": {"mutation_rate": 1, "mutation_size": 10}, "actions.flee": False}
    free = {"breeding.cost": 0.001, "body.mass": 0.001, "breeding.gift": 0.3, "actions.hunt": False}
    small = {"map.width": 8, "map.height": 8, "actions.mate.duration": 0, "breeding.interval": 0.5}
    fed = {"diet": {"plants": 1, "carrion": 0, "prey": 0}, "actions.graze.duration": 0}
    world = meadow(FERTILE | brief | wildest | free | small | fed | {"diet.bite": 100})
    while world.creatures()["generation"].min() < 200:
        wait(world, 10)
        world.check()
        assert world.population > 0
        assert world.time < 2000
    for name, gene in world.scenario.genes.items():
        assert world.births()[f"gene_{name}"].is_between(*gene.range).all()


def test_parents_who_cannot_afford_the_birth_die_and_the_young_gets_only_what_they_had():
    world = meadow()
    couple(world, hunger=(0.05, 0.12))
    wait(world, 2)
    assert world.deaths()["cause"].to_list() == ["breeding", "breeding"]
    assert world.creatures()["body", "energy"].rows() == [(pytest.approx(17), 0)]
    assert world.food()["energy"].to_list() == pytest.approx([100, 100], abs=0.01)
    world.check()


def test_five_creatures_on_one_apple_share_no_more_than_it_held():
    world = meadow()
    for _ in range(5):
        spawn(world, "grazer", 5, 5, hunger=0.1)
    place(world, "apple", 5, 5, energy=25)
    wait(world, 3)
    assert sorted(world.creatures()["energy"]) == pytest.approx([10, 10, 15, 20, 20], abs=0.01)
    assert world.food().is_empty()
    assert set(world.creatures()["action"]) == {"migrate"}


def test_at_the_cap_refused_births_are_counted_and_food_still_grows():
    world = meadow(FERTILE | {"limits.population": 80})
    world.run(minutes=5)
    grown = world.ledger()["grown"]
    world.run(minutes=5)
    history = world.history()
    assert history["population"].max() == 80
    assert history["refused_births"][-1] > history["refused_births"][len(history) // 2] > 0
    assert len(happened(world, "refused_birth")) > 0
    assert world.ledger()["grown"] == pytest.approx(2 * grown, rel=0.02)
    world.check()


def test_a_refused_birth_costs_the_parents_nothing():
    world = meadow({"limits.population": 2})
    couple(world)
    wait(world, 3)
    assert world.history()["refused_births"][-1] == 1
    assert world.creatures()["energy"].to_list() == [100, 100]


def torn_between_food_and_water(seed):
    world = meadow(UNHURRIED | {"body.upkeep": 0.5, "needs.thirst.decay": 0.005}, seed)
    paint(world, "water", 0, 0, 9, 32)
    place(world, "apple", 23, 16.5, energy=1000)
    return world, spawn(world, "grazer", 16, 16.5, hunger=0.3, thirst=0.3)


@pytest.mark.parametrize("seed", range(3))
def test_an_equally_hungry_and_thirsty_creature_finishes_one_and_then_the_other(seed):
    world, me = torn_between_food_and_water(seed)
    rows = [row for row in follow(world, me, 35) if row["action"] != "idle"]
    spells = {action: list(spell)[-1] for action, spell in groupby(rows, lambda row: row["action"])}
    order = [action for action, _ in groupby(row["action"] for row in rows)]
    assert order in (["graze", "drink", "migrate"], ["drink", "graze", "migrate"])
    assert min(spells["graze"]["need_hunger"], spells["drink"]["need_thirst"]) >= 0.89


def test_a_hunter_interrupts_a_creature_that_is_seeing_to_a_need():
    world, me = torn_between_food_and_water(0)
    wait(world, 5)
    assert look(world, me)["action"] in ("graze", "drink")
    spawn(world, "hunter", look(world, me)["x"], 18)
    wait_until(world, lambda: look(world, me)["action"] == "flee", within=0.55)


@pytest.mark.parametrize(("inside", "outside"), [((16, 12), (16, 18)), ((16, 18), (16, 12))])
def test_food_across_a_u_shaped_lake_is_reached_by_going_round(inside, outside):
    world = meadow(UNHURRIED)
    for x, y, width, height in ((10, 14, 12, 2), (10, 6, 2, 10), (20, 6, 2, 10)):
        paint(world, "water", x, y, width, height)
    me, terrain = spawn(world, "grazer", *inside, hunger=0.2), world.terrain()
    place(world, "apple", *outside)
    assert {terrain[int(r["y"]), int(r["x"])] for r in follow(world, me, 22)} == {"grass"}
    assert world.food().is_empty()


def test_food_on_an_island_is_given_up_at_once():
    world = meadow(UNHURRIED)
    paint(world, "water", 14, 14, 5, 5)
    paint(world, "grass", 16, 16)
    me = spawn(world, "grazer", 11, 16, hunger=0.2)
    place(world, "apple", 16.5, 16.5)
    wait(world, 2)
    assert look(world, me)["action"] == "migrate"
    assert world.explain(me).passed_over == {"graze": "it has only just given that up"}


@pytest.mark.parametrize("corner", [(0.3, 0.3), (31.7, 0.3), (0.3, 31.7), (31.7, 31.7)])
def test_prey_chased_into_a_corner_gets_out(corner):
    world = meadow(UNHURRIED)
    me = spawn(world, "grazer", *corner)
    threat = [n + math.copysign(1.2, 16 - n) for n in corner]
    spawn(world, "hunter", *threat)
    wait_until(world, lambda: math.dist(spot(look(world, me)), threat) > 3, within=6)


def test_a_creature_dropped_in_deep_water_swims_to_the_nearest_shore():
    world = meadow(UNHURRIED)
    paint(world, "water", 2, 2, 28, 28)
    me = spawn(world, "grazer", 1, 1)
    world.apply(Move(id=me, x=20.5, y=16.5))
    wait_until(world, lambda: look(world, me)["x"] >= 30, within=11)  # at a tile a second


def test_a_creature_on_a_map_with_no_land_left_stays_sound():
    world = meadow()
    me = spawn(world, "grazer", 5, 5, thirst=0.2)
    paint(world, "water", 0, 0, 32, 32)
    wait(world, 2)
    assert spot(look(world, me)) == (5, 5)
    world.check()


def test_four_equally_near_apples_are_each_chosen_a_quarter_of_the_time():
    scenario, chosen = wildkin.load_scenario(MEADOW, {"map.width": 8, "map.height": 8}), Counter()
    for seed in range(1000):
        world = wildkin.World(scenario, seed)
        me = spawn(world, "grazer", 4, 4, hunger=0.2)
        for x, y in 4 + 2 * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]):
            world.apply(wildkin.commands.PlaceFood(food="apple", x=x, y=y))
        world.step()
        chosen[world.explain(me).options[0].target] += 1
    assert len(chosen) == 4, chosen
    assert stats.chisquare(list(chosen.values())).pvalue > 0.001


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"genetics.mutaton_rate": 0.1}, r"genetics\.mutaton_rate.*Did you mean mutation_rate"),
        ({"kinds.grazer.count": -5}, r"kinds\.grazer\.count must be from 0"),
    ],
)
def test_a_misspelt_key_or_a_negative_population_is_refused_before_the_run(overrides, message):
    with pytest.raises(wildkin.WildkinError, match=message):
        meadow(overrides)
