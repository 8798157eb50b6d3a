"""report.html: one run, in figures."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl
from matplotlib.figure import Figure

from wildkin import plot
from wildkin.lab.measures.living import fst
from wildkin.lab.measures.why.species import LEAST_GROUP, why_species
from wildkin.lab.reports import portraits
from wildkin.lab.reports.page import write_page
from wildkin.lab.runs.record import RunRecord, versions
from wildkin.lab.runs.summary import Summary
from wildkin.plot.alleles import MAX_PANELS, alleles_figure
from wildkin.plot.columns import (
    commonest_kinds,
    kinds_figure,
    logs_figure,
    phases_figure,
    usual_axes,
)
from wildkin.plot.trends import gene_figure, key_figure, populations_figure, shares_figure, thinned
from wildkin.records.gene_ranges import gene_ranges
from wildkin.records.species_history import with_kinds
from wildkin.runtime.words import spaced
from wildkin.scenario.schema import Scenario
from wildkin.scenario.template import template
from wildkin.world import World, simulation_of

MAX_POINTS = 1000
MAX_CHANGES = 8
MAX_SPECIES = 20
MAX_DIVISIONS = 3
_SOURCES = ("grown", "imported")  # the ledger's other entries say where that energy went
MAX_KINDS_NAMED = 2


class Change(NamedTuple):
    """A guild's mean, in the first and last rows of history in which it had enough members."""

    gene: str
    guild: str
    first: float
    last: float
    share: float  # last less first, as a share of the gene's range


class GenePanel(NamedTuple):
    name: str
    about: str
    range: tuple[float, float]
    figure: Figure


def write_report(
    path: Path,
    world: World,
    summary: Summary,
    whole_history: pl.LazyFrame,
    deaths: pl.LazyFrame,
    census: pl.LazyFrame,
    record: RunRecord,
) -> None:
    scenario, guilds, ledger = world.scenario, list(summary.guilds), world.ledger()
    history = thinned(whole_history, MAX_POINTS)
    has_eaten = any(any(by_diet.values()) for by_diet in summary.intake.values())
    means = without_small_guilds(history, guilds)
    moved, species = changes(means, guilds, gene_ranges(scenario)), world.species()
    has_split = species["parent"].count() > 0
    everyone = (it.select("kind", "guild").unique() for it in (deaths, world.creatures().lazy()))
    names = guild_names(guilds, pl.concat(everyone).collect(engine="streaming"))
    extinctions = world.extinctions()
    divided = divisions(world)[:MAX_DIVISIONS]
    counted = census.filter(pl.col("time").is_in(history["time"].implode())).collect()
    by_kind = with_kinds(history, counted, species, scenario.kinds)
    axes = usual_axes([by_kind]) if len(history) > 1 else None
    logs = [it.columns for it in simulation_of(world).loggers.functions.values()]
    write_page(
        path,
        "run.html",
        scenario=scenario,
        summary=summary,
        record=record,
        history_begins=history["time"][0],
        map=plot.map(world),
        populations=populations_figure(history, names) if guilds else None,
        by_species=plot.populations(world) if len(species) > len(guilds) else None,
        by_kind=kinds_figure(by_kind) if len(commonest_kinds([by_kind])) > 1 else None,
        phase=phases_figure({"": [by_kind]}, *axes) if axes else None,
        logs=logs_figure(history, logs) if logs else None,
        names=names,
        deaths=shares_figure(_deaths(world, summary), names) if summary.deaths else None,
        meals=shares_figure(summary.intake, names) if has_eaten else None,
        key=key_figure(names) if guilds and scenario.names("genes") else None,
        genes=_gene_panels(scenario, means, guilds, moved),
        alleles=alleles_figure(world),
        most_panels=MAX_PANELS,
        least_group=LEAST_GROUP,
        changes=[change for change in moved[:MAX_CHANGES] if change.share],
        divisions=divided,
        divided_genes={row["gene"]: plot.gene(world, row["gene"]) for row in divided},
        species=[row | {"why": why_species(world, row["id"])} for row in species_rows(species)],
        looks=_looks(world),
        script=portraits.script(),
        species_in_all=len(species),
        muller=plot.muller(world) if has_split else None,
        tree=plot.species_tree(world) if len(species) else None,
        web=plot.food_web(world) if has_eaten else None,
        extinctions=extinctions.reverse().head(MAX_SPECIES).to_dicts(),
        extinctions_in_all=len(extinctions),
        sources={name: ledger[name] for name in _SOURCES},
        sinks={name: energy for name, energy in ledger.items() if name not in _SOURCES},
        settings=template(scenario),
        versions=versions(),
    )


def _looks(world: World) -> dict[int, dict[str, Any]]:
    """The look of each living species' mean genome."""
    creatures, looks = world.creatures(), {}
    for (species, kind), members in creatures.group_by("species", "kind"):
        genes = world.scenario.biologies[kind].genes
        mean = {name: float(members[f"gene_{name}"].to_numpy().mean()) for name in genes}
        looks[species] = portraits.look_of(world, kind, mean)
    return looks


def _deaths(world: World, summary: Summary) -> dict[str, dict[str, int]]:
    deaths = {guild: dict.fromkeys(summary.deaths, 0) for guild in summary.guilds}
    for guild, cause, number in world.death_toll().select("guild", "cause", "deaths").rows():
        deaths[guild][cause] = number
    return deaths


def _gene_panels(
    scenario: Scenario, history: pl.DataFrame, guilds: list[str], moved: list[Change]
) -> Iterator[GenePanel]:
    """A panel for each gene: in the order of `moved`, and then those that no creature has had."""
    ranges, kinds = gene_ranges(scenario), scenario.biologies.values()
    for name in dict.fromkeys([*(change.gene for change in moved), *ranges]):
        about = next(rules.genes[name].about for rules in kinds if name in rules.genes)
        figure = gene_figure(history, guilds, name, ranges[name])
        yield GenePanel(name, about, ranges[name], figure)


def species_rows(species: pl.DataFrame) -> list[dict[str, Any]]:
    """The living, the most numerous first, and then the latest to die out. Parents are named."""
    names = dict(species.select("id", "name").rows())
    shown = species.sort("population", "extinct", descending=True, maintain_order=True)
    rows = shown.head(MAX_SPECIES).to_dicts()
    return [row | {"parent": names.get(row["parent"], "")} for row in rows]


def guild_names(guilds: Iterable[str], members: pl.DataFrame) -> dict[str, str]:
    """Each guild's name for a reader: that of its kinds, if they are few and in no other guild.

    `members` has the `kind` and the `guild` of all that have lived.
    """
    pairs = members.select("kind", "guild").unique().with_columns(alone=pl.col("kind").is_unique())
    names = {}
    for guild in guilds:
        own = pairs.filter(guild=guild).sort("kind")
        kinds = own["kind"].to_list()
        by_kind = own["alone"].all() and 0 < len(kinds) <= MAX_KINDS_NAMED and kinds != [guild]
        names[guild] = spaced(" and ".join(kinds)) if by_kind else f"{guild}s"
    return names


def divisions(world: World) -> list[dict[str, Any]]:
    """The genes in which the living species of one guild differ, with the largest F_ST first."""
    # A stray mutant in another guild would count there as a whole species.
    is_many = pl.len().over("guild", "species") >= LEAST_GROUP
    species = world.creatures().filter(is_many)["species"].unique()
    if len(species) < 2:
        return []
    between = {str(id): is_many & (pl.col("species") == id) for id in species.sort()}
    genes = fst(world, between, by="guild", each_gene=True).filter(pl.col("fst") > 0)
    return genes.sort("fst", descending=True, maintain_order=True).to_dicts()


def without_small_guilds(history: pl.DataFrame, guilds: Iterable[str]) -> pl.DataFrame:
    """History with no figures for a guild's genes while it had only a few members."""
    return history.with_columns(
        pl.when(pl.col(f"{guild}s") >= LEAST_GROUP)
        .then(pl.col(f"^{guild}_(sd_)?gene_.*$"))
        .name.keep()
        for guild in guilds
    )


def changes(
    history: pl.DataFrame, guilds: Iterable[str], ranges: dict[str, tuple[float, float]]
) -> list[Change]:
    """How far each guild's genes have moved, with the largest change first."""
    found = []
    for guild in guilds:
        for gene, (low, high) in ranges.items():
            if len(means := history[f"{guild}_gene_{gene}"].drop_nulls()):
                share = (means[-1] - means[0]) / (high - low) if high > low else 0
                found.append(Change(gene, guild, means[0], means[-1], share))
    return sorted(found, key=lambda change: -abs(change.share))
