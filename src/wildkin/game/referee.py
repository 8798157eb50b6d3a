"""Judges an attempt at a challenge. In a world without one, all is allowed and nothing decided."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import Literal

import numpy as np
from pydantic import BaseModel

from wildkin.commands import Command
from wildkin.engine.codes import Guild
from wildkin.engine.dataframes import seconds
from wildkin.engine.engine import Engine
from wildkin.engine.state import in_use
from wildkin.records.tables import STAGES, stages
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.tables import Array
from wildkin.runtime.words import counted, spaced
from wildkin.scenario.challenge import Aim, Challenge
from wildkin.simulation import Simulation

LOOK_SECONDS = 1


@dataclass(frozen=True)
class Verdict:
    """Times are in simulated seconds, and stand still once it is decided."""

    outcome: Literal["playing", "won", "lost"]
    decided: float | None  # when
    held: float  # for how long all aims have been met together
    left: float  # until the time limit
    reason: str  # for a loss


@dataclass(frozen=True)
class Reading:
    about: str
    value: float | None  # None for a mean or a share of nobody, which meets no aim
    at_least: float | None
    at_most: float | None
    met: bool
    is_share: bool


def readings(world: Simulation) -> list[Reading]:
    """How each aim stands now."""
    challenge = world.scenario.challenge
    return [_read(world.engine, aim) for aim in challenge.aims.values()] if challenge else []


def require_allowed(world: Simulation, command: Command) -> None:
    if not (challenge := world.scenario.challenge):
        return
    if command.command not in challenge.commands:
        allowed = ", ".join(map(_in_words, challenge.commands)) or "nothing but watching"
        raise WildkinError(
            f"This challenge does not allow {_in_words(command.command)}. It allows: {allowed}."
        )
    if command.sets_traits and "edit" not in challenge.commands:
        raise WildkinError("In this challenge you can't choose a newcomer's genes or needs.")


def _in_words(command: str) -> str:
    return f'"{spaced(command)}"'


class Ending(BaseModel, extra="forbid"):
    tick: int
    outcome: Literal["won", "lost"]
    reason: str = ""


class Referee(BaseModel, extra="forbid"):
    """The memory of one attempt. It holds ticks, so it can answer for any time that it has seen."""

    seen: int = 0  # no tick up to this one is looked at again
    turns: list[int] = []  # when the aims came to hold together, ceased to, came to again...
    ending: Ending | None = None

    def watch(self, world: Simulation) -> None:
        """Call after every tick. It looks only at fixed ticks, so the game's speed can't matter."""
        scenario, tick = world.scenario, world.tick
        if not (challenge := scenario.challenge) or self.ending or tick <= self.seen:
            return
        if tick % scenario.ticks(LOOK_SECONDS) and tick < _deadline(world, challenge):
            return
        self.seen, now = tick, readings(world)
        if all(reading.met for reading in now) != len(self.turns) % 2:
            self.turns.append(tick)
        self.ending = self._judge(world, challenge, now)

    def verdict(self, world: Simulation) -> Verdict:
        """Return the verdict at the world's tick, which may be before the last that was seen."""
        if not (challenge := world.scenario.challenge):
            return Verdict("playing", None, 0, 0, "")
        ending = self.ending if self.ending and self.ending.tick <= world.tick else None
        tick = ending.tick if ending else world.tick
        left = _seconds(world, max(0, _deadline(world, challenge) - tick))
        held = min(challenge.hold, self._held(world, tick))
        if ending:
            return Verdict(ending.outcome, _seconds(world, tick), held, left, ending.reason)
        return Verdict("playing", None, held, left, "")

    def forget_after(self, tick: int) -> None:
        """Drop what was seen of a future that will not now happen."""
        self.seen = min(self.seen, tick)
        del self.turns[bisect_right(self.turns, tick) :]
        if self.ending and self.ending.tick > tick:
            self.ending = None

    def _held(self, world: Simulation, tick: int) -> float:
        turns = bisect_right(self.turns, tick)
        return _seconds(world, tick - self.turns[turns - 1]) if turns % 2 else 0

    def _judge(self, world: Simulation, challenge: Challenge, now: list[Reading]) -> Ending | None:
        tick, deadline = world.tick, _deadline(world, challenge)
        unmet = [aim for aim, r in zip(challenge.aims.values(), now, strict=True) if not r.met]
        if not unmet and tick <= deadline and self._held(world, tick) >= challenge.hold:
            return Ending(tick=tick, outcome="won")
        if vital := [aim for aim in unmet if aim.vital]:
            reason = f"This had to hold throughout: {vital[0].about}"
        elif not world.population and "spawn" not in challenge.commands:
            reason = "Every creature has died."
        elif tick < deadline:
            return None
        elif unmet:
            reason = f"Time ran out with this still to do: {unmet[0].about}"
        else:
            reason = (
                f"Time ran out before the aims had held for {counted(challenge.hold, 'second')}."
            )
        return Ending(tick=tick, outcome="lost", reason=reason)


def _deadline(world: Simulation, challenge: Challenge) -> int:
    return world.scenario.ticks(60 * challenge.minutes)


def _seconds(world: Simulation, ticks: int) -> float:
    return float(seconds(world.engine, ticks))


def _read(engine: Engine, aim: Aim) -> Reading:
    value = _measure(engine, aim)
    met = (
        value is not None
        and (aim.at_least is None or value >= aim.at_least)
        and (aim.at_most is None or value <= aim.at_most)
    )
    is_share = aim.measure == "share" or (aim.measure == "mean" and aim.need is not None)
    return Reading(aim.about, value, aim.at_least, aim.at_most, met, is_share)


def _measure(engine: Engine, aim: Aim) -> float | None:
    rows = in_use(engine.state).creatures
    trait, has_trait = _trait(engine, aim, rows)
    group = _group(engine, aim, rows) & has_trait
    chosen = group.copy()
    if aim.above is not None:
        chosen &= trait > aim.above
    if aim.below is not None:
        chosen &= trait < aim.below
    match aim.measure:
        case "count":
            return float(chosen.sum())
        case "species":
            return float((np.bincount(rows["species"][chosen]) >= aim.least_members).sum())
        case "share":
            return _mean(chosen[group])
        case "mean":
            return _mean(trait[chosen])
        case "generation":
            return _mean(in_use(engine.state).ancestry["generation"][chosen])


def _group(engine: Engine, aim: Aim, rows: Array) -> Array:
    """Which creatures are of the aim's stage, guild and kind."""
    stage = stages(engine, rows)
    group: Array = stage == STAGES.index(aim.stage) if aim.stage else stage != STAGES.index("egg")
    if aim.guild:
        group &= rows["guild"] == Guild[aim.guild.upper()]
    if aim.kind:
        group &= rows["kind"] == engine.names.kinds.index(aim.kind)
    return group


def _trait(engine: Engine, aim: Aim, rows: Array) -> tuple[Array, Array]:
    """Each creature's value of the aim's gene or need, and whether its kind has that at all."""
    if not (name := aim.gene or aim.need):
        return np.zeros(len(rows)), np.ones(len(rows), bool)
    table = "genes" if aim.gene else "needs"
    column = getattr(engine.names, table).index(name)
    present = getattr(engine.model, table)["present"][:, column]
    return getattr(engine.state, table)[: len(rows), column], present[rows["kind"]]


def _mean(values: Array) -> float | None:
    return float(values.mean(dtype=np.float64)) if len(values) else None
