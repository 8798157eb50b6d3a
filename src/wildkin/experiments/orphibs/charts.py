"""The paper's three plots, redrawn across seeds, and one of personality."""

from collections.abc import Iterator, Mapping

from matplotlib.figure import Figure
from matplotlib.ticker import MultipleLocator

from wildkin.experiments.exhibits import BANDS, Chart
from wildkin.experiments.orphibs.arms import MINUTES, PAPER, SETTLED, SHUFFLED
from wildkin.experiments.orphibs.claims import MAX_LIFE_SPAN_SPREAD, RANGES, clock
from wildkin.experiments.runs import Runs
from wildkin.plot.arms import bands_figure
from wildkin.plot.style import INK, styled

_MARKS = {**RANGES, "life_span_spread": (MAX_LIFE_SPAN_SPREAD,)}


def charts(runs: Runs) -> Iterator[Chart]:
    yield Chart(
        "Population",
        f"The paper's figure 6. Eggs are not counted. {BANDS}",
        bands_figure(runs.series, [PAPER, SHUFFLED], {"population": "Orphibs"}),
    )
    titles = {"age": "Mean age", "age_spread": "Its standard deviation"}
    yield Chart(
        "Age",
        f"The paper's figure 7, with its ranges dotted. {BANDS}",
        _against_paper(runs, titles, from_minute=SETTLED),
    )
    titles = {"life_span": "Mean life span", "life_span_spread": "Its standard deviation"}
    yield Chart(
        "Life span",
        f"The paper's figure 8, with its range and its bound dotted. {BANDS}",
        _against_paper(runs, titles, from_minute=0),
    )
    titles = {"eagerness": "Eagerness: U(0) - U(1)", "utility": "Mean utility"}
    figure = bands_figure(runs.series, [PAPER, SHUFFLED], titles)
    figure.axes[-1].set_ylim(0, 1)  # or noise would fill the panel, and the paper's 1 be out of it
    yield Chart(
        "The mating curve",
        "A score is a fall in utility, so the curve's slope drives mating and its height does not. "
        "In the control, the curves that are passed on at a birth, and lost at a death, are those "
        f"of random Orphibs, so they mutate and drift but are not selected. {BANDS}",
        figure,
    )


@styled()
def _against_paper(runs: Runs, titles: Mapping[str, str], from_minute: float) -> Figure:
    figure = bands_figure(runs.series, [PAPER], titles)
    for column, axes in zip(titles, figure.axes, strict=True):
        axes.hlines(_MARKS[column], from_minute, MINUTES, color=INK, linestyle=":")
        axes.yaxis.set_major_locator(MultipleLocator(30))
        axes.yaxis.set_major_formatter(lambda seconds, _: clock(seconds))
        axes.set_ylabel("minutes:seconds")
    return figure
