"""The compiled step runs many ticks in one call. Nothing may show how they were batched."""

import signal

import numpy as np
import pytest

from tests.staging import engine_of, split_every_stage, valley
from wildkin.engine.engine import Engine
from wildkin.engine.events import BATCH, SAMPLE_BATCH, Counts
from wildkin.engine.layout import OWNERS
from wildkin.engine.logs import LOGS
from wildkin.engine.step import most_added, must_stop
from wildkin.runtime.backend.linking import CAN_LINK
from wildkin.runtime.schedule import Profile
from wildkin.runtime.tables import dtype_of
from wildkin.world import simulation_of

needs_linking = pytest.mark.skipif(not CAN_LINK, reason="This back end steps system by system.")

TICKS = 400
EVENTFUL = {
    "time.history_interval": 0.3,
    "species": {"threshold": 0.02, "interval": 0.2, "confirmations": 1, "least_members": 1},
    "species.least_crosses": 0,
    "kinds.hunter": {
        "numbers": {"range": [60, 80]},
        "immigration": {"enabled": True, "interval": 1},
    },
    "interventions": [
        {"minute": 0.1, "command": "spawn", "kind": "grazer", "x": 20, "y": 20, "count": 30},
        {"minute": 0.1 + 0.1 / 60, "command": "set_abundance", "level": 3},
    ],
}
SMALL_LOGS = {"limits": {"history": 8, "census": 60, "births_and_deaths": 10, "events": 25}}
SMALL_LOGS |= {"genetics.ploidy": 2, "loci.marker": {"count": 3}}  # so that every log has rows


def one_by_one(world):
    for _ in range(TICKS):
        world.step()


def at_once(world):
    world.step(TICKS)


def timed(world):
    simulation_of(world).profile = Profile()
    world.step(TICKS)


def with_a_system(world):
    world.add_system(lambda view: None, after="sense")
    world.step(TICKS)


def account(stepping, overrides, threads=1):
    """The state, and each log's rows, beginning, and the blocks that it let go of."""
    world = valley(EVENTFUL | overrides, seed=3, threads=threads)
    journal, spilt = simulation_of(world).journal, {log.name: [] for log in LOGS}
    for name, log in journal.logs.items():
        log.spill = lambda *blocks, to=spilt[name]: to.append([it.tobytes() for it in blocks])
    stepping(world)
    world.check()
    rows = {name: [it.tobytes() for it in log.columns] for name, log in journal.logs.items()}
    return world.digest(), rows, journal.complete_from(), spilt


@pytest.fixture
def batches(monkeypatch):
    """For each call of the compiled step, its ticks and the lengths of the tables that grow."""
    calls, step = [], Engine.step

    def noted(engine, *arguments):
        before = int(engine.counters.tick)
        step(engine, *arguments)
        lengths = {owner: len(getattr(engine.state, owner)) for owner in OWNERS}
        calls.append((int(engine.counters.tick) - before, lengths))

    monkeypatch.setattr(Engine, "step", noted)
    return calls


@pytest.mark.parametrize("overrides", [{}, SMALL_LOGS], ids=["whole", "trimmed"])
def test_the_world_and_its_logs_are_the_same_however_it_is_stepped(overrides, monkeypatch):
    expected = account(timed, overrides)
    assert all(expected[3].values()) if overrides else not any(expected[3].values())
    for stepping in (at_once, one_by_one, with_a_system):
        assert account(stepping, overrides) == expected, stepping.__name__
    split_every_stage(monkeypatch)
    assert account(at_once, overrides, threads=2) == expected


@needs_linking
def test_many_ticks_take_few_calls_though_tables_grow_and_interventions_come(batches):
    world = valley(EVENTFUL, seed=3)
    world.step(TICKS)
    ticks, lengths = zip(*batches, strict=True)
    assert sum(ticks) == world.tick == TICKS
    assert len(ticks) < TICKS / 8
    assert {60, 61} <= {*np.cumsum(ticks)}
    assert all(lengths[0][it] < lengths[-1][it] for it in ("creatures", "lineages", "flows"))


@needs_linking
def test_a_batch_ends_before_its_samples_overflow(batches):
    world = valley({"time.history_interval": 0.1, "kinds.grazer.per_1000_tiles": 1})
    world.step(200)
    assert max(ticks for ticks, _ in batches) == SAMPLE_BATCH + 1
    assert world.history().height == 201


def test_a_long_batch_leaves_room_for_the_most_that_a_tick_can_log():
    engine, longest = engine_of(valley()), 0
    engine.make_room(creatures=300, things=3000, lineages=3000, flows=3000)
    counters, buffer = engine.counters, engine.scratch.buffer
    for counters.creatures in range(0, len(engine.state.creatures), 7):
        born = most_added(engine.model, counters.creatures, counters.spawners, counters.lineages)[0]
        for waiting in range(BATCH, BATCH + 400, 13):
            buffer.counts["deaths"] = waiting
            if not must_stop(*engine.tables):
                assert waiting + counters.creatures + born <= len(buffer.deaths)
                longest = max(longest, waiting)
    assert longest > BATCH + 100


@needs_linking
def test_ctrl_c_stops_a_long_step_after_a_batch(batches, monkeypatch):
    world, step = valley(), Engine.step
    monkeypatch.setattr(
        Engine, "step", lambda *them: (signal.raise_signal(signal.SIGINT), step(*them))
    )
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            world.step(100_000)
    finally:
        signal.signal(signal.SIGINT, usual)
    assert len(batches) == 1
    assert 0 < world.tick < 10_000
    twin = valley()
    monkeypatch.undo()
    twin.step(world.tick)
    assert (world.digest(), world.events().rows()) == (twin.digest(), twin.events().rows())


def test_a_system_of_the_record_phase_sees_its_tick_in_the_logs():
    world, rows = valley({"time.history_interval": 0.1}), []
    world.add_system(lambda view: rows.append(world.history().height), after="record")
    world.step(3)
    assert rows == [2, 3, 4]


def test_each_log_has_its_count_and_its_tables_in_the_buffer():
    buffer = engine_of(valley()).scratch.buffer
    assert dtype_of(Counts).names[: len(LOGS)] == tuple(log.name for log in LOGS)
    assert all(len({len(getattr(buffer, name)) for name in log.tables}) == 1 for log in LOGS)
