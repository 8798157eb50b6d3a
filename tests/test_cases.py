"""Sixteen faults that users of similar products have reported, each with its right outcome."""

import errno
import json
import math
import os
from collections import Counter
from contextlib import contextmanager
from itertools import groupby

import numpy as np
import pytest
from scipy import stats

import wildkin
from tests.hosting import EVERYWHERE, client_of, eventually, hosted
from tests.sim.actions.test_turns import is_waiting, queue, toy
from tests.staging import (
    MEADOW,
    couple,
    court,
    follow,
    game_of,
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
    yard,
)
from wildkin import WildkinError
from wildkin.cli import main
from wildkin.commands import Move, Release, Remove, Spawn

RESUME = """
import sys, wildkin
world = wildkin.load(sys.argv[1])
world.step(200)
print(world.digest())
"""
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


@contextmanager
def playing(world, folder):
    """A player's client, in a game that is paused at its first tick."""
    with hosted(game_of(world), folder / "games") as address, client_of(address) as player:
        player.ask("join")
        yield player


# 1. A save during a chase, with an egg and a queue, goes on the same in a new process.


def test_a_save_during_a_chase_with_an_egg_and_a_queue_resumes_in_a_new_process(tmp_path):
    world, _, waiter = queue({"actions.play.duration": 12, "actions.mate.duration": 1})
    x, y = ((place + 12) % 24 for place in spot(toy(world)))
    court(world, x, y)
    wait(world, 2)
    fox = spawn(world, "fox", x + (2.5 if x < 12 else -2.5), y, hunger=0)
    wait(world, 0.5)
    assert look(world, fox)["action"] == "hunt"
    assert "flee" in world.creatures()["action"]
    assert "egg" in world.creatures()["stage"]
    assert is_waiting(world, waiter)
    world.save(tmp_path / "chase.wildkin")
    world.step(200)
    assert in_new_process(RESUME, tmp_path / "chase.wildkin") == world.digest()


# 2. Breeding on after a load keeps parents and names.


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


# 3. An empty file, half a save and a failed write get a plain message, and lose nothing.


@pytest.mark.parametrize("share_kept", [0, 0.5])
def test_an_empty_file_and_half_a_save_are_called_damaged_and_left_alone(tmp_path, share_kept):
    meadow().save(save := tmp_path / "a.wildkin")
    save.write_bytes(left := save.read_bytes()[: int(save.stat().st_size * share_kept)])
    with pytest.raises(WildkinError, match=r"a\.wildkin: is damaged"):
        wildkin.load(save)
    assert save.read_bytes() == left


def test_a_full_disk_is_named_and_spares_the_last_save(tmp_path, monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    world = meadow(FERTILE)
    world.save(save := tmp_path / "a.wildkin")
    saved = world.digest()
    world.step(5)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", refuse)
        with pytest.raises(WildkinError, match="space"):
            world.save(save)
    assert wildkin.load(save).digest() == saved


# 4. A save from before a gene or a system was added opens whole, with the stated default.


def test_a_save_opens_whole_with_a_new_gene_at_the_middle_of_its_start_and_no_memories(tmp_path):
    world = meadow(FERTILE)
    wait(world, 1)
    world.save(save := tmp_path / "a.wildkin")
    horns = {"genes.horns": {"range": [0, 10], "start": [2, 4]}}
    loaded = wildkin.load(save, overrides=horns | {"knowledge.limited": True})
    assert set(loaded.creatures()["gene_horns"]) == {3}
    kept = ("id", "x", "y", "energy", "gene_speed")
    assert loaded.creatures()[kept].equals(world.creatures()[kept])
    assert loaded.memories().is_empty()
    wait(loaded, 1)
    loaded.check()


# 5. A seed gives one digest, wherever it is run.


@pytest.mark.slow
def test_a_restarted_game_a_run_and_sweeps_on_one_and_two_workers_give_one_digest(tmp_path, capsys):
    one, two = (
        wildkin.sweep("garden", replicates=2, minutes=1, workers=n, out=tmp_path / str(n)).runs
        for n in (1, 2)
    )
    assert one["seed", "digest"].equals(two["seed", "digest"])
    seed, digest = one["seed", "digest"].row(0)

    capsys.readouterr()
    with pytest.raises(SystemExit):
        main(["run", "garden", "--seed", str(seed), "--minutes", "1", "--json"])
    run = json.loads(capsys.readouterr().out)
    assert run["digest"] == digest

    with playing(wildkin.World("garden", seed), tmp_path) as player:
        player.apply("spawn", kind="orphib", x=5, y=5)
        player.apply("raise_land", x=9, y=9, amount=-1)
        player.apply("set_abundance", level=3)
        player.apply("configure", overrides={"body.speed": 3})
        player.ask("step", ticks=run["tick"])
        assert player.digest() != digest
        player.ask("start", scenario="garden", seed=seed)
        assert digest_at(player, run["tick"], speed="top") == digest


def digest_at(player, tick, speed, shown=True):
    """A running game can't be stopped on a tick, so this runs past it and looks back."""
    player.ask("speed", speed=speed)

    def is_past():
        if shown:
            player.ask("frame", **EVERYWHERE)
        return player.ask("status")["tick"] >= tick

    eventually(is_past)
    player.ask("seek", tick=tick)
    return player.digest()


# 6. A tick is the same however it is reached.


def test_tick_2000_is_the_same_at_any_speed_by_single_steps_and_with_the_tab_hidden(tmp_path):
    # With so short a tick, normal speed gets there in two seconds.
    world = valley({"time.tick": 0.001, "map.width": 16, "map.height": 16})
    digests = set()
    for speed, shown in ((1, True), ("top", True), (1, False)):
        with playing(world.fork(), tmp_path) as player:
            digests.add(digest_at(player, 2000, speed, shown))
    stepped = game_of(world.fork())
    for _ in range(2000):
        stepped.advance(1)
    world.step(2000)
    assert digests == {stepped.world.digest()} == {world.digest()}


# 7. Two that want one thing, or one that is taken away, leave nothing doubled or stuck.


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


# 8. Extremes stay finite and in range.


@pytest.mark.parametrize("scenario", ["wild", "living-world", "garden"])
def test_every_gene_at_its_minimum_and_two_creatures_on_one_spot_stay_finite(scenario):
    world = wildkin.World(scenario, overrides={"map.width": 24, "map.height": 24})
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


# 9. No store goes below nothing, and no energy comes from nowhere.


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


# 10. A boom neither locks the game nor stops the food. benchmarks/pause.py times the pause.


def test_in_a_glut_at_top_speed_pause_answers_the_cap_is_shown_and_food_still_grows(tmp_path):
    world = meadow(FERTILE | {"limits.population": 80, "spawners.tree.count": 8})
    with playing(world, tmp_path) as player:
        player.apply("set_abundance", level=10)
        pauses = []
        for minutes in (5, 10):
            player.ask("speed", speed="top")
            eventually(lambda until=60 * minutes: player.ask("status")["time"] >= until)
            paused = player.ask("speed", speed=0)
            assert player.ask("status")["tick"] == paused["tick"]
            pauses.append((paused, world.ledger()["grown"] / paused["time"]))
    (half, early_rate), (end, rate) = pauses
    assert world.history()["population"].max() == end["population_limit"] == 80
    assert end["refused_births"] > half["refused_births"] > 0
    assert len(happened(world, "refused_birth")) > 0
    assert rate == pytest.approx(early_rate, rel=0.02)
    world.check()


def test_a_refused_birth_costs_the_parents_nothing():
    world = meadow({"limits.population": 2})
    couple(world)
    wait(world, 3)
    assert world.history()["refused_births"][-1] == 1
    assert world.creatures()["energy"].to_list() == [100, 100]


# 11. A creature does not dither between two needs.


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


# 12. A creature goes round, gets out or gives up, in bounded time.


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


# 13. A species is not extinct while an egg remains.


def test_a_species_whose_last_adult_dies_lives_on_in_its_egg_in_every_panel(tmp_path):
    world = yard()
    parents = court(world)
    wait_until(world, lambda: len(world.births()), within=7)
    with playing(world, tmp_path) as player:

        def panels():
            status = player.ask("step", ticks=20)
            [species] = player.ask("tree")["species"]
            [line] = player.ask("chart", chart="species")["lines"]
            log = [entry["what"] for entry in player.ask("chronicle")["entries"]]
            counts = status["population"], status["eggs"], species["population"], line["values"][-1]
            return counts, species["extinct"] is not None, "extinction" in log

        for parent in parents:
            player.apply("hurt", id=parent, amount=1)
        assert panels() == ((1, 1, 1, 1), False, False)
        player.apply("hurt", id=world.births()["id"][0], amount=1)
        assert panels() == ((0, 0, 0, None), True, True)  # the chart's line has ended


# 14. Ties are broken fairly.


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


# 15. A misspelt key or a negative population is refused before the run, with the nearest key.


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("genetics.mutaton_rate = 0.1", "mutaton_rate .* Did you mean mutation_rate"),
        ("kinds.grazer.count = -5", "kinds.grazer.count must be .* not -5"),
    ],
)
def test_a_misspelt_key_and_a_negative_population_are_refused_by_name(tmp_path, line, words):
    (file := tmp_path / "mine.toml").write_text(f'extends = "wild"\n{line}', "utf-8")
    with pytest.raises(WildkinError, match=f"mine.toml: .*{words}"):
        wildkin.World(file)


# 16. A creature from a world with other genes takes the stated defaults, or is refused by name.


def test_a_creature_draws_a_gene_that_it_lacks_and_is_refused_for_one_that_the_world_lacks():
    plain, venomous = meadow(), meadow({"genes.venom": {"range": [0, 1], "start": [0.7, 0.8]}})
    visitor = plain.export(spawn(plain, "grazer", 5, 5))
    [arrived] = venomous.apply(Release(creature=visitor, x=9, y=8))
    assert 0.7 <= look(venomous, arrived)["gene_venom"] <= 0.8
    with pytest.raises(WildkinError, match="venom"):
        plain.apply(Release(creature=venomous.export(arrived), x=9, y=8))
    assert plain.population == 1
