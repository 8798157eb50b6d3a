"""History and the census are thinned as they age, and never cut."""

from pathlib import Path

import numpy as np
import polars as pl
import pytest

import wildkin
from tests.staging import game_of, valley
from wildkin import commands as c
from wildkin.plot.timelines import head_counts
from wildkin.plot.trends import thinned
from wildkin.server.protocol.requests import GetChart
from wildkin.server.views.charts import chart
from wildkin.storage import saves
from wildkin.world import world_of

EVERY_TICK = {"time.history_interval": 0.1}
RELEASE_1 = Path(__file__).parents[1] / "formats" / "saves-1"


def aged(history, census, ticks=300):
    world = valley(EVERY_TICK | {"limits": {"history": history, "census": census}}, seed=1)
    world.step(ticks)
    return world


@pytest.fixture(scope="module")
def whole():
    return aged(1000, 10_000)


@pytest.mark.parametrize("limits", [(2, 6), (3, 10_000), (16, 10_000), (1000, 40), (40, 50)])
def test_they_begin_at_0_and_end_now_within_their_limits_in_whole_samples(whole, limits):
    world = aged(*limits, ticks=0)
    for _ in range(whole.tick):
        world.step()
        for log, limit in zip((world.history(), world.census()), limits, strict=True):
            assert (log["time"][0], log["time"][-1]) == (0, world.time)
            assert len(log) <= limit
    for name in ("history", "census"):
        kept, everything = getattr(world, name)(), getattr(whole, name)()
        assert kept.equals(everything.join(kept, on="time", how="semi", maintain_order="left"))
        is_whole = pl.col("time") >= world.complete_from()[name]
        assert kept.filter(is_whole).equals(everything.filter(is_whole))
    assert set(world.census()["time"]) <= set(world.history()["time"])


def test_the_latest_rows_are_all_there_and_the_older_are_spread_over_the_whole_past():
    world = aged(40, 10_000)
    gaps = world.history()["time"].diff().drop_nulls().round(6)
    assert set(gaps.tail(19)) == {0.1}
    assert gaps.max() <= world.time / 4
    assert world.census()["time"].unique().sort().equals(world.history()["time"])


def test_saves_forks_and_changes_of_rules_on_the_way_make_no_difference(tmp_path):
    straight, world = aged(12, 20, ticks=130), aged(12, 20, ticks=0)
    for _ in range(5):
        world.step(13)
        world.save(tmp_path / "a.wildkin")
        world = wildkin.load(tmp_path / "a.wildkin", overrides={"limits.events": 999})
        world.step(13)
        world = world.fork()
    assert world.history().equals(straight.history())
    assert world.census().equals(straight.census())


def test_a_figure_shows_no_species_as_gone_where_only_the_census_was_thinned(whole):
    times, counts = head_counts(aged(1000, 40), "species")
    totals = dict(whole.history().select("time", "population").rows())
    assert times[0] == 0
    assert sum(counts.values()).tolist() == [totals[time] for time in times]


def test_a_figure_spaces_its_points_by_time_and_not_by_row():
    times = [*range(0, 9000, 100), *range(9000, 10_001)]
    assert set(thinned(pl.LazyFrame({"time": times}), 10)["time"].diff().drop_nulls()) == {1000}


def lines_of(game, name):
    found = chart(game, GetChart(ask="chart", chart=name))
    return np.array(found.time), {line.name: line.values for line in found.lines}


def test_charts_have_the_whole_past_with_true_counts_and_rates():
    limits = {"history": 40, "census": 50, "births_and_deaths": 4}
    games = [game_of(valley(EVERY_TICK | it, seed=1)) for it in ({"limits": limits}, {})]
    for game in games:
        game.advance(100)
        visitors = game.apply("me", c.Spawn(kind="hunter", x=5, y=5, count=9))
        game.advance(1)
        for visitor in visitors:
            game.apply("me", c.Remove(id=visitor))
        game.advance(200)
    old, world = games[0], world_of(games[1].world)
    for name in ("population", "species"):
        times, lines = lines_of(old, name)
        counts = dict(world.history().select("time", "population").rows())
        assert times[0] == 0
        assert np.sum([*lines.values()], axis=0).tolist() == [counts[time] for time in times]
    times, lines = lines_of(old, "deaths")
    assert "removed" in lines
    for cause, rates in lines.items():
        deaths = np.diff(np.searchsorted(world.deaths().filter(cause=cause)["time"], times))
        assert rates[1:] == pytest.approx(60 * deaths / np.diff(times), abs=1e-3)


def test_a_save_of_release_1_that_has_lost_its_beginning_says_so_and_loses_no_more():
    world = wildkin.load(RELEASE_1 / "garden.wildkin")
    first = world.history()["time"][0]
    assert 0 < world.complete_from()["history"] <= first
    world.step(300)
    assert world.history()["time"][0] == first < world.complete_from()["history"]


@pytest.mark.parametrize("name", ["wild", "living-world", "islands", "lesson"])
def test_a_save_of_release_1_gets_its_toll_of_deaths_from_those_that_it_kept(name):
    saved = saves.read(RELEASE_1 / f"{name}.wildkin")
    samples, _, tolls, *_ = saved.logs["history"]
    known = samples["tick"] >= saved.complete_from["deaths"]
    assert tolls.sum(axis=(1, 2)).tolist() == np.where(known, samples["deaths"], 0).tolist()
