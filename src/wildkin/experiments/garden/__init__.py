"""The garden's claims: it lasts, and it can be bred. Also what each population control does."""

from collections.abc import Iterator
from functools import partial

from wildkin.experiments.claims import AtLeast, Claim, percent, spread
from wildkin.experiments.experiment import (
    SPREADS,
    Chart,
    Reproduction,
    Table,
    bands,
    dots,
)
from wildkin.experiments.garden import controls, selection
from wildkin.experiments.garden.controls import CONTROLS, FEWEST, MOST, RUNAWAY, Outcome
from wildkin.experiments.runs import Runs

ALONE, PLAYFUL, RANDOM = "garden", "bred for play", "paired at random"


def _claims(runs: Runs) -> Iterator[Claim]:
    yield Claim(
        claim="Food alone holds the garden's numbers",
        paper="Its population grew without end.",
        measure=f"Seeds with {FEWEST} to {MOST} Orphibs, eggs included, for all of "
        f"{controls.UNATTENDED_MINUTES} unattended minutes, and no refused birth",
        ours=runs.of(ALONE, "in_range"),
        rule=AtLeast(0.9),
    )
    yield Claim(
        claim="The hand can breed playfulness",
        paper="Dropping one Orphib beside another allows artificial selection.",
        measure=f"Seeds in which, after {selection.GENERATIONS} generations, the line bred for "
        "play spends more of its time at play than the line paired at random",
        ours=runs.of(PLAYFUL, "play_share") > runs.of(RANDOM, "play_share"),
        rule=AtLeast(0.8),
    )


def _charts(runs: Runs) -> Iterator[Chart]:
    yield bands(runs, "The garden, unattended", [ALONE], {"population": "Orphibs and eggs"})
    titles = {"playfulness": "Playfulness of the curve", "play_share": "Share of time at play"}
    yield dots(
        runs, "Artificial selection", [PLAYFUL, RANDOM], titles, "The last brood of each line."
    )
    plain, *others = CONTROLS
    for title, arms in {
        "Controls that kill": [arm for arm in others if arm in controls.DEADLY],
        "Controls on food and mating": [arm for arm in others if arm not in controls.DEADLY],
    }.items():
        yield bands(
            runs,
            title,
            [plain, *arms],
            {"orphibs": "Orphibs and eggs"},
            f"Each alone, on orphibs-paper. A run stops at {RUNAWAY}, and is drawn there.",
        )


def _tables(runs: Runs) -> Iterator[Table]:
    yield Table(
        "What each population control does alone",
        f"Runs of orphibs-paper for {controls.MINUTES} minutes, at one strength of each control. "
        f"A run explodes if it reaches {RUNAWAY}. It stabilises if the means of its middle and "
        f"last thirds are within a factor of {controls.STEADY}.",
        [
            {"Control": arm}
            | {each.capitalize(): str(runs.of(arm, each.name.lower()).sum()) for each in Outcome}
            for arm in CONTROLS
        ],
    )
    yield Table(
        "Life in the garden",
        SPREADS,
        [
            {"Measure": text, "Value": value}
            for text, value in {
                "Fewest Orphibs": spread(runs.of(ALONE, "fewest")),
                "Most Orphibs": spread(runs.of(ALONE, "most")),
                "Seconds to the first egg": spread(runs.of(ALONE, "first_egg")),
                "Median age at death, in minutes": spread(runs.of(ALONE, "life")),
                f"Time with some need under {controls.DIRE:.0%}": spread(
                    runs.of(ALONE, "dire"), percent
                ),
                "Seeds with only ever one species": spread(runs.of(ALONE, "species") == 1),
                f"Time at play, {PLAYFUL}": spread(runs.of(PLAYFUL, "play_share"), percent),
                f"Time at play, {RANDOM}": spread(runs.of(RANDOM, "play_share"), percent),
            }.items()
        ],
    )


REPRODUCTION = Reproduction(
    title="The garden",
    source="Our own claims, on the creatures of Barreto, Macedo and Roque, "
    '"Multiagent System Architecture in Orphibs II"',
    replicates=30,
    arms={
        ALONE: controls.unattended,
        PLAYFUL: partial(selection.selection, playful=True),
        RANDOM: partial(selection.selection, playful=False),
        **{name: partial(controls.controlled, control=name) for name in CONTROLS},
    },
    claims=_claims,
    charts=_charts,
    tables=_tables,
    fitted=[
        "The garden's apples, upkeep, price of mating and rates of need were chosen on seeds below "
        "1001, so that it stays in range. The first claim shows that this carries to other seeds.",
        "Of the population controls, the food cost was the best of eight strengths on seeds 1 to "
        "6. Predators had four tries, hunger two and the rest one, so others may do better.",
        "The breeder, measures, run lengths and rules were fixed on seeds below 1001.",
    ],
)
