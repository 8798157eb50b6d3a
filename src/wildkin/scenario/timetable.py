"""The ticks at which a scenario's interventions are due. A series is never listed, as it may be
endless, and nothing is remembered: the tick alone says what is past."""

import math
from typing import NamedTuple

from wildkin.scenario.commands import BaseCommand
from wildkin.scenario.interventions import Intervention, label_of
from wildkin.scenario.schema import Scenario

NEVER = 2**62  # a tick
_ROUNDING = 1e-6  # of a period, so that `until` takes in a time that it only just misses


class Series(NamedTuple):
    """One intervention. One that doesn't repeat has the same first and last tick."""

    key: str
    row: Intervention
    first: int
    period: float  # in ticks: at least 1, and not always whole
    last: int  # or NEVER

    @property
    def command(self) -> BaseCommand:
        return self.row.change

    def next_from(self, tick: int) -> int:
        """The first of its ticks from this one on, or NEVER. native/c/running.h does the same."""
        if tick > self.last:
            return NEVER
        repeats = max(0, int((tick - self.first) / self.period))
        while (due := self.first + _ticks(repeats, self.period)) < tick:
            repeats += 1
        return due


def _ticks(repeats: int, period: float) -> int:
    """Rounded once, from the start of the series, so that errors can't add up."""
    return int(repeats * period + 0.5)


def _series(row: Intervention, place: int, tick_seconds: float) -> Series:
    first = last = round(row.minute * 60 / tick_seconds)
    period = max(1.0, (row.every or 0) * 60 / tick_seconds)
    if row.every and row.until is None:
        last = NEVER
    elif row.every and row.until:
        last += _ticks(math.floor((row.until - row.minute) / row.every + _ROUNDING), period)
    return Series(f"interventions.{label_of(row, place)}", row, first, period, last)


class Timetable:
    def __init__(self, scenario: Scenario) -> None:
        rows = enumerate(scenario.interventions)
        self.series = [_series(row, place, scenario.time.tick) for place, row in rows]
        self._wait = range(0)  # the ticks that share the last answer of `next_after`

    def in_order(self) -> list[Series]:
        """As each is first applied. `series` has them as they were written."""
        return sorted(self.series, key=lambda it: it.first)

    def next_after(self, tick: int) -> int:
        """The next tick at which anything is due, or NEVER."""
        if tick not in self._wait:
            due = min((it.next_from(tick + 1) for it in self.series), default=NEVER)
            self._wait = range(tick, due)
        return self._wait.stop

    def due(self, tick: int) -> list[Series]:
        """Those that apply on reaching a tick, in the order of applying."""
        if self.next_after(tick - 1) != tick:
            return []
        return [it for it in self.series if it.next_from(tick) == tick]
