"""One species on two unlike islands becomes two, and on two like islands it doesn't."""

from collections.abc import Iterator

from wildkin.experiments.claims import AtLeast, AtMost, Claim
from wildkin.experiments.experiment import Chart, Reproduction, Table, bands, spreads
from wildkin.experiments.runs import Runs
from wildkin.experiments.speciation.arms import ARMS, BRIDGED_GENERATIONS, MINUTES, UNIFORM, UNLIKE
from wildkin.experiments.speciation.measures import MIN_PROGRESS, MIN_SHARE

_TARGET = "Our target is at least 16 of 20."
_MATCHES = f"nearer its island's than the other's, and {MIN_PROGRESS:.0%} of the way there"
_fine = "{:.2%}".format
_COURSE = {
    "split_minute": "Minute of the first split",
    "generation": "Generations",
    "distance": "Distance between islands",
    "fewest_grazers": "Fewest grazers on an island",
    "hunters_lasted": "Hunters left on both",
}
_CONTACT = {
    "fertile": "Fertile pairs across the strait, as the bridge is built",
    "abroad": "Grazers off their species' island, at the end",
    "hybrids": "Hybrid births since the bridge",
}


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


def _charts(runs: Runs) -> Iterator[Chart]:
    titles = {"species": "Species", "distance": "Distance between islands"}
    about = "Grazers, until the bridge. The distance is between the islands' mean genomes."
    chart = bands(runs, "The split", ARMS, titles, about)
    chart.figure.axes[0].locator_params("y", integer=True)
    yield chart
    about = "From black at 0 to white at 1. With one habitat, the east is dark forest too."
    yield _by_island(runs, "Colour", about, "lightness", "Lightness of coats")
    about = "The share of taste that goes to the forest's foods, apples and berries."
    yield _by_island(runs, "Taste", about, "taste", "Taste for forest foods")


def _by_island(runs: Runs, title: str, about: str, column: str, label: str) -> Chart:
    titles = {f"{side}_{column}": f"{label} in the {side}" for side in ("west", "east")}
    chart = bands(runs, title, ARMS, titles, about)
    for axes in chart.figure.axes:
        axes.set_ylim(0, 1)
    return chart


def _tables(runs: Runs) -> Iterator[Table]:
    yield Table(
        "Before the bridge",
        f"The first {MINUTES} minutes.",
        spreads(runs, ARMS, _COURSE),
    )
    yield Table(
        "After the bridge",
        "Whether the species could interbreed, whether they meet, and whether they do.",
        spreads(runs, [UNLIKE], _CONTACT, _fine),
    )


REPRODUCTION = Reproduction(
    title="Speciation on two islands",
    source="Wildkin's own claims for the scenario islands",
    arms=ARMS,
    claims=claims,
    charts=_charts,
    tables=_tables,
    fitted=[
        "The food, the hunters, the weights of genes in similarity and the size of mutations in "
        "colour were chosen on seeds below 1001, so that grazers and hunters last and the split "
        "comes in time. The claims therefore show that the engine can do this, not that it must.",
        "The thresholds for a species and for a fertile pair are wild's, and were not fitted.",
        "The measures and rules were fixed on seeds below 1001.",
    ],
)
