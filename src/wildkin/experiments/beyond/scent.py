"""Scent's claims: trails find mates, prey evolve to shun hunters, and hunters to mimic prey."""

from collections.abc import Iterator
from functools import partial

from wildkin.experiments.beyond import heath
from wildkin.experiments.claims import Claim
from wildkin.experiments.exhibits import BANDS, DOTS, SPREADS, Chart, Table, spreads
from wildkin.experiments.experiment import Reproduction
from wildkin.experiments.rules import above_control, below_control
from wildkin.experiments.runs import Runs
from wildkin.plot.arms import bands_figure, dots_figure

TRAILS, NO_TRAILS = "mates follow trails", "mates can't smell"
MUSKY, SCENTLESS = "musky hunters", "scentless hunters"
LURED, UNLURED = "prey follow their scent", "prey can't smell"
TRIAL, NULL_TRIAL = "set lures, prey follow", "set lures, prey can't smell"
_ENDING = {
    "grazers": "Grazers",
    "hunters": "Hunters",
    "both_survive": "Both survive",
    "generations": "Generations",
}
_PAPER = "Scent, and the mimicry of it, are left for future work."


def _claims(runs: Runs) -> Iterator[Claim]:
    yield Claim(
        claim="Trails shorten the search for a mate",
        paper=_PAPER,
        measure=f"Mean seconds until each of {heath.SUITORS} scattered grazers mates, up to "
        f"{heath.SEARCH_MINUTES * 60}",
        ours=runs.of(TRAILS, "search"),
        control=runs.of(NO_TRAILS, "search"),
        rule=below_control,
    )
    yield Claim(
        claim="Prey evolve to avoid hunters' scent",
        paper=_PAPER,
        measure=f"Grazers' mean response to musk after {heath.AVOIDANCE_MINUTES} minutes, from "
        "founders at about 0. Below 0 is avoidance",
        ours=runs.of(MUSKY, "response"),
        control=runs.of(SCENTLESS, "response"),
        rule=below_control,
    )
    yield Claim(
        claim="Hunters evolve to smell like prey that follow their own scent",
        paper=_PAPER,
        measure=f"How strongly the last {heath.LATEST} hunters born in {heath.MIMICRY_MINUTES} "
        f"minutes smell of rose. Founders average 0.2, and a courting grazer is {heath.ROSE}",
        ours=runs.of(LURED, "lure"),
        control=runs.of(UNLURED, "lure"),
        rule=above_control,
    )
    yield Claim(
        claim="Mimics catch more",
        paper=_PAPER,
        measure="Among hunters with set lures from 0 to 1, the kills of the stronger-smelling "
        "half for each kill of the other",
        ours=runs.of(TRIAL, "catch_ratio"),
        control=runs.of(NULL_TRIAL, "catch_ratio"),
        rule=above_control,
    )


def _charts(runs: Runs) -> Iterator[Chart]:
    yield Chart(
        "Finding a mate by scent",
        DOTS,
        dots_figure(runs.measures, [TRAILS, NO_TRAILS], {"search": "Seconds to find a mate"}),
    )
    titles = {"response": "Grazers' response to musk", "grazers": "Grazers"}
    yield Chart("Avoiding hunters", BANDS, bands_figure(runs.series, [MUSKY, SCENTLESS], titles))
    titles = {"lure": "Hunters' lure", "hunters": "Hunters", "grazers": "Grazers"}
    yield Chart("Mimicry", BANDS, bands_figure(runs.series, [LURED, UNLURED], titles))
    titles = {"catch_ratio": "Strong mimics' kills, as a multiple of weak ones'"}
    yield Chart("What mimicry gains", DOTS, dots_figure(runs.measures, [TRIAL, NULL_TRIAL], titles))


def _tables(runs: Runs) -> Iterator[Table]:
    yield Table(
        "The heath at the end",
        f"{SPREADS} Generations are those of the kind that evolves.",
        spreads(runs, (MUSKY, SCENTLESS, LURED, UNLURED), _ENDING),
    )


PART = Reproduction(
    title="Scent and mimicry",
    source="Our own claims, on the future work of Ferguson and Vidal",
    replicates=20,
    arms={
        TRAILS: partial(heath.search, smelling=True),
        NO_TRAILS: partial(heath.search, smelling=False),
        MUSKY: partial(heath.avoidance, musky=True),
        SCENTLESS: partial(heath.avoidance, musky=False),
        LURED: partial(heath.mimicry, smelling=True),
        UNLURED: partial(heath.mimicry, smelling=False),
        TRIAL: partial(heath.lure_trial, smelling=True),
        NULL_TRIAL: partial(heath.lure_trial, smelling=False),
    },
    claims=_claims,
    charts=_charts,
    tables=_tables,
    fitted=[
        "Scent: the heath's food, and the hunters' number, upkeep, price of young and chance of a "
        "kill, were chosen on seeds below 1001, so that both kinds last and a hunter's young "
        "depend on its catch. Where hunters were well fed anyway, mimicry did not evolve.",
    ],
)
