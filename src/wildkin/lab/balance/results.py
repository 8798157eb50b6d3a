"""A balance's tables, and the report that a designer reads."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import polars as pl

from wildkin.lab.balance.trial import TOO_FEW_BIRTHS, Outcome, Row
from wildkin.lab.words import duration
from wildkin.runtime.words import counted, plural, spaced

_WIDTH = 100
_LABEL = 14  # letters
_SEEDS_NAMED = 8
_KEY: dict[str, Any] = {"seed": pl.Int64, "kind": pl.String}
_RUNS = _KEY | {
    "lasted": pl.Boolean,
    "lost": pl.Float64,
    "cause": pl.String,
    "killer": pl.String,
    "decline": pl.Float64,
    **dict.fromkeys(("last_births", "last_deaths", "founders", "immigrants", "births"), pl.Int64),
    **dict.fromkeys(("deaths", "population", "least", "low", "usual", "high"), pl.Int64),
    "greatest": pl.Int64,
    "generations": pl.Float64,
    "world_greatest": pl.Int64,
}
_DIETS = _KEY | {"source": pl.String, "food": pl.String, "prey": pl.String, "energy": pl.Float64}
_CAUSES = _KEY | {
    "cause": pl.String,
    "killer": pl.String,
    "deaths": pl.Int64,
    "last_deaths": pl.Int64,
}
_COUNTS = ("lost", "restocked", "least", "usual", "greatest")
_SOURCES = {"kills": "kill", "carrion": "carrion", "plants": "plant"}


class Balance:
    """How each kind fared in each seed. Print it for the report."""

    def __init__(self, name: str, seconds: float, outcomes: Mapping[int, Outcome | str]) -> None:
        self._name, self._seconds = name, seconds
        ordered = sorted(outcomes.items())
        done = [it for _, it in ordered if isinstance(it, Outcome)]
        self.failures = {seed: it for seed, it in ordered if isinstance(it, str)}
        self.diets = pl.DataFrame([row for it in done for row in it.diets], _DIETS)
        self.causes = pl.DataFrame([row for it in done for row in it.causes], _CAUSES)
        runs = pl.DataFrame([row for it in done for row in it.runs], _RUNS)
        shares = _shares_of_sources(self.diets, "seed", "kind")
        self.runs = runs.join(shares, ["seed", "kind"], "left", maintain_order="left")

    def summary(self) -> pl.DataFrame:
        """A row for each kind, over all seeds."""
        kinds = self.runs.group_by("kind", maintain_order=True).agg(
            seeds=pl.len(),
            lasted=pl.sum("lasted"),
            lost=pl.count("lost"),
            restocked=(pl.col("immigrants") > 0).sum(),
            immigrants=pl.mean("immigrants"),
            least=pl.min("least"),
            usual=pl.median("usual"),
            greatest=pl.max("greatest"),
            generations=pl.median("generations"),
        )
        shares = _shares_of_sources(self.diets, "kind")
        return kinds.join(shares, "kind", "left", maintain_order="left")

    def __repr__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        seeds = self.runs.group_by("seed").agg(
            # A kind that never appears, such as one that only a host spawns, was not lost.
            (pl.col("lasted") | (pl.col("greatest") == 0)).all() & pl.col("lasted").any(),
            pl.first("world_greatest"),
        )
        total = counted(len(seeds), "seed")
        yield f"{self._name}: {total} of {duration(self._seconds)}"
        yield ""
        yield from _aligned([_headline(row) for row in self.summary().to_dicts()])
        for (kind,), runs in self.runs.group_by("kind", maintain_order=True):
            yield ""
            yield str(kind)
            for label, text in self._facts(str(kind), runs):
                line = f"  {label}".ljust(_LABEL) + text
                yield textwrap.fill(line, _WIDTH, subsequent_indent=" " * _LABEL)
        yield ""
        yield f"Every kind lasted by itself in {seeds['lasted'].sum():,} of {total}."
        peak = seeds.sort("world_greatest", "seed", descending=[True, False]).row(0, named=True)
        yield f"The greatest population was {peak['world_greatest']:,}, in seed {peak['seed']}."
        for seed, error in self.failures.items():
            yield f"Seed {seed} failed, and is left out: {error}"

    def _facts(self, kind: str, runs: pl.DataFrame) -> Iterator[tuple[str, str]]:
        if not runs["greatest"].sum():
            yield "Absent", "It has no founders, and none came."
            return
        diet, causes = self.diets.filter(kind=kind), self.causes.filter(kind=kind)
        losses = runs.drop_nulls("lost").partition_by("cause", "killer")
        for lost in sorted(losses, key=len, reverse=True):
            theirs = causes.filter(pl.col("seed").is_in(lost["seed"].to_list()))
            yield "Lost", _loss_in_words(lost, theirs)
        if len(restocked := runs.filter(pl.col("immigrants") > 0)):
            numbers = _span([f"{it:,}" for it in restocked["immigrants"].sort()])
            yield "Immigrants", f"{numbers} in {_seeds(restocked)}"
        yield "Lived on", _diet_in_words(diet) or "nothing"
        yield "Died of", _deaths_in_words(causes, "deaths") or "none died"


def _shares_of_sources(diets: pl.DataFrame, *by: str) -> pl.DataFrame:
    energy = pl.col("energy")
    shares = {
        name: (energy.filter(source=source).sum() / energy.sum()).round(6)
        for name, source in _SOURCES.items()
    }
    return diets.group_by(by).agg(**shares)


def _headline(row: Row) -> dict[str, str]:
    return {
        "kind": row["kind"],
        "lasted": f"{row['lasted']:,} of {row['seeds']:,}",
        **{name: f"{row[name]:,.0f}" for name in _COUNTS},
        "generations": "" if row["generations"] is None else f"{row['generations']:,.1f}",
        **{name: _percent(row[name]) for name in _SOURCES},
    }


def _aligned(rows: list[dict[str, str]]) -> Iterator[str]:
    if all(row["restocked"] == "0" for row in rows):
        rows = [{name: it for name, it in row.items() if name != "restocked"} for row in rows]
    lines = [list(rows[0]), *(list(row.values()) for row in rows)]
    first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    for kind, *cells in lines:
        yield "  ".join([kind.ljust(first), *map(str.rjust, cells, widths)])


def _loss_in_words(lost: pl.DataFrame, causes: pl.DataFrame) -> str:
    cause, killer = lost.select("cause", "killer").row(0)
    why = _cause_in_words(cause, killer)
    if not lost["births"].sum():
        why = "never bred" if cause == TOO_FEW_BIRTHS else f"{why}, and never bred"
    elif cause == TOO_FEW_BIRTHS and not lost["last_births"].sum():
        why = "stopped breeding"
    when = _span([duration(it) for it in lost["lost"].sort()])
    births, deaths = (round(lost[it].sum()) for it in ("last_births", "last_deaths"))
    return (
        f"{why}: in {_seeds(lost)}, after {when}. As it declined, it had "
        f"{counted(births, 'birth')} and {counted(deaths, 'death')}{' in all' * (len(lost) > 1)}: "
        f"{_deaths_in_words(causes, 'last_deaths')}."
    )


def _cause_in_words(cause: str, killer: str | None) -> str:
    return f"killed by {plural(killer)}" if killer else spaced(cause)


def _deaths_in_words(causes: pl.DataFrame, column: str) -> str:
    rows = causes.select("cause", "killer", column).rows()
    return _shares([(_cause_in_words(cause, killer), count) for cause, killer, count in rows])


def _diet_in_words(diet: pl.DataFrame) -> str:
    def name(source: str, food: str | None, prey: str | None) -> str:
        if source == "kill":
            return f"{spaced(prey)} kills" if prey else "kills"
        return "actors" if not food else "carrion" if food == "carcass" else spaced(food)

    rows = diet.select("source", "food", "prey", "energy").rows()
    return _shares([(name(*meal), energy) for *meal, energy in rows])


def _shares(amounts: list[tuple[str, Any]]) -> str:
    """Such as "grass 97%, berry 3%", with the largest first."""
    sums = Counter[str]()
    for name, amount in amounts:
        sums[name] += amount
    shares = ((name, amount / sums.total()) for name, amount in sums.most_common() if amount)
    return ", ".join(f"{name} {_percent(share)}" for name, share in shares)


def _percent(share: float | None) -> str:
    return "-" if not share else "<1%" if share < 0.01 else f"{share:.0%}"


def _span(rising: Sequence[str]) -> str:
    return rising[0] if rising[0] == rising[-1] else f"{rising[0]} to {rising[-1]}"


def _seeds(runs: pl.DataFrame) -> str:
    named = ", ".join(map(str, runs["seed"][:_SEEDS_NAMED]))
    if len(runs) == 1:
        return f"seed {named}"
    return f"{len(runs):,} seeds ({named}{', ...' * (len(runs) > _SEEDS_NAMED)})"
