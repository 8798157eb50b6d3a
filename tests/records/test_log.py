"""The storage of logs, which must neither lose a row nor hold up a frame."""

import gc
import tracemalloc
from copy import copy

import numpy as np
import pytest

from tests.staging import meadow, trace_large_tables
from wildkin.commands import Configure, PlaceActor
from wildkin.records import log as logs
from wildkin.records.log import Log
from wildkin.world import simulation_of


def entries(start, stop, width=2):
    rows = np.zeros(stop - start, [("tick", np.int64), ("id", np.int64)])
    rows["id"] = np.arange(start, stop)
    rows["tick"] = rows["id"] // 3
    return rows, np.repeat(rows["id"][:, None], width, 1)


@pytest.mark.parametrize("limit", [2, 45, 10_000])
def test_a_log_in_blocks_has_the_rows_that_a_list_would(monkeypatch, limit):
    monkeypatch.setattr(logs, "_BLOCK_BYTES", 200)
    log, spilled, held, added, copies = Log(limit, *entries(0, 0)), [], [], 0, []
    log.spill = lambda rows, _: spilled.extend(rows["id"])
    for turn, count in enumerate(np.random.default_rng(0).integers(0, 12, 200)):
        log.extend(*entries(added, added + count))
        held, added = [*held, *range(added, added + count)], added + count
        held = held[-(limit // 2) :] if len(held) > limit else held
        assert (len(log), [*spilled, *held]) == (len(held), [*range(added)])
        assert log.complete_from == (spilled[-1] // 3 + 1 if spilled else 0)
        tick = added // 3 - turn % 9
        assert log.since(tick)[1][:, 1].tolist() == [it for it in held if it // 3 >= tick]
        copies.append((copy(log), held))
        if turn % 50 == 49:
            assert log.columns[0]["id"].tolist() == held
    assert all(then.columns[1][:, 0].tolist() == rows for then, rows in copies)


def test_a_long_log_grows_and_shrinks_without_copying_itself(monkeypatch):
    trace_large_tables(monkeypatch)
    log, most = Log(40_000, *entries(0, 30_000, 32)), 0
    tracemalloc.start()
    try:
        for start in range(30_000, 70_000, 500):
            tracemalloc.reset_peak()
            before = tracemalloc.get_traced_memory()[0]
            log.extend(*entries(start, start + 500, 32))
            most = max(most, tracemalloc.get_traced_memory()[1] - before)
    finally:
        tracemalloc.stop()
    assert log.complete_from > 0
    assert most < log.columns[1].nbytes / 3


def test_logged_moves_give_the_garbage_collector_nothing_to_keep():
    world = meadow()
    moves = [PlaceActor(name="player", x=1 + turn % 9, y=2) for turn in range(300)]
    kept = []
    for some in (moves[:100], moves[100:]):
        for move in some:
            world.apply(move)
            world.step()
        gc.collect()
        kept.append(len(gc.get_objects()))
    assert kept[1] - kept[0] < 100
    assert world.commands() == world.fork().commands() == list(enumerate(moves))


def test_a_fork_and_a_new_limit_keep_the_latest_moves():
    world = meadow()
    for x in range(1, 6):
        world.step()
        world.apply(PlaceActor(name="player", x=x, y=2))
    fork = world.fork()
    fork.apply(PlaceActor(name="player", x=9, y=2))  # in the same tick, so it replaces the last
    assert [it.x for _, it in fork.commands()] == [1, 2, 3, 4, 9]
    world.apply(Configure(overrides={"limits.commands": 3}))
    assert [it.x for _, it in world.commands()[:-1]] == [4, 5]
    assert simulation_of(world).journal.commands.complete_from == 4
