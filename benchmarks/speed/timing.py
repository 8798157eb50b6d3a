"""Two sides take turns, so that a busy spell on the machine slows both alike."""

import statistics
import time
from collections.abc import Callable
from typing import NamedTuple

import wildkin

TICKS_A_TURN = 200  # which has one of each thing that is done now and then
LARGE_TICKS = 50  # a turn in a large world, whose rows are put in order once in as many


class Turn(NamedTuple):
    seconds: float
    ticks: int
    creatures: float  # the mean of those before and after

    @property
    def tick_rate(self) -> float:
        return self.ticks / self.seconds

    @property
    def rate(self) -> float:
        """Creature-ticks a second."""
        return self.creatures * self.tick_rate


Side = Callable[[], Turn]


class Match(NamedTuple):
    ours: tuple[Turn, ...]
    theirs: tuple[Turn, ...]

    def medians(self, field: str) -> tuple[float, float]:
        ours, theirs = (statistics.median(getattr(it, field) for it in side) for side in self)
        return ours, theirs

    def ratios(self, field: str = "rate") -> list[float]:
        """Ours over theirs, in each round."""
        return [getattr(a, field) / getattr(b, field) for a, b in zip(*self, strict=True)]

    def ratio(self, field: str = "rate") -> float:
        return statistics.median(self.ratios(field))


def take_turns(ours: Side, theirs: Side, rounds: int) -> Match:
    return Match(*turns_of([ours, theirs], rounds))


def turns_of(sides: list[Side], rounds: int) -> list[tuple[Turn, ...]]:
    """A first round is not counted, as it may compile, fill caches or grow tables."""
    turns = [[side() for side in sides] for _ in range(1 + rounds)]
    return list(zip(*turns[1:], strict=True))


def timed(world: wildkin.World, ticks: int = TICKS_A_TURN, *, by_clock: bool = False) -> Turn:
    """Take a turn. CPU time leaves out waiting for a core, but only the clock suits threads."""
    now = time.perf_counter if by_clock else time.process_time
    before, began = world.population, now()
    world.step(ticks)
    return Turn(now() - began, ticks, (before + world.population) / 2)


def creature_ticks_a_second(world: wildkin.World) -> float:
    return timed(world).rate
