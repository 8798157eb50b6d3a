"""Ferguson and Vidal's two experiments, and their conclusion about mate choice.

The paper gives no figures, so most of its statements are judged against a control.
"""

from collections.abc import Iterator

from wildkin.experiments.claims import AtLeast, Claim, above_control, below_control, percent, spread
from wildkin.experiments.coevolution import arms
from wildkin.experiments.coevolution.arms import (
    ABUNDANT,
    ARMS,
    FED,
    LEAN,
    MATE_RULES,
    PAPER,
    SCARCE,
)
from wildkin.experiments.experiment import (
    Chart,
    Reproduction,
    Table,
    bands,
    dots,
    spreads,
)
from wildkin.experiments.runs import Runs

four_places = "{:.4f}".format
_GENETICS = {"diversity": "Genetic diversity", "separation": "Separation (F_ST)"}
_RULES = (*MATE_RULES, arms.WIDE_PAPER, arms.WIDE_RANDOM)
_MATING = {"mate_similarity": "Similarity of mates"} | _GENETICS


def claims(runs: Runs) -> Iterator[Claim]:
    for experiment in (_scarcity, _abundance, _herds, _mate_choice, _wide_choice):
        yield from experiment(runs)


def _scarcity(runs: Runs) -> Iterator[Claim]:
    yield Claim(
        claim="A population lasts on scarce food",
        paper="Its scarce world ran for a long time.",
        measure=f"Seeds with survivors at minute {arms.SCARCE_MINUTES}",
        ours=runs.of(SCARCE, "survived"),
        control=runs.of(FED, "survived"),
        rule=AtLeast(0.8),
    )
    yield Claim(
        claim="Scarce food keeps it small",
        paper="The population stayed low.",
        measure="Mean population in the second half",
        ours=runs.of(SCARCE, "population"),
        control=runs.of(FED, "population"),
        rule=below_control,
    )
    yield Claim(
        claim="Scarce food gives few births",
        paper="There was little breeding.",
        measure="Births a head a minute",
        ours=runs.of(SCARCE, "birth_rate"),
        control=runs.of(FED, "birth_rate"),
        rule=below_control,
    )
    for claim, control in {
        "Unfit genotypes go faster than by drift": runs.of(SCARCE, "marked").alias("neutral gene"),
        "Scarcity speeds their loss": runs.of(FED, "unfit"),
    }.items():
        yield Claim(
            claim=claim,
            paper="The unfit were soon weeded out.",
            measure=f"Share at minute {arms.WEEDING_MINUTES} with genes as costly to run as "
            "the costliest quarter of founders",
            ours=runs.of(SCARCE, "unfit"),
            control=control,
            rule=below_control,
            show=percent,
        )


def _abundance(runs: Runs) -> Iterator[Claim]:
    yield Claim(
        claim="Abundant food gives fast growth",
        paper="The population grew much faster.",
        measure=f"Population at minute {arms.BOOM_MINUTES}, for each founder",
        ours=runs.of(ABUNDANT, "growth"),
        control=runs.of(LEAN, "growth"),
        rule=above_control,
    )
    at_first = runs.of(ABUNDANT, "first_scavenger_share").alias("its founders")
    in_boom, at_end = (
        runs.of(ABUNDANT, "boom_scavenger_share"),
        runs.of(ABUNDANT, "scavenger_share"),
    )
    lean, boom, end = runs.of(LEAN, "scavenger_share"), arms.BOOM_MINUTES, arms.ABUNDANT_MINUTES
    for claim, minute, ours, control in (
        ("The share of scavengers rises", end, at_end, at_first),
        ("It rises more than with less food", end, at_end, lean),
        ("It rises during the boom itself", boom, in_boom, at_first),
    ):
        yield Claim(
            claim=claim,
            paper="Scavengers gained ground as the population grew.",
            measure=f"Scavengers' share of the living at minute {minute}",
            ours=ours,
            control=control,
            rule=above_control,
            show=percent,
        )


def _herds(runs: Runs) -> Iterator[Claim]:
    yield Claim(
        claim="Herds leave depleted patches",
        paper="Using up an area's food should prompt migration.",
        measure=f"Share of a herd that is out of its patch {arms.LOOK_SECONDS} s later",
        ours=runs.of(PAPER, "left_depleted").alias("when depleted"),
        control=runs.of(PAPER, "left_stocked").alias("when stocked"),
        rule=above_control,
        show=percent,
    )


def _mate_choice(runs: Runs) -> Iterator[Claim]:
    for claim, paper, control in (
        ("The mate rule keeps diversity up", "It let a diverse ecology emerge.", arms.RANDOM),
        ("Its penalty adds diversity", "The penalty is to vary the young.", arms.NO_PENALTY),
        ("Its nearness adds diversity", "Distance is part of what did so.", arms.NO_NEARNESS),
    ):
        yield Claim(
            claim=claim,
            paper=paper,
            measure="Mean genetic difference between two grazers",
            ours=runs.of(PAPER, "diversity"),
            control=runs.of(control, "diversity"),
            rule=above_control,
            show=four_places,
        )
    for claim, paper, control in (
        ("The mate rule separates flocks", "It favours speciation.", arms.RANDOM),
        ("Its nearness separates flocks", "Nearness lets flocks stay apart.", arms.NO_NEARNESS),
    ):
        yield Claim(
            claim=claim,
            paper=paper,
            measure="Share of grazers' genetic variance that lies between patches (F_ST)",
            ours=runs.of(PAPER, "separation"),
            control=runs.of(control, "separation"),
            rule=above_control,
            show=four_places,
        )


def _wide_choice(runs: Runs) -> Iterator[Claim]:
    for claim, paper, column in (
        ("keeps diversity up", "It let a diverse ecology emerge.", "diversity"),
        ("separates flocks", "It favours speciation.", "separation"),
    ):
        yield Claim(
            claim=f"Among all adults, the mate rule {claim}",
            paper=paper,
            measure=_GENETICS[column],
            ours=runs.of(arms.WIDE_PAPER, column),
            control=runs.of(arms.WIDE_RANDOM, column),
            rule=above_control,
            show=four_places,
        )


def _charts(runs: Runs) -> Iterator[Chart]:
    titles = {
        "population": "Population",
        "unfit": "Share with costly genes",
        "marked": "Share with the neutral mark",
    }
    yield bands(
        runs,
        "Scarce food",
        [SCARCE, FED],
        titles,
        "Apple-eaters with random genes. Both shares start at a quarter.",
    )
    titles = {"population": "Population", "scavenger_share": "Scavengers' share"}
    yield bands(runs, "Abundant food", [ABUNDANT, LEAN], titles, "A few founders of each guild.")
    yield bands(
        runs,
        "Mate choice",
        MATE_RULES,
        _GENETICS,
        "The grazers of coevolution-paper, under four rules for choosing a mate.",
    )
    yield dots(runs, "Mate choice, seed by seed", _RULES, _MATING)


def _tables(runs: Runs) -> Iterator[Table]:
    yield Table(
        "The mate rules",
        "The similarity of mates shows how far a rule changes who breeds with whom. "
        "The other columns are means over the second half of a run.",
        [
            row | {it.title(): spread(runs.of(row["Rule"], it)) for it in ("candidates", "grazers")}
            for row in spreads(runs, _RULES, _MATING, four_places, corner="Rule")
        ],
    )


REPRODUCTION = Reproduction(
    title="Co-evolutionary agents",
    source='Ferguson and Vidal, "Simulating Dynamic Ecosystems with Co-Evolutionary Agents"',
    arms=ARMS,
    claims=claims,
    charts=_charts,
    tables=_tables,
    fitted=[
        "The paper gives almost no numbers. Those of coevolution-paper were chosen on seeds "
        "below 1001, so that three guilds last.",
        "The food and the founders of scarce and abundant were chosen on seeds below 1001, so that "
        "one persists at low numbers and the other booms. The claims of survival, size and growth "
        "therefore show that the engine can do this, not that it must.",
        "The measures, run lengths and rules were fixed on seeds below 1001.",
    ],
)
