"""Barreto, Macedo and Roque's run of 15 Orphibs for 14 minutes."""

from collections.abc import Iterator

from wildkin.experiments.exhibits import Table, spreads
from wildkin.experiments.experiment import Reproduction
from wildkin.experiments.orphibs.arms import ARMS, MAX_ORPHIBS, MINUTES
from wildkin.experiments.orphibs.charts import charts
from wildkin.experiments.orphibs.claims import claims
from wildkin.experiments.runs import Runs

_COLUMNS = {
    "population": f"Orphibs at minute {MINUTES}",
    "birth_rate": "Births a head a minute",
    "died_out": "Died out",
    "stopped": "Stopped early",
}


def _tables(runs: Runs) -> Iterator[Table]:
    yield Table(
        "How the runs went",
        f"A run is stopped once it passes {MAX_ORPHIBS:,} Orphibs and eggs, and has no values "
        "after that.",
        spreads(runs, ARMS, _COLUMNS),
    )


REPRODUCTION = Reproduction(
    title="Orphibs II",
    source='Barreto, Macedo and Roque, "Multiagent System Architecture in Orphibs II"',
    replicates=30,
    arms=ARMS,
    claims=claims,
    charts=charts,
    tables=_tables,
    fitted=[
        "The length of the mating dance and the walking speed, which the paper doesn't give, were "
        "fitted on seeds 1 to 14 to about 0.45 births a head a minute, with the paper's ages and "
        "life spans in view. The claims of growth, age and mean life span therefore show that the "
        "rules can do this, not that they must.",
        "The other numbers that the paper leaves open, such as its decay rate and its death "
        "curves, were chosen beforehand with the same figures in view.",
        "Nothing was fitted to the mating curve. The measures and rules were fixed on seeds "
        "below 1001.",
    ],
)
