"""What `islands` must show. Each claim is true or false of a seed, and is judged by a count."""

from collections.abc import Iterator

from wildkin.experiments.claims import Claim
from wildkin.experiments.rules import AtLeast, AtMost
from wildkin.experiments.runs import Runs
from wildkin.experiments.speciation.arms import BRIDGED_GENERATIONS, MINUTES, UNIFORM, UNLIKE
from wildkin.experiments.speciation.measures import MIN_PROGRESS, MIN_SHARE

_TARGET = "Our target is at least 16 of 20."
_MATCHES = f"nearer its island's than the other's, and {MIN_PROGRESS:.0%} of the way there"


def claims(runs: Runs) -> Iterator[Claim]:
    yield Claim(
        claim="One species becomes two or more",
        paper=_TARGET,
        measure=f"Seeds with two or more species of grazer at minute {MINUTES}",
        ours=runs.of(UNLIKE, "two_species"),
        control=runs.of(UNIFORM, "two_species"),
        rule=AtLeast(0.8),
    )
    for claim, column, measure in (
        (
            "None is a mere splinter",
            "holds_a_share",
            f"each is then at least {MIN_SHARE:.0%} of the grazers",
        ),
        ("Each has its habitat's diet", "has_its_diet", f"each one's tastes are {_MATCHES}"),
        ("Each has its habitat's colour", "has_its_colour", f"each one's colour is {_MATCHES}"),
        (
            "They stay distinct once joined",
            "still_distinct",
            f"each keeps {MIN_SHARE:.0%}, and they are past the threshold, "
            f"{BRIDGED_GENERATIONS} generations after a land bridge",
        ),
        ("All of that happens together", "all_at_once", "all the above are true"),
    ):
        yield Claim(
            claim=claim,
            paper=_TARGET,
            measure=f"Seeds in which {measure}",
            ours=runs.of(UNLIKE, column),
            rule=AtLeast(0.8),
        )
    yield Claim(
        claim="Separation alone seldom splits it",
        paper="Our target is at most 4 of 20.",
        measure="Seeds with any split of grazers, however brief, on two like islands",
        ours=runs.of(UNIFORM, "ever_split"),
        rule=AtMost(0.2),
    )
