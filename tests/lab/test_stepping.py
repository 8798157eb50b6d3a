import numpy as np
import pytest

from wildkin.lab.runs import running


class SlowWorld:
    """Its ticks take a set time on its own clock."""

    def __init__(self, cost):
        self.cost, self.tick, self.clock = cost, 0, 0

    def step(self, ticks):
        self.tick += ticks
        self.clock += ticks * self.cost


@pytest.mark.parametrize("cost", [0.0001, 0.01, 3])
def test_chunks_are_short_but_not_needlessly_many_for_any_cost_of_a_tick(monkeypatch, cost):
    world = SlowWorld(cost)
    monkeypatch.setattr(running, "perf_counter", lambda: world.clock)
    pauses = [0, *(world.clock for _ in running.chunks(world, 9999))]
    assert world.tick == 9999
    assert max(np.diff(pauses)) <= max(cost, 2 * running.CHUNK_SECONDS)
    assert len(pauses) < 20 + 2 * world.clock / running.CHUNK_SECONDS
