import math

import pytest

from wildkin.records.frames.pace import Pace


class Machine:
    """Its every tick takes the same time."""

    def __init__(self, tick_cost):
        self.clock, self.tick_cost = 0.0, tick_cost
        self.pace = Pace(0.1, lambda: self.clock)

    def frame(self, seconds, budget=None):
        def tick():
            self.clock += self.tick_cost

        return self.pace.run(seconds, budget, tick)


def test_no_tick_starts_that_would_overrun_the_budget():
    machine = Machine(0.003)
    assert machine.frame(0.5, 0.01) == (3, 0)
    assert machine.frame(0, 0.01) == (2, 0)


def test_one_tick_runs_however_small_the_budget():
    assert Machine(1).frame(0.1, 0) == (1, 0)


def test_time_that_cannot_be_made_up_soon_is_dropped_and_counted():
    machine = Machine(0.003)
    ticks, dropped = machine.frame(10, 0.004)
    later, _ = machine.frame(0, math.inf)
    assert (ticks, later) == (1, 3)
    assert (ticks + later) * 0.1 + dropped == pytest.approx(10)


def test_by_default_a_quarter_of_the_frame_is_spent():
    assert Machine(0.07).frame(1)[0] == 3


def test_an_hour_of_sixtieths_neither_gains_nor_loses_a_tick():
    machine = Machine(0)
    assert sum(machine.frame(1 / 60)[0] for _ in range(216_000)) == 36_000
