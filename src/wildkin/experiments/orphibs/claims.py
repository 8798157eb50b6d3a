"""The paper's statements and figures as tests."""

from collections.abc import Iterator

from wildkin.experiments.claims import Claim
from wildkin.experiments.orphibs.arms import LATE, MIDWAY, MINUTES, PAPER, SETTLED, SHUFFLED
from wildkin.experiments.rules import MedianWithin, above_control, below_control
from wildkin.experiments.runs import Runs

# The paper's figures, in seconds.
RANGES = {"age": (86, 104), "age_spread": (52, 69), "life_span": (216, 259)}
MAX_LIFE_SPAN_SPREAD = 60
TOLERANCE = 0.1

two_places = "{:.2f}".format


def clock(seconds: float) -> str:
    """Minutes and seconds, as the paper gives them."""
    minutes, rest = divmod(round(abs(seconds)), 60)
    return f"{'-' if round(seconds) < 0 else ''}{minutes}:{rest:02}"


def claims(runs: Runs) -> Iterator[Claim]:
    for subject in (_growth, _ages, _mating):
        yield from subject(runs)


def _growth(runs: Runs) -> Iterator[Claim]:
    yield Claim(
        claim="The population grows",
        paper="It rose from 15.",
        measure=f"Orphibs at minute {MINUTES}",
        ours=runs.of(PAPER, "population"),
        control=runs.of(PAPER, "founders").alias("its founders"),
        rule=above_control,
    )
    yield Claim(
        claim="Growth accelerates",
        paper="The rise was not linear.",
        measure=f"Orphibs gained from minute {MIDWAY} to {MINUTES}",
        ours=runs.of(PAPER, "later_gain"),
        control=runs.of(PAPER, "earlier_gain").alias(f"minute {SETTLED} to {MIDWAY}"),
        rule=above_control,
    )
    yield Claim(
        claim="There is no plateau",
        paper="It showed no sign of stabilising.",
        measure=f"Orphibs at minute {MINUTES}",
        ours=runs.of(PAPER, "population"),
        control=runs.of(PAPER, "late_population").alias(f"at minute {LATE}"),
        rule=above_control,
    )


def _ages(runs: Runs) -> Iterator[Claim]:
    for name, claim, measure in (
        ("age", "Mean age is near the paper's", "Mean age"),
        ("age_spread", "The spread of ages is near the paper's", "Standard deviation of age"),
        ("life_span", "Mean life span is near the paper's", "Mean of the life span gene"),
    ):
        low, high = RANGES[name]
        yield Claim(
            claim=claim,
            paper=f"{clock(low)} to {clock(high)}",
            measure=f"{measure}, averaged from minute {SETTLED} on",
            ours=runs.of(PAPER, name),
            rule=MedianWithin(low * (1 - TOLERANCE), high * (1 + TOLERANCE)),
            show=clock,
        )
    measure = f"Standard deviation of the life span gene at minute {MINUTES}"
    yield Claim(
        claim="The spread of life spans falls",
        paper="It decreased.",
        measure=measure,
        ours=runs.of(PAPER, "life_span_spread"),
        control=runs.of(PAPER, "first_life_span_spread").alias("its founders"),
        rule=below_control,
        show=clock,
    )
    yield Claim(
        claim="It ends under a minute",
        paper=f"Less than {clock(MAX_LIFE_SPAN_SPREAD)}",
        measure=measure,
        ours=runs.of(PAPER, "life_span_spread"),
        rule=MedianWithin(high=MAX_LIFE_SPAN_SPREAD),
        show=clock,
    )


def _mating(runs: Runs) -> Iterator[Claim]:
    yield Claim(
        claim="Eagerness to mate evolves",
        paper="Mating became compulsive.",
        measure=f"U(0) - U(1) of the mating curve, averaged from minute {SETTLED} on",
        ours=runs.of(PAPER, "eagerness"),
        control=runs.of(SHUFFLED, "eagerness"),
        rule=above_control,
        show=two_places,
    )
    yield Claim(
        claim="Reproduction utility ends near 1",
        paper="Most had a utility close to 1, whatever their need.",
        measure=f"Mean of the mating curve's five points at minute {MINUTES}",
        ours=runs.of(PAPER, "utility"),
        control=runs.of(SHUFFLED, "utility"),
        rule=MedianWithin(low=1 - TOLERANCE),
        show=two_places,
    )
