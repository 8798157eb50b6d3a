"""The tables and charts of a reproduction's report."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from matplotlib.figure import Figure

from wildkin.experiments.claims import number, spread
from wildkin.experiments.rules import Show
from wildkin.experiments.runs import Runs

# How to read a bands_figure, a dots_figure, and a table of spreads.
BANDS = "A line is the median across seeds, and its band spans the quartiles."
DOTS = "A dot is one run, and a bar is the median."
SPREADS = "Medians across seeds, with the quartiles in brackets."


class Table(NamedTuple):
    title: str
    about: str
    rows: Sequence[Mapping[str, str]]  # each by heading


class Chart(NamedTuple):
    title: str
    about: str
    figure: Figure


def spreads(
    runs: Runs,
    arms: Iterable[str],
    headings: Mapping[str, str],
    show: Show = number,
    corner: str = "Arm",
) -> list[dict[str, str]]:
    """A table's rows: one for each arm, with a column for each measure in `headings`."""
    return [
        {corner: arm} | {text: spread(runs.of(arm, name), show) for name, text in headings.items()}
        for arm in arms
    ]
