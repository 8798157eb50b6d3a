"""Fitting creatures from elsewhere to a scenario's rules."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wildkin.scenario.fauna import Genome
from wildkin.scenario.problems import show
from wildkin.scenario.settings import require

if TYPE_CHECKING:
    from wildkin.scenario.schema import Scenario


def check_fit(
    scenario: "Scenario", key: str, who: str, kind: str, genomes: Sequence[Genome]
) -> None:
    """A gene that they lack is no fault: it is drawn as for the kind's founders."""
    require(
        kind in scenario.kinds,
        key,
        f"{who}, of the kind {kind}, and this scenario has only {', '.join(scenario.kinds)}. "
        f"Add kinds.{kind}, or change that to one of them.",
    )
    genes = scenario.biologies[kind].genes
    unknown = {name: None for genome in genomes for name in genome if name not in genes}
    require(
        not unknown,
        key,
        f"{who}, with genes that kinds.{kind} lacks: {', '.join(unknown)}. "
        "Add them, or use the scenario that it came from.",
    )
    outside = {
        name: f"{name} is {show(value)}, not within {show(genes[name].range)}"
        for genome in genomes
        for name, value in genome.items()
        if not genes[name].range[0] <= value <= genes[name].range[1]
    }
    require(
        not outside,
        key,
        f"{who}, whose {'; '.join(outside.values())}. Widen the range in this scenario.",
    )
