import statistics

import polars as pl
import pytest

import wildkin
from tests.staging import meadow, place, spawn, valley, wait


def test_a_row_of_history_agrees_with_the_creatures_of_its_moment(busy):
    row, creatures = busy.history().row(-1, named=True), busy.creatures()
    assert (row["time"], row["population"]) == (busy.time, busy.population)
    assert (row["births"], row["deaths"]) == (len(busy.births()), len(busy.deaths()))
    for guild in ("grazer", "scavenger", "hunter"):
        members = creatures.filter(guild=guild)
        assert row[f"{guild}s"] == len(members) > 0
        for column in members.select("generation", "age", "energy", "^gene_.*$"):
            moments = (row[f"{guild}_{column.name}"], row[f"{guild}_sd_{column.name}"])
            expected = (statistics.mean(column), statistics.pstdev(column))
            assert moments == pytest.approx(expected, rel=1e-5, abs=1e-6)


def test_history_is_sampled_at_its_interval_and_an_empty_guild_has_no_means():
    world = meadow({"time.history_interval": 0.3, "kinds.grazer.count": 1})
    wait(world, 1)
    assert world.history()["time"].to_list() == [0, 0.3, 0.6, 0.9]
    assert world.history()["grazer_gene_speed", "hunter_gene_speed"].rows() == [(2, None)] * 4


def test_intake_is_counted_by_guild_and_diet():
    world = meadow()
    spawn(world, "scavenger", 5, 5, {"plants": 0.4}, hunger=0.1)
    place(world, "apple", 5, 5)
    wait(world, 3)
    intake = world.history().select("^.*_intake_.*$").row(-1, named=True)
    eaten = {column: energy for column, energy in intake.items() if energy}
    assert eaten == pytest.approx({"scavenger_intake_plants": 20 * 0.4**2}, abs=0.01)


def test_head_counts_births_deaths_and_events_tell_one_story(busy):
    history, events = busy.history(), busy.events()
    founders = history["population"][0]
    assert (history["population"] == founders + history["births"] - history["deaths"]).all()
    assert events.filter(event="born")["id", "time"].equals(busy.births()["id", "time"])
    assert events.filter(event="died")["id", "time"].equals(busy.deaths()["id", "time"])
    toll = busy.deaths().group_by("guild", "cause").len()
    assert sorted(busy.death_toll().rows()) == sorted(toll.rows())
    assert busy.species()["population"].sum() == busy.population


@pytest.mark.parametrize("log", ["births", "deaths", "events"])
def test_a_full_log_forgets_its_beginning_and_says_from_when_it_is_whole(busy, log):
    limits = dict.fromkeys(("history", "census", "births_and_deaths", "events"), 8)
    short = valley({"limits": limits}, seed=busy.seed)
    for _ in range(busy.tick // 10):
        short.step(10)
        assert len(getattr(short, log)()) <= 8
    kept, everything = getattr(short, log)(), getattr(busy, log)()
    whole = pl.col("time") >= short.complete_from()[log]
    assert short.complete_from()[log] > busy.complete_from()[log] == 0
    assert kept.equals(everything.tail(len(kept)))
    assert kept.filter(whole).equals(everything.filter(whole))


@pytest.mark.parametrize("log", ["history", "census", "births", "deaths", "events"])
def test_a_world_and_its_fork_each_add_only_to_their_own_log(busy, tmp_path, log):
    busy.step(100)  # so that its logs have spare rows
    busy.save(tmp_path / "then.wildkin")
    alone, fork = wildkin.load(tmp_path / "then.wildkin"), busy.fork()
    spawn(fork, "hunter", 5, 5)
    for world in (alone, busy, fork):
        world.step(200)
    assert getattr(busy, log)().equals(getattr(alone, log)())
    assert not getattr(busy, log)().equals(getattr(fork, log)())


def test_the_command_log_forgets_its_beginning_too():
    world = meadow({"limits.commands": 2})
    for _ in range(4):
        place(world, "apple", 1, 1)
        world.step(10)
    assert [tick for tick, _ in world.commands()] == [20, 30]
    assert world.fork().complete_from()["commands"] == world.complete_from()["commands"] == 1.1


def test_the_census_counts_each_living_species_at_every_sample(busy, tmp_path):
    census = busy.census()
    totals = census.group_by("time").agg(pl.sum("population"), species=pl.len()).sort("time")
    assert totals.rows() == busy.history().select("time", "population", "species").rows()
    living = busy.species().filter(pl.col("population") > 0).select("id", "population")
    assert census.filter(time=busy.time).drop("time").rows() == living.rows()
    busy.save(tmp_path / "a.wildkin")
    assert wildkin.load(tmp_path / "a.wildkin").census().equals(census)
