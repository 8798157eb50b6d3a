"""The fungi's claims: toxin rises under grazing and not without it, and tolerance follows."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from wildkin.experiments.claims import AtLeast, Claim, MedianWithin, above_control
from wildkin.experiments.experiment import (
    SPREADS,
    Chart,
    Reproduction,
    Table,
    bands,
    spreads,
)
from wildkin.experiments.runs import Run, Runs
from wildkin.features.fungi.settings import FUNGUS_GENES
from wildkin.world import World

GLADE = Path(__file__).with_name("glade.toml")
MINUTES = 30
GRAZED, UNGRAZED = "grazed fungi", "ungrazed fungi"
FROZEN, UNCARRIED = "toxin can't evolve", "no spores carried"
ARMS: dict[str, dict[str, Any]] = {
    GRAZED: {},
    UNGRAZED: {"kinds.grazer.count": 0},
    FROZEN: {"fungi.frozen": ["toxin"]},
    UNCARRIED: {"fungi.frozen": ["toxin"], "stomach.carriage": 0},
}
_TITLES = {
    "toxin": "Mushrooms' toxin",
    "tolerance": "Grazers' tolerance",
    "nourishment": "Nourishment",
    "spread": "Spread",
    "mushrooms": "Mushrooms",
    "grazers": "Grazers",
}
_PAPER = "Mushrooms with a genome of their own are left for future work."


def glade(seed: int, arm: str, minutes: float = MINUTES) -> Run:
    world = World(GLADE, seed, overrides=ARMS[arm])
    world.run(minutes)
    series = world.history().select(
        "time",
        "mushrooms",
        "grazers",
        tolerance="grazer_gene_tolerance",
        **{gene: pl.col(f"mushroom_gene_{gene}") for gene in FUNGUS_GENES},
    )
    ending = series.drop("time").with_columns(toxin_gain=pl.col("toxin") - pl.col("toxin").first())
    return Run(ending.row(-1, named=True), series)


def _claims(runs: Runs) -> Iterator[Claim]:
    yield Claim(
        claim="Toxin rises under grazing",
        paper=_PAPER,
        measure=f"Mushrooms' mean toxin after {MINUTES} minutes, from founders at 0.15",
        ours=runs.of(GRAZED, "toxin"),
        control=runs.of(UNGRAZED, "toxin"),
        rule=above_control,
    )
    yield Claim(
        claim="It rises above the founders' too",
        paper=_PAPER,
        measure="Seeds in which grazed mushrooms end more toxic than they began",
        ours=runs.of(GRAZED, "toxin_gain") > 0,
        rule=AtLeast(0.8),
    )
    yield Claim(
        claim="Toxin does not rise without it",
        paper=_PAPER,
        measure=f"The change in mushrooms' mean toxin over {MINUTES} minutes with no grazers",
        ours=runs.of(UNGRAZED, "toxin_gain"),
        rule=MedianWithin(high=0),
    )
    yield Claim(
        claim="Grazers' tolerance follows",
        paper=_PAPER,
        measure=f"Grazers' mean tolerance after {MINUTES} minutes, from founders at 0.15",
        ours=runs.of(GRAZED, "tolerance"),
        control=runs.of(FROZEN, "tolerance"),
        rule=above_control,
    )
    yield Claim(
        claim="Eaters that carry spores keep mushrooms nourishing",
        paper=_PAPER,
        measure=f"Mushrooms' mean nourishment after {MINUTES} grazed minutes, from founders at "
        "0.5. Toxin can't evolve in either arm",
        ours=runs.of(FROZEN, "nourishment"),
        control=runs.of(UNCARRIED, "nourishment"),
        rule=above_control,
    )


def _charts(runs: Runs) -> Iterator[Chart]:
    yield bands(runs, "Mushrooms and their grazers", ARMS, _TITLES)


def _tables(runs: Runs) -> Iterator[Table]:
    yield Table(
        "The glade at the end",
        f"{SPREADS} A gene has no value where its bearers have died out.",
        spreads(runs, ARMS, _TITLES),
    )


PART = Reproduction(
    title="Fungi",
    arms={arm: partial(glade, arm=arm) for arm in ARMS},
    claims=_claims,
    charts=_charts,
    tables=_tables,
    fitted=[
        "Fungi: the rate of spores and the glade's food were chosen on seeds below 1001, so that "
        "mushrooms outlast grazing. Where only ripe caps cast spores, grazers wiped them out.",
    ],
)
