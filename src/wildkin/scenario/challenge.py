"""Settings of a challenge: what the player must bring about, by when, and with which commands."""

import math
from typing import Any, Literal

from wildkin.commands import COMMANDS
from wildkin.scenario.fields import (
    LONG,
    Maybe,
    Name,
    Rows,
    Section,
    Whole,
    Words,
    check_name,
    require,
    setting,
)
from wildkin.scenario.hooks import Scope
from wildkin.scenario.problems import show

MAX_AIMS = 8
Span = tuple[float, float]


class Aim(Section):
    """A measure of some of the creatures, and the bounds within which it must lie."""

    about: Words = setting(..., "What the player must bring about, in words.")
    measure: Literal["count", "share", "species", "mean", "generation"] = setting(
        ...,
        "count is how many there are; share, what part of them, from 0 to 1, is past above or "
        "below; species, how many they belong to; mean, that of the gene or the need; generation, "
        "their mean generation.",
    )
    at_least: Maybe[float] = setting(None, "The least that meets the aim.", (-LONG, LONG))
    at_most: Maybe[float] = setting(None, "The most that meets the aim.", (-LONG, LONG))
    vital: bool = setting(False, "Whether the challenge is lost as soon as this aim is not met.")
    guild: Maybe[Literal["grazer", "scavenger", "hunter"]] = setting(None, "Only this guild.")
    kind: Maybe[Name] = setting(None, "Only this kind.")
    stage: Maybe[Literal["egg", "young", "adult"]] = setting(
        None, "Only this stage of life. By default, all but eggs."
    )
    gene: Maybe[Name] = setting(None, "The gene that mean, above and below are about.")
    need: Maybe[Name] = setting(None, "Or the need, whose level is 1 when content.")
    above: Maybe[float] = setting(None, "Only those in which it is above this.", (-LONG, LONG))
    below: Maybe[float] = setting(None, "Only those in which it is below this.", (-LONG, LONG))
    least_members: Whole = setting(
        1, "Species: how many of them a species needs to count.", (1, LONG)
    )


class Challenge(Section):
    """Makes the scenario a challenge in the game. It is won once all its aims have held together
    for long enough, and changes nothing about the world."""

    title: Words = setting(..., "Its name in the game.")
    role: Literal["caretaker", "ecologist"] = setting(..., "The part that the player takes.")
    brief: Words = setting(..., "A sentence or two that set the task.")
    hint: str = setting("", "For a player who is stuck.")
    seed: Whole = setting(0, "The seed on which the game opens it.", (0, 2**32 - 1))
    order: Whole = setting(100, "Its place in the list, lowest first.", (0, LONG))
    minutes: float = setting(..., "The time limit, in simulated minutes.", (0.1, 1440))
    hold: float = setting(0, "Seconds for which all aims must hold together.", (0, 86_400))
    commands: list[str] = setting(
        ...,
        f"What the player may do, out of: {', '.join(COMMANDS)}. "
        "Unless edit is among them, spawn can't fix genes or needs.",
    )
    aims: Rows[Aim] = setting({}, "What must hold, by name.")

    def check_in(self, scope: Scope) -> None:
        for command in self.commands:
            check_name(command, COMMANDS, "challenge.commands", "command")
        require(
            self.hold < 60 * self.minutes,
            "challenge.hold",
            f"of {self.hold:g} seconds does not fit in challenge.minutes. Shorten it.",
        )
        require(self.aims, "challenge.aims", "is empty. Add a [challenge.aims.NAME] table.")
        require(
            len(self.aims) <= MAX_AIMS,
            "challenge.aims",
            f"has {len(self.aims)} rows. The limit is {MAX_AIMS}: remove some.",
        )
        for name, aim in self.aims.items():
            key = f"challenge.aims.{name}"
            _check_used(aim, key)
            _check_bounds(aim, key, _span_of_trait(aim, key, scope.scenario))


def _check_used(aim: Aim, key: str) -> None:
    """A setting that would do nothing is a mistake, as is one that is needed and left out."""
    trait, narrowed = aim.gene or aim.need, (aim.above, aim.below) != (None, None)
    require(not (aim.gene and aim.need), key, "has both a gene and a need. Make it two aims.")
    require(
        trait or not (narrowed or aim.measure == "mean"),
        key,
        "needs a gene or a need to measure. Name one.",
    )
    require(
        narrowed or aim.measure == "mean" or not (trait or aim.measure == "share"),
        key,
        "needs above or below, to say which values of a gene or a need count.",
    )
    require(
        aim.measure == "species" or aim.least_members == 1,
        f"{key}.least_members",
        "does nothing unless the measure is species. Leave it out.",
    )
    require(
        (aim.at_least, aim.at_most) != (None, None), key, "needs at_least or at_most. Add either."
    )


def _span_of_trait(aim: Aim, key: str, scenario: Any) -> Span:
    """Check an aim's names, and return the least and the most that its gene or need can be."""
    kinds = list(scenario.biologies.values())
    if aim.kind:
        check_name(aim.kind, scenario.kinds, f"{key}.kind", "kind")
        kinds = [scenario.biologies[aim.kind]]
    if aim.need:
        check_name(aim.need, {n: n for kind in kinds for n in kind.needs}, f"{key}.need", "need")
    if not aim.gene:
        return 0, 1
    check_name(aim.gene, {g: g for kind in kinds for g in kind.genes}, f"{key}.gene", "gene")
    ends = [end for kind in kinds if aim.gene in kind.genes for end in kind.genes[aim.gene].range]
    return min(ends), max(ends)


def _check_bounds(aim: Aim, key: str, trait: Span) -> None:
    measure = {"mean": trait, "share": (0, 1)}.get(aim.measure, (0, math.inf))
    for lower, upper, (low, high) in (("above", "below", trait), ("at_least", "at_most", measure)):
        least, most = getattr(aim, lower), getattr(aim, upper)
        span = f"from {low:g} to {high:g}" if high < math.inf else f"{low:g} or more"
        for name, value in ((lower, least), (upper, most)):
            require(
                value is None or low <= value <= high,
                f"{key}.{name}",
                f"must be {span}, as what it bounds is, not {show(value)}.",
            )
        require(
            least is None or most is None or least <= most,
            f"{key}.{lower}",
            f"is more than {upper}, so the aim can't be met. Swap them.",
        )
