"""Interventions that repeat."""

import math
import warnings
from fractions import Fraction

import pytest

import wildkin
from tests.staging import MEADOW, game_of, meadow
from wildkin.runtime.errors import WildkinError
from wildkin.scenario.timetable import NEVER, Timetable
from wildkin.server.views.status import chronicle

STOCK = {"name": "stock", "command": "spawn", "kind": "grazer", "x": 9, "y": 9, "count": 5}
HARVEST = {"name": "harvest", "command": "cull", "share": 0.3, "by": "size"}
FISHERY = {
    "interventions": [
        HARVEST | {"minute": 0.02, "every": 0.0125},  # 7.5 ticks
        STOCK | {"minute": 0, "every": 0.01, "until": 0.05},
    ]
}


def timetable(*rows):
    return Timetable(wildkin.load_scenario(MEADOW, {"interventions": list(rows)}))


def ticks_of(table, stop):
    return [tick for tick in range(stop) if table.due(tick)]


@pytest.mark.parametrize(
    ("timing", "ticks"),
    [
        ({"minute": 0.01}, [6]),
        ({"minute": 0, "every": 0.1, "until": 0.3}, [0, 60, 120, 180]),
        ({"minute": 0, "every": 0.1, "until": 0.29}, [0, 60, 120]),
        ({"minute": 0, "every": 0.1, "until": 0}, [0]),
        ({"minute": 0.25, "every": 0.1}, [150, 210, 270]),
        ({"minute": 0.003, "every": 1 / 600, "until": 0.008}, [2, 3, 4, 5]),
    ],
)
def test_it_is_due_from_its_minute_up_to_and_with_its_last(timing, ticks):
    table = timetable(STOCK | timing)
    assert ticks_of(table, 300) == ticks
    assert [table.next_after(tick) for tick in (-1, *ticks[:-1])] == ticks
    assert (table.next_after(10**6) == NEVER) == ("until" in timing or "every" not in timing)


def test_a_period_that_is_no_whole_number_of_ticks_does_not_drift():
    table, period = timetable(STOCK | {"minute": 0, "every": 0.007}), Fraction(42, 10)
    for start in (0, 10**9):
        exact = [math.floor((start + n) * period + Fraction(1, 2)) for n in range(50)]
        assert [tick for tick in range(exact[0], exact[-1] + 1) if table.due(tick)] == exact


def test_those_of_one_tick_apply_as_written_whichever_began_first():
    table = timetable(HARVEST | {"minute": 1}, STOCK | {"minute": 0, "every": 0.5})
    assert [it.row.name for it in table.due(600)] == ["harvest", "stock"]


@pytest.fixture(scope="module")
def digest():
    world = meadow(FISHERY)
    world.step(50)
    assert world.population + len(world.deaths()) == 30
    assert sorted({round(it * 10) for it in world.deaths()["time"]}) == [12, 20, 27, 35, 42, 50]
    return world.digest()


@pytest.mark.parametrize("pause", [0, 11, 12, 21, 30])
def test_a_save_or_a_fork_carries_on_in_mid_series(digest, pause, tmp_path):
    world = meadow(FISHERY)
    world.step(pause)
    world.save(tmp_path / "a.wildkin")
    for other in (world.fork(), wildkin.load(tmp_path / "a.wildkin")):
        other.step(50 - pause)
        assert other.digest() == digest


def test_a_game_rewinds_over_a_series_and_tells_of_it_once(digest):
    game = game_of(meadow(FISHERY))
    game.advance(40)
    game.seek(15)
    game.advance(35)
    assert game.world.digest() == digest
    assert [it.text for it in chronicle(game).entries if it.text.startswith("Planned")] == [
        "Planned change: release 5 grazers, every 0.01 minutes until minute 0.05.",
        "Planned change: cull 30% of creatures, the highest in size first, every 0.0125 minutes.",
    ]


def test_two_series_of_rules_take_turns():
    def rule(minute, decay):
        overrides = {"genetics.mutation_rate": decay}
        return {"minute": minute, "every": 0.02, "command": "configure", "overrides": overrides}

    world, rates = meadow({"interventions": [rule(0, 0.25), rule(0.01, 0.5)]}), []
    for _ in range(4):
        rates.append(world.scenario.genetics.mutation_rate)
        world.step(6)
    assert rates == [0.25, 0.5, 0.25, 0.5]


def test_a_refused_repeat_is_reported_once_and_tried_again():
    rows = [STOCK | {"minute": 0, "every": 0.01}, HARVEST | {"minute": 0.055, "share": 1}]
    world = meadow({"interventions": rows, "limits.population": 7})
    with warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", ".*left out")
        world.step(60)
    assert [str(it.message)[:32] for it in caught] == ["interventions.stock was left out"]
    assert (world.population, len(world.deaths())) == (5, 5)


@pytest.mark.parametrize(
    ("timing", "message"),
    [
        ({"every": 0.001}, "stock.every is shorter than a tick"),
        ({"every": 0}, "stock.every is shorter than a tick"),
        ({"every": -1}, "stock.every must be from 0"),
        ({"until": 5}, "stock.until needs every"),
        ({"every": 1, "until": 0.5}, "stock.until is before minute"),
    ],
)
def test_a_mistake_in_the_timing_is_named(timing, message):
    with pytest.raises(WildkinError, match=message):
        timetable(STOCK | {"minute": 1} | timing)
