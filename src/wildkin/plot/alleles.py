"""The frequencies of alleles over time."""

from collections.abc import Sequence

import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from wildkin.plot.style import LOOKS, WIDTH, add_key, add_note, canvas, styled
from wildkin.plot.trends import draw_line, thinned, time_axis
from wildkin.runtime.errors import WildkinError, suggest
from wildkin.runtime.words import spaced
from wildkin.simulation.read_only import ReadOnlyWorld

MAX_TIMES = 300
MAX_LINES = 50  # of a series
MAX_PANELS = 12


def allele_frequencies(
    world: ReadOnlyWorld,
    locus: str | None = None,
    *,
    kind: str | None = None,
    ax: Axes | None = None,
) -> Figure | None:
    """Each allele of a locus over time. For a series, the last allele of each of its loci.

    By default, the first locus or series, in the commonest kind that has it.
    """
    scenario = world.scenario
    if not scenario.sites:
        raise WildkinError("This world has no loci. For a plain gene, use plot.gene.")
    if kind is not None and kind not in scenario.kinds:
        raise WildkinError(f"This world has no kind {kind!r}. {suggest(str(kind), scenario.kinds)}")
    owner = "This world" if kind is None else f"The kind {kind}"
    kinds = list(scenario.kinds) if kind is None else [kind]
    sites = [
        it for it in scenario.sites if any(it.row in scenario.biologies[k].loci for k in kinds)
    ]
    rows = {name: it.row for it in sites for name in (it.row, it.name)}
    if (name := next(iter(rows), "") if locus is None else locus) not in rows:
        hint = suggest(str(name), rows) if rows else "It has no loci."
        raise WildkinError(f"{owner} has no locus {name!r}. {hint}")
    times, table = _sampled(world)
    bearers = [it for it in kinds if rows[name] in scenario.biologies[it].loci]
    with canvas(ax, (WIDTH, 3.6)) as (figure, axes):
        _draw(axes, world, times, table, name, _commonest_first(table, bearers)[0])
    return figure


@styled()
def alleles_figure(world: ReadOnlyWorld) -> Figure | None:
    """A panel for each locus or series of each kind that has lived, the commonest kind first."""
    if not world.scenario.sites:
        return None
    (times, table), rules = _sampled(world), world.scenario.biologies
    kinds = _commonest_first(table, table["kind"].unique(maintain_order=True).to_list())
    panels = [(locus, kind) for kind in kinds for locus in rules[kind].loci][:MAX_PANELS]
    figure = Figure((WIDTH, 0.3 + 2.2 * len(panels)), layout="constrained")
    for place, (locus, kind) in enumerate(panels):
        _draw(figure.add_subplot(len(panels), 1, place + 1), world, times, table, locus, kind)
    return figure if panels else None


def _sampled(world: ReadOnlyWorld) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Some times of history, and the frequencies at those."""
    times = thinned(world.history().lazy().select("time"), MAX_TIMES)
    return times, world.allele_frequencies().join(times, on="time", how="semi")


def _commonest_first(table: pl.DataFrame, kinds: Sequence[str]) -> list[str]:
    counts = table.unique(["time", "kind"]).group_by("kind").agg(pl.sum("population"))
    totals = dict(counts.rows())
    return sorted(kinds, key=lambda kind: (-totals.get(kind, 0), kind))


def _draw(
    axes: Axes, world: ReadOnlyWorld, times: pl.DataFrame, table: pl.DataFrame, name: str, kind: str
) -> None:
    sites = [it for it in world.scenario.sites if name in (it.row, it.name)]
    alleles, table = sites[0].alleles, table.filter(kind=kind)
    time = times["time"] / time_axis(axes, times["time"][0], times["time"][-1])

    def frequencies(locus: str, allele: str) -> pl.Series:
        """Null while none of the kind lived, which leaves a gap in the line."""
        rows = table.filter(locus=locus, allele=allele)
        return times.join(rows, on="time", how="left", maintain_order="left")["frequency"]

    if len(sites) == 1:
        lines = {allele: frequencies(sites[0].name, allele) for allele in alleles}
        commonest = sorted(alleles, key=lambda it: -lines[it].sum())[: len(LOOKS)]
        for allele, look in zip(sorted(commonest, key=alleles.index), LOOKS, strict=False):
            draw_line(axes, time, lines[allele], look)
            axes.lines[-1].set(label=allele, clip_on=False)
        add_key(axes, axes.lines[-len(commonest) :], handlelength=3)
    else:
        shown = sites[:: -(-len(sites) // MAX_LINES)]
        for site in shown:
            draw_line(axes, time, frequencies(site.name, alleles[-1]), LOOKS[0])
            axes.lines[-1].set(linewidth=0.8, alpha=0.5, clip_on=False)
        share = "each" if shown == sites else len(shown)
        axes.lines[-1].set_label(f"{alleles[-1]}, at {share}\nof {len(sites):,} loci")
        add_key(axes, axes.lines[-1:], handlelength=3)
    if table.is_empty():
        add_note(axes, "None of this kind is on record.")
    axes.set(title=f"{name} ({spaced(kind)})", ylabel="frequency", ylim=(0, 1))
    axes.grid(axis="y")
