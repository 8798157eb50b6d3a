"""World's public interface."""

import math
import signal

import numpy as np
import pytest

import wildkin
from tests.staging import MEADOW, meadow, spawn, valley
from wildkin import WildkinError

IDENTITY = "kind species guild generation"
COLUMNS = {
    "creatures": f"id {IDENTITY} x y age action energy body need_hunger need_rest gene_speed",
    "food": "id food x y energy fresh",
    "spawners": "spawner x y",
    "history": "time population grazers scavengers hunters refused_births grazer_gene_speed",
    "births": f"id parent_a parent_b time {IDENTITY} gene_speed",
    "deaths": f"id time age cause {IDENTITY} x y",
    "events": "time event id other x y",
    "species": "id name parent appeared extinct population",
    "death_toll": "guild cause deaths",
}


@pytest.mark.parametrize("table", COLUMNS)
def test_a_table_has_its_columns_with_the_same_types_when_empty(busy, table):
    full, empty = getattr(busy, table)(), getattr(meadow(), table)()
    assert set(COLUMNS[table].split()) <= set(full.columns)
    assert full.schema == empty.schema
    assert len(full) > 0


@pytest.mark.parametrize("table", COLUMNS)
def test_a_table_is_a_copy(busy, table):
    frame = getattr(busy, table)()
    rows = frame.rows()
    busy.step(200)
    assert frame.rows() == rows


def test_the_clock_counts_ticks_and_simulated_seconds():
    world = meadow(seed=7)
    world.step(0)
    world.step(3)
    assert (world.tick, world.time, world.seed) == (3, 0.3, 7)
    world.run(minutes=0.5)
    assert (world.tick, world.time) == (303, 30.3)
    assert repr(world) == "<World 'meadow': seed 7, tick 303, population 0>"


def test_a_path_a_string_and_a_scenario_give_the_same_world():
    sources = (MEADOW, str(MEADOW), wildkin.load_scenario(MEADOW))
    worlds = (
        wildkin.World(source, np.int64(2), overrides={"kinds.grazer.count": 5})
        for source in sources
    )
    assert len({world.digest() for world in worlds}) == 1


def test_the_ledger_balances_with_every_flow_in_use(busy):
    busy.apply(wildkin.commands.Remove(id=busy.creatures()["id"][0]))
    ledger = busy.ledger()
    assert min(ledger.values()) > 0
    assert ledger["in_food"] == pytest.approx(busy.food()["energy"].sum())
    assert ledger.pop("grown") + ledger.pop("imported") == pytest.approx(sum(ledger.values()))


def test_a_fork_goes_its_own_way(busy):
    digest, fork = busy.digest(), busy.fork()
    spawn(fork, "hunter", 5, 5)
    fork.step(20)
    assert (busy.digest(), busy.commands(), busy.history()["time"].max()) == (digest, [], 30)


@pytest.mark.parametrize(
    "settings",
    [
        {"seed": -1},
        {"seed": 2**63},
        {"seed": 1.5},
        {"seed": True},
        {"threads": 0},
        {"threads": "2"},
    ],
)
def test_a_bad_seed_or_thread_count_is_refused_by_name(settings):
    with pytest.raises(WildkinError, match=f"{next(iter(settings))} must be a whole number"):
        wildkin.World(MEADOW, **settings)


@pytest.mark.parametrize(
    ("method", "arguments", "message"),
    [
        ("step", {"ticks": -1}, "ticks must be"),
        ("step", {"ticks": 1.5}, "ticks must be"),
        ("run", {"minutes": math.nan}, "minutes must be"),
        ("run", {"minutes": "5"}, "minutes must be"),
        ("explain", {"creature_id": 10**9}, "No creature has had"),
        ("explain", {"creature_id": "0"}, "one whole number"),
        ("add_system", {"system": "panic"}, "A system is a function"),
        ("add_system", {"system": print, "after": "scor"}, "Did you mean score"),
    ],
)
def test_a_mistake_raises_wildkin_error_and_changes_nothing(busy, method, arguments, message):
    digest = busy.digest()
    with pytest.raises(WildkinError, match=message):
        getattr(busy, method)(**arguments)
    assert busy.fork().digest() == digest


def test_ctrl_c_stops_between_ticks_and_the_world_goes_on_the_same():
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        world, control = valley(), valley()
        world.add_system(lambda view: view.tick == 7 and signal.raise_signal(signal.SIGINT))
        with pytest.raises(KeyboardInterrupt):
            world.step(100)
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, usual)
    assert world.tick == 8
    world.step(12)
    control.step(20)
    assert world.digest() == control.digest()


@pytest.mark.parametrize("scenario", ["wild", "meadow.toml"])
def test_loading_a_scenario_says_what_to_call_instead(scenario):
    with pytest.raises(WildkinError, match=r"is a scenario, .* with wildkin\.World\("):
        wildkin.load(scenario)
