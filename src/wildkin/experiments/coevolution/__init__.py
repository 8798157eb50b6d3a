"""Ferguson and Vidal's two experiments, and their conclusion about mate choice."""

from collections.abc import Iterator

from wildkin.experiments.claims import spread
from wildkin.experiments.coevolution.arms import ABUNDANT, ARMS, FED, LEAN, MATE_RULES, SCARCE
from wildkin.experiments.coevolution.claims import claims, four_places
from wildkin.experiments.exhibits import BANDS, DOTS, Chart, Table, spreads
from wildkin.experiments.experiment import Reproduction
from wildkin.experiments.runs import Runs
from wildkin.plot.arms import bands_figure, dots_figure

_GENETICS = {"diversity": "Genetic diversity", "separation": "Separation (F_ST)"}
_MATING = {"mate_similarity": "Similarity of mates"} | _GENETICS


def _charts(runs: Runs) -> Iterator[Chart]:
    titles = {
        "population": "Population",
        "unfit": "Share with costly genes",
        "marked": "Share with the neutral mark",
    }
    yield Chart(
        "Scarce food",
        f"Apple-eaters with random genes. Both shares start at a quarter. {BANDS}",
        bands_figure(runs.series, [SCARCE, FED], titles),
    )
    titles = {"population": "Population", "scavenger_share": "Scavengers' share"}
    yield Chart(
        "Abundant food",
        f"A few founders of each guild. {BANDS}",
        bands_figure(runs.series, [ABUNDANT, LEAN], titles),
    )
    yield Chart(
        "Mate choice",
        f"The grazers of wild, under four rules for choosing a mate. {BANDS}",
        bands_figure(runs.series, list(MATE_RULES), _GENETICS),
    )
    yield Chart(
        "Mate choice, seed by seed",
        DOTS,
        dots_figure(runs.measures, list(MATE_RULES), _MATING),
    )


def _tables(runs: Runs) -> Iterator[Table]:
    yield Table(
        "The four mate rules",
        "The similarity of mates shows how far a rule changes who breeds with whom. "
        "The other columns are means over the second half of a run.",
        [
            row | {"Grazers": spread(runs.of(row["Rule"], "grazers"))}
            for row in spreads(runs, MATE_RULES, _MATING, four_places, corner="Rule")
        ],
    )


REPRODUCTION = Reproduction(
    title="Co-evolutionary agents",
    source='Ferguson and Vidal, "Simulating Dynamic Ecosystems with Co-Evolutionary Agents"',
    replicates=20,
    arms=ARMS,
    claims=claims,
    charts=_charts,
    tables=_tables,
    fitted=[
        "The paper gives almost no numbers. Those of wild were chosen on seeds below 1001, "
        "so that three guilds last.",
        "The food and the founders of scarce and abundant were chosen on seeds below 1001, so that "
        "one persists at low numbers and the other booms. The claims of survival, size and growth "
        "therefore show that the engine can do this, not that it must.",
        "The measures, run lengths and rules were fixed on seeds below 1001.",
    ],
)
