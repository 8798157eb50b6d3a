"""What a reproduction declares, and what comes of running it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import Any, NamedTuple

from matplotlib.figure import Figure

from wildkin.experiments import FIRST_UNTUNED_SEED, NAMES
from wildkin.experiments.claims import Claim, Show, Verdict, number, spread
from wildkin.experiments.runs import Arm, Runs
from wildkin.lab.runs.record import versions
from wildkin.plot.arms import bands_figure, dots_figure
from wildkin.runtime.errors import WildkinError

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


def bands(
    runs: Runs, title: str, arms: Iterable[str], panels: Mapping[str, str], about: str = ""
) -> Chart:
    """A chart of the arms over time. `panels` has a title for each column of the series."""
    return Chart(title, f"{about} {BANDS}".lstrip(), bands_figure(runs.series, list(arms), panels))


def dots(
    runs: Runs, title: str, arms: Iterable[str], panels: Mapping[str, str], about: str = ""
) -> Chart:
    """A chart of each run's result. `panels` has a title for each measure."""
    return Chart(title, f"{about} {DOTS}".lstrip(), dots_figure(runs.measures, list(arms), panels))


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


@dataclass(frozen=True, kw_only=True)
class Reproduction:
    title: str
    source: str = "Our own claims"  # or the paper, by author and title
    replicates: int = 20  # by default
    arms: Mapping[str, Arm]  # by the names that readers see
    claims: Callable[[Runs], Iterable[Claim]]
    charts: Callable[[Runs], Iterable[Chart]]
    tables: Callable[[Runs], Iterable[Table]] = lambda _: ()
    fitted: Sequence[str]  # a sentence for each fit: which values, to what, and on which seeds
    parts: Mapping[str, "Reproduction"] = field(default_factory=dict)  # each can be run alone


def combined(title: str, source: str, parts: Mapping[str, Reproduction]) -> Reproduction:
    """One reproduction of several, which run on the same seeds and share the tables of runs."""
    each = list(parts.values())
    arms = {name: arm for part in each for name, arm in part.arms.items()}
    assert len(arms) == sum(len(part.arms) for part in each), "Two parts name an arm alike."
    return Reproduction(
        title=title,
        source=source,
        arms=arms,
        claims=lambda runs: (claim for part in each for claim in part.claims(runs)),
        charts=lambda runs: (chart for part in each for chart in part.charts(runs)),
        tables=lambda runs: (table for part in each for table in part.tables(runs)),
        fitted=[sentence for part in each for sentence in part.fitted],
        parts=parts,
    )


@dataclass(frozen=True)
class Findings:
    name: str
    reproduction: Reproduction
    seeds: range
    runs: Runs

    @cached_property
    def claims(self) -> list[Claim]:
        return list(self.reproduction.claims(self.runs))

    @cached_property
    def tables(self) -> list[Table]:
        return list(self.reproduction.tables(self.runs))

    @property
    def verdicts(self) -> dict[str, int]:
        counts = Counter(claim.ruling.verdict for claim in self.claims)
        return {verdict.value: counts[verdict] for verdict in Verdict}

    @property
    def caution(self) -> str | None:
        if self.seeds.start >= FIRST_UNTUNED_SEED:
            return None
        return f"Seeds below {FIRST_UNTUNED_SEED} are for tuning, so this is no independent test."

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "title": self.reproduction.title,
            "source": self.reproduction.source,
            "seed": self.seeds.start,
            "replicates": len(self.seeds),
            "caution": self.caution,
            "verdicts": self.verdicts,
            "claims": [claim.row() for claim in self.claims],
            "tables": [table._asdict() for table in self.tables],
            "fitted": list(self.reproduction.fitted),
            "versions": versions(),
        }


def find(name: str, only: Sequence[str] = ()) -> Reproduction:
    """A reproduction by name, or only some of its parts."""
    if name not in NAMES:
        raise WildkinError(f"{name!r} is not a reproduction. Choose from: {', '.join(NAMES)}.")
    reproduction: Reproduction = import_module(f"{__package__}.{name}").REPRODUCTION
    if not only:
        return reproduction
    parts = reproduction.parts
    for part in only:
        if part not in parts:
            mend = (
                f"Choose from: {', '.join(parts)}." if parts else "It has none: leave out --only."
            )
            raise WildkinError(f"--only: {part!r} is not a part of {name}. {mend}")
    chosen = {key: part for key, part in parts.items() if key in only}
    return combined(reproduction.title, reproduction.source, chosen)
