import io

import numpy as np
import polars as pl
import pytest

import wildkin
from tests.staging import game_of, valley
from wildkin import commands as c
from wildkin.game import files
from wildkin.game.chronicle import crashes
from wildkin.server.views.spreadsheets import Sheet
from wildkin.server.views.status import chronicle
from wildkin.world import world_of


@pytest.mark.parametrize(
    ("counts", "falls"),
    [
        ([100, 200, 150, 101, 150, 200], []),
        ([100, 200, 150, 100, 50, 20, 5, 0], [(200, 100)]),
        ([200, 90, 30, 31, 40, 60, 80], [(200, 90)]),
        ([200, 90, 30, 80, 40], [(200, 90), (80, 40)]),
        ([200, 100, 70, 72, 69, 71, 30], [(200, 100)]),
        ([400, *range(399, 150, -1)], [(400, 200)]),
        ([60, 0], [(60, 0)]),
        ([19, 2, 19, 0], []),
        ([], []),
    ],
    ids=["dip", "once", "rising", "again", "wobble", "slow", "to none", "few", "empty"],
)
def test_a_crash_is_a_fall_to_half_of_the_peak_since_the_last_recovery(counts, falls):
    found = crashes(np.array(counts, int))
    assert [(counts[top], counts[end]) for top, end in found] == falls


def test_reading_on_from_the_last_crash_finds_what_reading_it_all_does():
    counts = (300 * np.exp(np.random.default_rng(1).normal(0, 0.1, 3000).cumsum() / 2)).astype(int)
    whole = list(crashes(counts))
    assert len(whole) > 3
    start = whole[1][1]
    rest = crashes(counts[start:], has_crashed=True)
    assert [(start + top, start + end) for top, end in rest] == whole[2:]


def told(game):
    return [(it.tick, it.text) for it in chronicle(game).entries if it.what == "crash"]


def cull(game, share):
    grazers = world_of(game.world).creatures().filter(guild="grazer")["id"]
    for id in grazers[: round(share * len(grazers))]:
        game.apply("me", c.Remove(id=id))


def reopened(game):
    return files.read(io.BytesIO(files.to_bytes(game.snapshot())), "it")


def test_two_crashes_in_a_minute_are_told_alike_at_any_speed_and_through_rewinds_and_restarts():
    def play(go_on):
        game = game_of(valley({"time.history_interval": 1}, seed=1))
        for _ in range(2):
            game.apply("me", c.Spawn(kind="grazer", x=20, y=20, count=150))
            game = go_on(game)
            cull(game, 0.7)
            game = go_on(game)
        return [entry for entry in told(game) if "grazers" in entry[1]]

    def at_once(game):
        game.advance(30)
        return game

    def haltingly(game):
        start = game.world.tick
        game.advance(25)
        game.seek(start + 3)
        game = reopened(game)
        for _ in range(27):
            game.advance(1)
        return reopened(game)

    entries = play(at_once)
    assert [tick for tick, _ in entries] == [40, 100]
    assert all("The main cause: your hand" in text for _, text in entries)
    assert play(haltingly) == entries


@pytest.mark.slow
@pytest.mark.parametrize("seed", [21, 1, 2])
def test_every_crash_of_two_droughts_is_told_with_the_charts_figures(seed):
    game = game_of(wildkin.World("wild", seed=seed))
    for ticks, level in ((1870, 0.25), (1660, 1), (2500, 0.05), (1500, 1)):
        game.advance(ticks)
        game.apply("me", c.SetAbundance(level=level))
    history, deaths = (pl.concat(Sheet(game, it, False).frames()) for it in ("history", "deaths"))
    entries = [it for it in game.story.chronicle if it.guild == "grazer"]
    assert len(entries) == 2
    assert 1870 < entries[0].tick < 3530
    assert entries[1].tick > 6030
    for entry in entries:
        so_far = history.filter(history["time"] <= entry.tick / 10)["grazers"]
        assert so_far[-1] == entry.left <= entry.peak / 2 < so_far[-2]
        assert entry.peak == so_far.tail(40).max()
        last = deaths.filter(deaths["time"] < entry.tick / 10, guild="grazer")["cause"]
        counts = last.tail(entry.peak - entry.left).value_counts(sort=True)
        assert entry.toll.among == entry.peak - entry.left
        assert entry.toll.causes == counts.rows()[: len(entry.toll.causes)]
        assert "starvation" in dict(entry.toll.causes)
