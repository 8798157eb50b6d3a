"""The values that a gene can take, where kinds may give it different ranges."""

from collections.abc import Iterable

from wildkin.scenario.schema import Scenario

Range = tuple[float, float]


def spanning(ranges: Iterable[Range]) -> Range:
    lows, highs = zip(*ranges, strict=True)
    return min(lows), max(highs)


def gene_ranges(scenario: Scenario, kinds: Iterable[str] | None = None) -> dict[str, Range]:
    """Each gene's range across these kinds, or across all."""
    ranges: dict[str, Range] = {}
    for kind in scenario.biologies if kinds is None else kinds:
        for name, gene in scenario.biologies[kind].genes.items():
            ranges[name] = spanning([gene.range, ranges.get(name, gene.range)])
    return ranges
