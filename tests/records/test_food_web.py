"""The food web, killers, guilds and trophic levels."""

import math
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import wildkin
from tests.food_chain import GRAZER, HUNTER, SCAVENGER, chain
from tests.staging import couple, game_of, look, meadow, place, spawn, valley, wait
from wildkin import commands as c
from wildkin.engine.codes import NONE, Flow
from wildkin.engine.state import FlowTotal
from wildkin.records.food_web import trophic_levels
from wildkin.runtime.tables import dtype_of
from wildkin.world import world_of

RELEASE_1 = Path(__file__).parents[1] / "formats" / "saves-1"


def intake(world, since=0):
    """By the counters of history, which the flows don't feed."""
    totals = world.history().select("time", total=pl.sum_horizontal("^.*_intake_.*$"))
    return totals["total"][-1] - totals.filter(time=since)["total"].item()


def test_a_chain_has_a_row_for_each_link_and_a_level_for_each_species():
    world, *_ = chain()
    web = world.food_web()
    assert web.drop("energy").rows() == [
        (GRAZER, "plant", "apple", None),
        (HUNTER, "kill", "carcass", GRAZER),
        (SCAVENGER, "carrion", "carcass", GRAZER),
    ]
    assert web["energy"][0] == pytest.approx(20, abs=0.01)
    assert web["energy"].sum() == pytest.approx(intake(world))
    places = world.species().select("guild", "trophic_level", "population")
    assert places.rows() == [("grazer", 2, 0), ("hunter", 3, 1), ("scavenger", 3, 1)]


def test_a_death_names_its_killer_only_if_it_had_one():
    world, grazer, hunter = chain()
    world.apply(c.Remove(id=hunter))
    deaths = world.deaths().select("id", "killer", "killer_species")
    assert deaths.rows() == [(grazer, hunter, HUNTER), (hunter, None, None)]


def test_the_web_has_only_what_was_eaten_in_its_minutes():
    world, *_ = chain()
    assert world.food_web(0.2)["species"].to_list() == [SCAVENGER]
    assert world.food_web(0.6)["species"].to_list() == [HUNTER, SCAVENGER]
    assert world.food_web(math.inf).equals(world.food_web(0.7))


def test_the_living_lose_their_level_once_they_have_not_eaten_lately_and_the_extinct_keep_it():
    world, *_ = chain()
    world.apply(c.Remove(kind="hunter"))
    world.apply(c.Configure(overrides={"time.history_interval": 60}))
    world.run(11.5)
    assert world.food_web().is_empty()
    assert world.species()["trophic_level"].to_list() == [2, 3, None]


def test_a_species_that_ate_before_the_window_is_left_out_even_if_nothing_has_lived_since():
    world = meadow({"time.history_interval": 4})
    spawn(world, "grazer", 5, 5, hunger=0.1)
    place(world, "apple", 5, 5, energy=1000)
    wait(world, 7)
    world.apply(c.Remove(kind="grazer"))
    wait(world, 53)
    assert world.food_web(0.5).is_empty()


@pytest.mark.parametrize("limit", [200_000, 400])
def test_the_web_agrees_with_history_however_it_is_thinned(limit):
    world = valley({"time.history_interval": 1, "limits.census": limit}, seed=1)
    world.run(1)
    assert (world.complete_from()["flows"] > 0) == (limit == 400)
    assert world.food_web()["energy"].sum() == pytest.approx(intake(world))
    assert world.food_web(1 / 60)["energy"].sum() == pytest.approx(intake(world, 59))
    sums = [pytest.approx(intake(world, time)) for time in range(31)]
    assert world.food_web(0.5)["energy"].sum() in (sums if limit == 400 else sums[-1:])


def test_a_game_reads_a_thinned_time_from_its_backlog_even_after_a_rewind():
    game = game_of(valley({"time.history_interval": 1, "limits.census": 60}, seed=1))
    game.advance(700)
    game.timeline.seek(600)
    world = world_of(game.world)
    for since in (7, 30, 41):
        assert world.complete_from()["flows"] > since
        web = world.food_web((60 - since) / 60)
        assert web["energy"].sum() == pytest.approx(intake(world, since))


def test_saves_forks_and_changes_of_rules_make_no_difference(tmp_path):
    straight, world = (valley({"limits.census": 60}, seed=1) for _ in range(2))
    straight.step(600)
    for _ in range(2):
        world.step(150)
        world.save(tmp_path / "a.wildkin")
        world = wildkin.load(tmp_path / "a.wildkin", overrides={"limits.events": 999})
        world.step(150)
        world = world.fork()
    assert world.food_web(0.4).equals(straight.food_web(0.4))
    assert world.history(by="species").equals(straight.history(by="species"))


def test_a_save_of_release_1_has_a_web_from_when_it_is_opened():
    world = wildkin.load(RELEASE_1 / "wild.wildkin")
    opened = world.time
    assert world.food_web().is_empty()
    assert world.history(by="species").is_empty()
    assert world.history(by="kind").is_empty()
    assert world.species()["trophic_level"].count() == 0
    assert world.deaths()["killer"].count() == world.births()["candidates"].count() == 0
    world.run(0.5)
    assert world.complete_from()["flows"] > opened
    assert world.species().filter(guild="grazer")["trophic_level"].min() == 2


@pytest.mark.parametrize("minutes", [0, -1, math.nan, "ten", None, True])
def test_minutes_must_be_a_positive_number(minutes):
    with pytest.raises(wildkin.WildkinError, match="minutes must be a number above 0"):
        meadow().food_web(minutes)


def levels(*meals):
    """Each meal is an eater, its prey or None for plants, and energy."""
    rows = [
        (
            eater,
            Flow.PLANT if prey is None else Flow.KILL,
            0,
            NONE if prey is None else prey,
            energy,
        )
        for eater, prey, energy in meals
    ]
    return trophic_levels(np.array(rows, dtype_of(FlowTotal)), 3).tolist()


@pytest.mark.parametrize(
    ("meals", "expected"),
    [
        ([(0, None, 1), (1, 0, 1), (2, 1, 1)], [2, 3, 4]),
        ([(0, None, 1), (1, None, 3), (1, 0, 1), (2, 0, 1), (2, 1, 1)], [2, 2.25, 3.125]),
        ([(0, None, 4), (0, 0, 1)], [2.25, math.nan, math.nan]),  # a cannibal
        ([(0, None, 1), (0, 1, 1), (1, 0, 1)], [4, 5, math.nan]),  # each eats the other
        ([(0, NONE, 1), (1, 2, 1)], [3, 3, math.nan]),  # meat of no known level
        ([(0, 0, 1), (1, 0, 1), (2, None, 1)], [math.nan, math.nan, 2]),
        ([(0, 1, 1), (1, 0, 1), (2, None, 1)], [math.nan, math.nan, 2]),
    ],
)
def test_a_level_is_one_more_than_the_mean_of_its_food(meals, expected):
    assert levels(*meals) == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize("apples", [0.3, 0.7])
def test_an_extinct_species_keeps_the_guild_that_its_shares_of_foods_gave_it(apples):
    world = meadow({"diet.plants": 0, "diet.shares.apple": "plants"})
    one = spawn(world, "grazer", 5, 5, {"plants": apples, "prey": 1 - apples})
    guild = look(world, one)["guild"]
    assert guild == ("grazer" if apples > 0.5 else "hunter") == world.species()["guild"].item()
    world.apply(c.Remove(id=one))
    assert world.species()["guild"].item() == guild


def test_a_birth_says_how_many_mates_were_weighed():
    world = meadow()
    couple(world)
    wait(world, 3)
    assert world.births()["candidates"].to_list() == [1]


def test_plants_are_the_ground_cover_of_the_ledger_in_the_users_units():
    cover = {"plants.grass": {"food": "apple", "moisture": [0, 0.25]}}
    world = meadow(cover | {"map.scale": 2, "map.origin": [100, 0]})
    plants = world.plants()
    assert len(plants) == pytest.approx(32 * 32 / 4, abs=1)
    assert set(plants["food", "energy"].rows()) == {("apple", 20)}
    assert plants["energy"].sum() == pytest.approx(world.ledger()["in_food"])
    assert set(plants["x"]) <= set(range(101, 164, 2))
    assert meadow().plants().is_empty()
