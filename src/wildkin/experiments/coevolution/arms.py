"""The three experiments, each a function of a seed and of the one thing that its arms vary."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from wildkin.experiments.runs import Arm, Run, sample_every
from wildkin.lab.measures.genomes import Genes, diversity, fst, places, similarity
from wildkin.runtime.tables import Array
from wildkin.scenario.loader import load_scenario
from wildkin.world import World

SCARCE_MINUTES, ABUNDANT_MINUTES, MATING_MINUTES = 30, 12, 20
WEEDING_MINUTES = 10  # about five generations
BOOM_MINUTES = 4
MORE_FOOD, LESS_FOOD = 6, 1 / 4
MATING_MAP = {"map.width": 128, "map.height": 128}
LOOK_SECONDS = 10  # about as long as a walk out of a patch
# A gene with no effect, no price and no weight in mate choice: only drift moves it.
MARKER = {"genes.marker": {"range": [0, 1], "weight": 0}}

SCARCE, FED = "scarce food", "6 times the food"
ABUNDANT, LEAN = "abundant food", "1/4 of the food"
PAPER, NO_PENALTY, NO_NEARNESS, RANDOM = (
    "paper's rule",
    "no penalty",
    "no nearness",
    "random mating",
)
# The settings of `breeding` that each mate rule makes 0.
MATE_RULES = {
    PAPER: (),
    NO_PENALTY: ("penalty",),
    NO_NEARNESS: ("nearness_weight",),
    RANDOM: ("penalty", "nearness_weight", "similarity_weight", "compatibility"),
}
# Every adult within earshot is a candidate, and not only the few in sight that are willing.
WIDE_CHOICE = {"breeding.sires": True, "breeding.range": 10}
WIDE_PAPER, WIDE_RANDOM = "paper's rule, among all adults", "random mating, among all adults"
PATCH = 16  # tiles along a side: about two sight ranges
HERD = 5  # the fewest grazers in a patch that make one


def scarcity(seed: int, food: float, minutes: float = SCARCE_MINUTES) -> Run:
    world = World("scarce", seed, overrides=MARKER | _food_times("scarce", food))
    genes, founders = world.scenario.biologies["grazer"].genes, world.creatures()
    costly = np.quantile(price(founders, genes), 0.75)
    marked = np.quantile(founders["gene_marker"], 0.75)
    series = pl.DataFrame(
        {
            "time": world.time,
            "population": len(living),
            "unfit": pl.Series(price(living, genes) > costly).mean(),
            "marked": (living["gene_marker"] > marked).mean(),
        }
        for living in map(World.creatures, sample_every(world, 60 * minutes, LOOK_SECONDS))
    )
    weeded = _at(series, WEEDING_MINUTES)
    heads = _mean(series, "population")
    measures = {
        "survived": world.population > 0,
        "population": _mean(_second_half(series), "population"),
        "birth_rate": world.history()["births"][-1] / heads / minutes,
        "unfit": weeded["unfit"],
        "marked": weeded["marked"],
    }
    return Run(measures, series)


def abundance(seed: int, food: float, minutes: float = ABUNDANT_MINUTES) -> Run:
    world = World("abundant", seed, overrides=_food_times("abundant", food))
    world.run(minutes)
    share = (pl.col("scavengers") / pl.col("population")).fill_nan(None)
    series = world.history().select("time", "population", scavenger_share=share)
    boom = _at(series, BOOM_MINUTES)
    measures = {
        "growth": boom["population"] / series["population"][0],
        "first_scavenger_share": series["scavenger_share"][0],
        "boom_scavenger_share": boom["scavenger_share"],
        "scavenger_share": series["scavenger_share"][-1],
    }
    return Run(measures, series)


def mating(seed: int, rule: str, minutes: float = MATING_MINUTES, is_wide: bool = False) -> Run:
    zeroed = {f"breeding.{key}": 0 for key in MATE_RULES[rule]}
    choice = WIDE_CHOICE if is_wide else {}
    world = World("coevolution-paper", seed, overrides=MATING_MAP | zeroed | choice)
    genes, trees = world.scenario.biologies["grazer"].genes, world.spawners()
    founders = before = world.creatures().filter(kind="grazer")
    apples = world.food().filter(food="apple")
    rows, visits = [], []
    for living in map(World.creatures, sample_every(world, 60 * minutes, LOOK_SECONDS)):
        grazers = living.filter(kind="grazer")
        if world.tick:
            visits.append(departures(before, grazers, apples, trees))
        before, apples = grazers, world.food().filter(food="apple")
        flocks = grazers.select(patch())["patch"].to_numpy()
        rows.append(
            {
                "time": world.time,
                "grazers": len(grazers),
                "diversity": diversity(grazers, genes),
                "separation": fst(grazers, flocks, genes),
            }
        )
    series, births = pl.DataFrame(rows), world.births().filter(kind="grazer")
    measures = {
        **_second_half(series).drop("time").mean().row(0, named=True),
        "mate_similarity": mate_similarity(births, founders, genes),
        "candidates": births.select(pl.median("candidates")).item(),
        **leaving(pl.concat(visits)),
    }
    return Run(measures, series)


ARMS: dict[str, Arm] = {
    **{rule: partial(mating, rule=rule) for rule in MATE_RULES},
    WIDE_PAPER: partial(mating, rule=PAPER, is_wide=True),
    WIDE_RANDOM: partial(mating, rule=RANDOM, is_wide=True),
    ABUNDANT: partial(abundance, food=1),
    FED: partial(scarcity, food=MORE_FOOD),
    SCARCE: partial(scarcity, food=1),
    LEAN: partial(abundance, food=LESS_FOOD),
}


def _food_times(scenario: str, factor: float) -> dict[str, float]:
    """Only the rate of drops changes, so a seed keeps its map, trees and founders."""
    spawners = load_scenario(scenario).spawners
    return {f"spawners.{name}.interval": row.interval / factor for name, row in spawners.items()}


def _at(series: pl.DataFrame, minutes: float) -> Mapping[str, Any]:
    return series.filter(pl.col("time") <= minutes * 60).row(-1, named=True)


def _second_half(series: pl.DataFrame) -> pl.DataFrame:
    return series.tail(-(len(series) // 2))


def _mean(series: pl.DataFrame, column: str) -> float:
    return float(series[column].to_numpy().mean())


def price(creatures: pl.DataFrame, genes: Genes) -> Array:
    """The energy a second that the scenario charges for each creature's genes."""
    powers = np.array([gene.upkeep_power for gene in genes.values()])
    prices: Array = places(creatures, genes) ** powers @ [gene.upkeep for gene in genes.values()]
    return prices


def mate_similarity(births: pl.DataFrame, founders: pl.DataFrame, genes: Genes) -> float | None:
    """The mean similarity of two parents. `births` must be whole."""
    if births.is_empty():
        return None
    columns = ["id", *(f"gene_{name}" for name in genes)]
    everyone = pl.concat([founders[columns], births[columns]], how="vertical_relaxed").sort("id")
    values = places(everyone, genes)
    a, b = (values[everyone["id"].search_sorted(births[p])] for p in ("parent_a", "parent_b"))
    return float(similarity(a, b, genes).mean())


def patch() -> pl.Expr:
    """A number for the patch in which a row's x and y lie."""
    column, row = ((pl.col(axis) // PATCH).cast(pl.Int64) for axis in "xy")
    return (row * 2**16 + column).alias("patch")


def departures(
    before: pl.DataFrame, after: pl.DataFrame, apples: pl.DataFrame, trees: pl.DataFrame
) -> pl.DataFrame:
    """For each herd in a patch with trees: was it `depleted`, and what share of survivors `left`?

    A patch is depleted if it holds fewer apples than trees.
    """
    moves = before.select("id", patch()).join(after.select("id", end=patch()), on="id")
    left = (pl.col("end") != pl.col("patch")).mean()
    return (
        moves.group_by("patch")
        .agg(grazers=pl.len(), left=left)
        .filter(pl.col("grazers") >= HERD)
        .join(trees.group_by(patch()).len("trees"), on="patch")
        .join(apples.group_by(patch()).len("apples"), on="patch", how="left")
        .select("patch", "left", depleted=pl.col("apples").fill_null(0) < pl.col("trees"))
    )


def leaving(visits: pl.DataFrame) -> dict[str, float | None]:
    """Each patch is its own control, as one by a lake or an edge is left at its own rate."""
    left, depleted = pl.col("left"), pl.col("depleted")
    by_patch = visits.group_by("patch").agg(
        left_depleted=left.filter(depleted).mean(), left_stocked=left.filter(~depleted).mean()
    )
    return by_patch.drop_nulls().sort("patch").drop("patch").mean().row(0, named=True)
