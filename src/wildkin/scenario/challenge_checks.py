"""Checks that a challenge speaks of what its scenario has, and that each aim could be met."""

import math
from typing import TYPE_CHECKING

from wildkin.commands import COMMANDS
from wildkin.scenario.challenge import MAX_AIMS, Aim, Challenge
from wildkin.scenario.fields import check_name, require
from wildkin.scenario.problems import show

if TYPE_CHECKING:
    from wildkin.scenario.schema import Scenario

Span = tuple[float, float]


def check_challenge(challenge: Challenge, scenario: "Scenario") -> None:
    for command in challenge.commands:
        check_name(command, COMMANDS, "challenge.commands", "command")
    require(
        challenge.hold < 60 * challenge.minutes,
        "challenge.hold",
        f"of {challenge.hold:g} seconds does not fit in challenge.minutes. Shorten it.",
    )
    require(challenge.aims, "challenge.aims", "is empty. Add a [challenge.aims.NAME] table.")
    require(
        len(challenge.aims) <= MAX_AIMS,
        "challenge.aims",
        f"has {len(challenge.aims)} rows. The limit is {MAX_AIMS}: remove some.",
    )
    for name, aim in challenge.aims.items():
        key = f"challenge.aims.{name}"
        _check_used(aim, key)
        _check_bounds(aim, key, _span_of_trait(aim, key, scenario))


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


def _span_of_trait(aim: Aim, key: str, scenario: "Scenario") -> Span:
    """The least and the most that its gene or need can be, once its names are found good."""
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
