"""A user's own columns of history, and own parameters."""

import pytest

import wildkin
from tests.staging import meadow, spawn
from wildkin import WildkinError, plot
from wildkin.commands import Configure
from wildkin.world import simulation_of

EVERY_THIRD_TICK = {"time.history_interval": 0.3}


def test_a_log_is_sampled_with_history_and_lasts_through_changes_forks_and_saves(tmp_path):
    world = meadow(EVERY_THIRD_TICK)
    world.step(4)
    plain = world.fork()
    world.add_log("clock", lambda it: it.tick)
    for each in (world, plain):
        each.step(3)
        each.apply(Configure(overrides={"time.day": 9}))
    world = world.fork()
    world.step(3)
    plain.step(3)
    world.save(tmp_path / "a.wildkin")
    loaded = wildkin.load(tmp_path / "a.wildkin")
    loaded.step(3)
    loaded.add_log("clock", lambda it: -it.tick)
    loaded.step(3)
    assert loaded.history()["clock"].to_list() == [None, None, 6, 9, None, -15]
    assert world.digest() == plain.digest()


def test_a_creatures_column_is_logged_by_kind_and_drawn():
    world = meadow(EVERY_THIRD_TICK)
    spawn(world, "grazer", 5, 5)
    world.add_column("fever", start=2)
    world.add_log("fever")
    world.step(3)
    last = world.history().select("fever", "fever_grazer", "fever_hunter").row(-1)
    assert last == (2, 2, None)
    assert plot.series(world, "fever").axes[0].lines[0].get_ydata().tolist() == [2, 2]
    path = plot.phase(world, "kind_grazer", "fever").axes[0].lines[0]
    assert path.get_xydata().tolist() == [[0, 2], [1, 2]]


def test_a_log_is_thinned_with_history():
    world = meadow({"time.history_interval": 0.1, "limits.history": 8})
    world.add_log("clock", lambda it: it.time)
    world.step(100)
    assert world.history()["clock"].to_list() == world.history()["time"].to_list()
    assert len(simulation_of(world).loggers.logged["clock"]) < 20


def test_a_log_that_fails_leaves_the_world_whole():
    world = meadow(EVERY_THIRD_TICK)
    world.add_log("odd", lambda it: it.step() if it.tick == 3 else 1)
    with pytest.raises(WildkinError, match=r"log 'odd' failed at tick 3: .*, line \d+: world.step"):
        world.step(9)
    world.step(3)
    assert world.history()["odd"].to_list() == [1, None, 1]


def test_parameters_are_changed_like_any_setting_and_saved(tmp_path):
    world = meadow({"parameters": {"dose": 1.0, "on": True}})
    world.apply(Configure(overrides={"parameters.on": False}))
    world.save(tmp_path / "a.wildkin")
    assert repr(wildkin.load(tmp_path / "a.wildkin").parameters) == "{'dose': 1.0, 'on': False}"
    with pytest.raises(WildkinError, match=r"parameters\.list must be a number, text"):
        meadow({"parameters": {"list": [1]}})
