"""The ways of moving in a scenario. Creatures that the same things stop have the same gait.

The types of the schema can't be named here, as its checks ask for the gaits.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from wildkin.sim.land.settings import BLOCKED

SLOPE_STEPS = 4  # a gene for moving.steepest counts in this many, as each has its own paths
_FLOPPING = 0.2  # multiplies the speed of a swimmer that is stranded


class Gait(NamedTuple):
    ground: tuple[str, ...]  # the terrains that it can stand or swim in
    stopped_by: tuple[str, ...] = ()  # fences
    steepest: float = 1
    on_foot: "Gait | None" = None  # of a flier, once it is down


def walking(scenario: Any) -> Gait:
    """The gait of a kind that has no settings of its own, where there are no fences."""
    return Gait(tuple(name for name, tile in scenario.terrain.items() if tile.walkable))


def ground_of(scenario: Any, moving: Any) -> tuple[str, ...]:
    def suits(name: str, tile: Any) -> bool:
        usual = tile.depth > 0 if moving.way == "swim" else tile.walkable
        return name != BLOCKED and bool(moving.speeds.get(name, usual))

    return tuple(name for name, tile in scenario.terrain.items() if suits(name, tile))


def speeds_of(scenario: Any, moving: Any) -> Iterator[float | str]:
    """For each terrain. One that bars a kind has the speed at which the kind gets out of it."""
    for name, tile in scenario.terrain.items():
        swimming = 1 if tile.depth else _FLOPPING
        yield moving.speeds.get(name) or (swimming if moving.way == "swim" else tile.speed)


def gaits_of(scenario: Any, kind: str) -> Iterator[tuple[float, float, Gait]]:
    """Yield a kind's gaits, the least able first, with the jump and the slope that each takes."""
    rules = scenario.biologies[kind]
    ground = ground_of(scenario, rules.moving)
    heights = {
        name: fence.height for name, fence in scenario.fences.items() if kind not in fence.passable
    }
    low, high = _span(rules, rules.moving.jump)
    jumps = sorted({low, *(it for it in heights.values() if low < it <= high)})
    low, high = _span(rules, rules.moving.steepest)
    slopes = sorted({low + (high - low) * step / SLOPE_STEPS for step in range(SLOPE_STEPS)})
    for jump in jumps:
        for slope in slopes:
            gait = Gait(ground, tuple(name for name, it in heights.items() if it > jump), slope)
            yield (
                jump if jump > jumps[0] else -math.inf,
                slope if slope > slopes[0] else -math.inf,
                Gait(ground, on_foot=gait) if rules.flight.enabled else gait,
            )


def all_gaits(scenario: Any) -> list[Gait]:
    """In the order of their codes. The first is always plain walking."""
    gaits = [gait for kind in scenario.kinds for _, _, gait in gaits_of(scenario, kind)]
    return list(dict.fromkeys((walking(scenario), *(it.on_foot or it for it in gaits), *gaits)))


def _span(rules: Any, number: float | str) -> tuple[float, float]:
    return rules.genes[number].range if isinstance(number, str) else (number, number)
