"""The figures that have aims. `scale` shrinks each one's world or stretch, for a trial."""

import statistics
import time
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from benchmarks.mesa_wild.model import Wild
from benchmarks.speed.commits import HERE, against, checkout, runners
from benchmarks.speed.compiling import first_starts
from benchmarks.speed.memory import watching
from benchmarks.speed.timing import LARGE_TICKS, TICKS_A_TURN, Match, Turn, take_turns, timed
from benchmarks.speed.worlds import USUAL, typical

RELEASE = "7e91c70"  # 1.0
STEPPED_IN_PYTHON = "1b3883b"  # the last commit before the compiled tick; 1.0 has no `origins`
# On the runner's seed, one species has become seven by generation 55, and one of them kills.
# So this stretch has the whole radiation, and is not swamped by the steady state that follows.
GENERATIONS = 60
UNEQUAL = 0.1  # numbers of creatures that differ by more than this share are not compared


class Figure(NamedTuple):
    measure: str
    value: float
    aim: float
    detail: str
    at_most: bool = False
    unit: str = "times"
    is_fair: bool = True

    @property
    def is_met(self) -> bool:
        return self.is_fair and (self.value <= self.aim if self.at_most else self.value >= self.aim)

    def __str__(self) -> str:
        aim = f"{'at most ' * self.at_most}{self.aim:g}"
        verdict = "met" if self.is_met else "MISSED" if self.is_fair else "UNEQUAL NUMBERS"
        cells = self.measure, f"{self.value:.2f} {self.unit}", aim, verdict, self.detail
        return f"| {' | '.join(cells)} |"


def by_creature_ticks(measure: str, match: Match, aim: float) -> Figure:
    (ours, theirs), (rate, their_rate) = match.medians("creatures"), match.medians("rate")
    detail = (
        f"{rate:,.0f} and {their_rate:,.0f} creature-ticks a second, "
        f"with {ours:,.0f} and {theirs:,.0f} creatures; {_spread(match)}"
    )
    return Figure(measure, match.ratio(), aim, detail, is_fair=abs(ours / theirs - 1) <= UNEQUAL)


def _spread(match: Match, field: str = "rate") -> str:
    low, _, high = statistics.quantiles(match.ratios(field), method="inclusive")
    return f"quartiles {low:.2f} to {high:.2f}"


def wild(scale: float) -> Iterator[Figure]:
    with checkout(RELEASE) as release:
        match = against(release, "wild", round(scale * USUAL), 1, TICKS_A_TURN, rounds=31)
    yield by_creature_ticks("`wild` on one thread, against 1.0", match, 1.5)


def mesa(scale: float) -> Iterator[Figure]:
    world = typical(round(scale * USUAL))
    model = Wild(world)

    def rival(steps: int = model.thinking_steps) -> Turn:
        before, began = len(model.creatures), time.process_time()
        for _ in range(steps):
            model.step()
        return Turn(time.process_time() - began, steps, (before + len(model.creatures)) / 2)

    rival(20)  # its creatures begin with no plans
    match = take_turns(partial(timed, world), rival, 15)
    yield by_creature_ticks("`wild` on one thread, against Mesa", match, 175)


def garden(scale: float) -> Iterator[Figure]:
    with checkout(RELEASE) as release:  # settled for 5 minutes, then turns of 2
        match = against(release, "scenario", "garden", None, 1500, 600, rounds=49)
    (ours, theirs), (many, theirs_many) = match.medians("tick_rate"), match.medians("creatures")
    detail = (
        f"{ours:,.0f} and {theirs:,.0f} ticks a second, with {many:.0f} and {theirs_many:.0f} "
        f"creatures; {_spread(match, 'tick_rate')}"
    )
    yield Figure("`garden`, against 1.0", match.ratio("tick_rate"), 5, detail)


def million(scale: float) -> Iterator[Figure]:
    with runners((HERE,), "wild", 1000, 2, 1000) as (small,):
        small()  # so that the compiler's memory is not in the peak
    job = "wild", round(scale * 1_000_000), 2, LARGE_TICKS
    with (
        checkout(RELEASE) as release,
        runners((HERE, release), *job) as (ours, theirs),
        watching(ours.process.pid) as peak,
    ):
        match = take_turns(ours, theirs, 5)
    yield by_creature_ticks("a million on two threads, against 1.0", match, 1.6)
    detail = f"the whole process, running at {match.medians('tick_rate')[0]:.1f} ticks a second"
    yield Figure("its peak memory", peak() / 2**30, 1.2, detail, at_most=True, unit="GiB")


def threads(scale: float) -> Iterator[Figure]:
    worlds = [typical(round(scale * 100_000), count) for count in (2, 1)]
    match = take_turns(*(partial(timed, it, LARGE_TICKS, by_clock=True) for it in worlds), 21)
    if worlds[0].digest() != worlds[1].digest():
        raise SystemExit("Two threads and one made different worlds.")
    yield by_creature_ticks("two threads against one, with the same digest", match, 1.75)


def origins(scale: float) -> Iterator[Figure]:
    """Generations differ in cost, so this is a ratio of whole times and not a median."""
    last = max(3, round(scale * GENERATIONS))
    with checkout(STEPPED_IN_PYTHON) as before:
        match = against(before, "origins", rounds=last - 1)
    ours, theirs = (len(side) / sum(turn.seconds for turn in side) for side in match)
    detail = f"{ours:.2f} and {theirs:.2f} generations a second; {_spread(match)}"
    measure = f"`origins` from generation 1 to {last}, against {STEPPED_IN_PYTHON}"
    yield Figure(measure, ours / theirs, 2, detail)


def compiling(scale: float) -> Iterator[Figure]:
    with checkout(RELEASE) as release:
        ours, theirs = first_starts(HERE, release)
    detail = f"{ours:.1f} and {theirs:.1f} s of CPU time"
    yield Figure("the first compile, against 1.0", ours / theirs, 1.5, detail, at_most=True)


TARGETS = (wild, mesa, garden, million, threads, origins, compiling)
