"""The lines of charts."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from wildkin.engine.codes import Guild, labels
from wildkin.engine.dataframes import seconds
from wildkin.engine.names import causes, code_of
from wildkin.engine.samples import MEASURES
from wildkin.game.chronicle import only_kind
from wildkin.game.game import Game
from wildkin.game.story import Story
from wildkin.records.genotypes import history_columns
from wildkin.records.sample_log import spaced_out
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.tables import Array
from wildkin.runtime.words import plural, spaced
from wildkin.server.protocol.replies import Chart, Line, Mark
from wildkin.server.protocol.requests import GetChart
from wildkin.simulation import Simulation
from wildkin.tick import FEATURES

MAX_POINTS = 400
MAX_DEATH_POINTS = 60
MAX_SPECIES_LINES = MAX_ALLELE_LINES = 12
_FEATURE_CHARTS = {it.name: it.history.chart for it in FEATURES if it.history}
UNITS = {
    "population": "creatures",
    "species": "creatures",
    "kinds": "creatures",
    "deaths": "deaths a minute",
    "alleles": "frequency",
    **{name: chart.unit for name, chart in _FEATURE_CHARTS.items()},
}


class _Series(NamedTuple):
    name: str
    key: int
    values: Array
    spread: Array | None = None


def chart(game: Game, request: GetChart) -> Chart:
    world = game.world
    ticks = _sampled(world, request.chart)
    if request.chart == "deaths":
        ticks = spaced_out(ticks, MAX_DEATH_POINTS)
    else:
        ticks = np.union1d(spaced_out(ticks, MAX_POINTS), ticks[-1:])
    draw = partial(_species, game.story) if request.chart == "species" else _CHARTS[request.chart]
    lines = [_line(series, False) for series in draw(world, ticks, request)]
    if game.twin and game.is_forked and game.story.forked is not None:
        parted = np.append(ticks[1:], world.tick + 1) > game.story.forked
        for series in draw(game.twin, ticks, request):
            lines.append(
                _line(series._replace(values=np.where(parted, series.values, np.nan)), True)
            )
    dt = world.scenario.time.tick
    return Chart(
        unit=UNITS.get(request.chart) or str(request.gene),
        time=seconds(world.engine, ticks).tolist(),
        lines=lines,
        changes=[
            Mark(about=it.in_words(game.name_of), time=round(tick * dt, 9), major=it.is_major)
            for tick, it in game.story.changes.as_of(game.timeline.now)
        ],
    )


def _sampled(world: Simulation, chart: str) -> Array:
    """The ticks that a chart has values for. The census may be thinner than history."""
    logs = world.journal.logs
    samples, _, tolls, *_ = logs["history"].columns
    ticks: Array = samples["tick"]
    if chart == "deaths":  # release 1 has no toll from before the deaths that it kept
        counted = tolls.sum(axis=(1, 2), dtype=tolls.dtype)
        ticks = ticks[counted == samples["deaths"].astype(tolls.dtype)]
    elif chart in ("species", "kinds"):
        census = logs["census"].columns[0]["tick"]
        firsts, lasts = (np.searchsorted(census, ticks, at) for at in ("left", "right"))
        ticks = ticks[lasts - firsts == samples["species"]]
    return ticks


def _line(series: _Series, twin: bool) -> Line:
    known = ~np.isnan(series.values)

    def listed(values: Array) -> list[float | None]:
        return list(np.where(known, values.astype(float).round(4).astype(object), np.array(None)))

    spread = None if series.spread is None else listed(series.spread)
    return Line(
        name=series.name, key=series.key, twin=twin, values=listed(series.values), spread=spread
    )


def _at(log_ticks: Array, values: Array, ticks: Array) -> Array:
    """The logged values at these ticks. A twin's own ticks may lie on either side of one."""
    if not len(log_ticks):
        return np.full(len(ticks), np.nan)
    return np.asarray(np.interp(ticks, log_ticks, values, np.nan, np.nan))


def _guilds(world: Simulation) -> dict[int, str]:
    """Return the name of each guild that has had members, by its code."""
    counts, kind = world.journal.logs["history"].columns[0]["counts"], only_kind(world)
    present = np.flatnonzero(counts.any(axis=0)).tolist()
    return {guild: plural(kind or labels(Guild)[guild]) for guild in present}


def _population(world: Simulation, ticks: Array, _: GetChart) -> Iterator[_Series]:
    samples = world.journal.logs["history"].columns[0]
    for guild, name in _guilds(world).items():
        yield _Series(name, guild, _at(samples["tick"], samples["counts"][:, guild], ticks))


def _kinds(world: Simulation, ticks: Array, _: GetChart) -> Iterator[_Series]:
    """Only those that have had members."""
    census, engine = world.journal.logs["census"].columns[0], world.engine
    sampled = _sampled(world, "kinds")
    census = census[np.isin(census["tick"], sampled)]
    kinds = engine.lineages["kind"][census["species"]]
    for kind in np.unique(kinds).tolist():
        rows = census[kinds == kind]
        counts = np.bincount(
            np.searchsorted(sampled, rows["tick"]), rows["population"], len(sampled)
        )
        yield _Series(plural(engine.names.kinds[kind]), kind, _at(sampled, counts, ticks))


def _species(story: Story, world: Simulation, ticks: Array, request: GetChart) -> Iterator[_Series]:
    """The living first, and then those that were most numerous."""
    census, engine = world.journal.logs["census"].columns[0], world.engine
    lineages, sampled = engine.lineages, _sampled(world, "species")
    census = census[np.isin(census["tick"], sampled)]
    shown = census[np.isin(census["tick"], ticks)]  # these are evenly spaced, and the rest are not
    totals = np.bincount(shown["species"], shown["population"], len(lineages))
    chosen = sorted(np.lexsort((-totals, -lineages["population"]))[:MAX_SPECIES_LINES])
    if request.species is not None:
        chosen = [request.species] if request.species < len(lineages) else []
    for species, name in story.names_of_species(world, chosen).items():
        rows, counts = census[census["species"] == species], np.full(len(sampled), np.nan)
        counts[np.searchsorted(sampled, rows["tick"])] = rows["population"]
        kinds = engine.names.kinds
        kind = f" ({spaced(kinds[lineages['kind'][species]])})" if len(kinds) > 1 else ""
        yield _Series(name + kind, species, _at(sampled, counts, ticks))


def _deaths(world: Simulation, ticks: Array, request: GetChart) -> Iterator[_Series]:
    """Each point is the rate since the point before."""
    engine, (samples, _, tolls, *_) = world.engine, world.journal.logs["history"].columns
    known = np.isin(samples["tick"], _sampled(world, "deaths"))
    if request.guild is not None:
        tolls = tolls[:, [code_of(request.guild, labels(Guild), "a guild")]]
    tolls = tolls[known]
    deaths = np.diff(tolls, axis=0, prepend=tolls[:1]).sum(axis=1).cumsum(axis=0)
    minutes = seconds(engine, np.diff(ticks)) / 60
    codes: dict[str, list[int]] = {}
    for code, cause in causes(engine.names).items():
        codes.setdefault(cause, []).append(code)
    for cause, same in codes.items():
        if (so_far := deaths[:, same].sum(axis=1)).any():
            rates = np.diff(_at(samples["tick"][known], so_far, ticks)) / minutes
            yield _Series(cause, same[0], np.append(np.nan, rates))


def _gene(world: Simulation, ticks: Array, request: GetChart) -> Iterator[_Series]:
    if request.gene is None:
        raise WildkinError("gene is missing. The gene chart needs the name of one.")
    column = len(MEASURES) + code_of(request.gene, world.engine.names.genes, "a gene")
    samples, moments, *_ = world.journal.logs["history"].columns
    for guild, name in _guilds(world).items():
        mean, spread = (_at(samples["tick"], moments[:, m, guild, column], ticks) for m in (0, 1))
        if not np.isnan(mean).all():
            yield _Series(name, guild, mean, spread)


def _alleles(world: Simulation, ticks: Array, _: GetChart) -> Iterator[_Series]:
    """A locus's first allele has what the others leave, and so needs no line."""
    samples, *_others, counts = world.journal.logs["history"].columns
    columns = history_columns(world.engine, counts)
    lines = [
        (f"{spaced(site.name)}: {spaced(allele)}", f"frequency_{site.name}_{allele}")
        for site in world.scenario.sites
        for allele in site.alleles[1:]
        if site.name == site.row
    ]
    shown = [*lines[:MAX_ALLELE_LINES], ("heterozygosity", "heterozygosity")]
    for key, (name, column) in enumerate(shown):
        if column in columns:
            yield _Series(name, key, _at(samples["tick"], columns[column], ticks))


def _of_feature(world: Simulation, ticks: Array, request: GetChart) -> Iterator[_Series]:
    samples = world.journal.logs["history"].columns[0]
    for key, (name, column) in enumerate(_FEATURE_CHARTS[request.chart].lines.items()):
        if not np.isnan(samples[column]).all():
            yield _Series(name, key, _at(samples["tick"], samples[column], ticks))


_CHARTS = {
    "population": _population,
    "kinds": _kinds,
    "deaths": _deaths,
    "gene": _gene,
    "alleles": _alleles,
    **dict.fromkeys(_FEATURE_CHARTS, _of_feature),
}
