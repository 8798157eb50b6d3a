"""What a survey of an evolving world finds: its species, and what they live on."""

from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from wildkin.engine.codes import NONE, Flow, Guild
from wildkin.records.food_web import KILLER_SHARE
from wildkin.world import World, simulation_of

SURVEY_MINUTES = 5  # about three generations
LEAST_MEMBERS = 20
MEAT_SHARE = 0.25


class Survey(NamedTuple):
    """Shares are of the time since the last survey. Species are those with LEAST_MEMBERS."""

    time: float
    generation: float
    population: int
    species: int
    crosses: float | None  # the share of births whose parents are of two species
    killers: int  # species
    scavengers: int  # species that live mostly on carrion, and are not killers
    top_killers: int  # those that get KILLER_SHARE from kills of other killers
    armour: float | None  # the mean gene of those whose guild is grazer
    speed: float | None  # their mean top speed when grown, in tiles a second


def surveys(world: World, generation: float) -> Iterator[Survey]:
    """Run a world until its mean generation is this, or it is dead, and survey it as it goes."""
    while world.population and mean_generation(world) < generation:
        births, crosses = _births(world)
        world.run(SURVEY_MINUTES)
        births, crosses = (
            now - was for now, was in zip(_births(world), (births, crosses), strict=True)
        )
        web = diets(world).join(
            world.species().filter(pl.col("population") >= LEAST_MEMBERS),
            left_on="species",
            right_on="id",
        )
        killers = _living_on(web, pl.col("source") == "kill", KILLER_SHARE)
        on_killers = (
            (pl.col("source") == "kill")
            & pl.col("prey").is_in(killers)
            & (pl.col("prey") != pl.col("species"))
        )
        grazers = world.creatures().filter(guild="grazer")
        yield Survey(
            time=world.time,
            generation=mean_generation(world),
            population=world.population,
            species=int((world.species()["population"] >= LEAST_MEMBERS).sum()),
            crosses=crosses / births if births else None,
            killers=len(killers),
            scavengers=len(set(_living_on(web, pl.col("source") == "carrion", 0.5)) - set(killers)),
            top_killers=len(_living_on(web, on_killers, KILLER_SHARE)),
            armour=grazers.select(pl.mean("gene_armour")).item(),
            speed=_grazers_speed(world),
        )


def mean_generation(world: World) -> float:
    generations = simulation_of(world).engine.state.ancestry["generation"][: world.population]
    return float(generations.mean(dtype=float)) if world.population else 0.0


def diets(world: World) -> pl.DataFrame:
    """The food web since the last survey, with each row's `share` of its species' energy."""
    energy = pl.col("energy")
    return world.food_web(SURVEY_MINUTES).with_columns(share=energy / energy.sum().over("species"))


def meat_eaters(world: World) -> list[int]:
    """The species of any size that get MEAT_SHARE of their energy from meat."""
    return _living_on(diets(world), pl.col("source") != "plant", MEAT_SHARE)


def extreme_bodies(world: World) -> dict[str, float | None]:
    """Of the species' means: the most developed part, and the largest size over the smallest."""
    parts = [f"gene_{name}" for name in world.scenario.parts]
    species = world.creatures().group_by("species").agg(pl.len(), pl.mean(*parts))
    bulk = pl.max("gene_bulk") - pl.min("gene_bulk")
    extremes = species.filter(pl.col("len") >= LEAST_MEMBERS).select(
        most_developed=pl.max_horizontal(parts).max(),
        size_span=world.scenario.parts["bulk"].effects["size"] ** bulk,
    )
    return extremes.row(0, named=True)


def _grazers_speed(world: World) -> float | None:
    creatures = simulation_of(world).engine.state.creatures[: world.population]
    speeds = creatures["best_speed"][creatures["guild"] == Guild.GRAZER]
    return float(speeds.mean(dtype=float)) if len(speeds) else None


def _living_on(web: pl.DataFrame, rows: pl.Expr, share: float) -> list[int]:
    totals = web.filter(rows).group_by("species").agg(pl.sum("share"))
    return sorted(totals.filter(pl.col("share") >= share)["species"])


def _births(world: World) -> tuple[float, float]:
    """All births so far, and those whose parents were of two species."""
    flows = simulation_of(world).engine.flows
    births = flows[flows["flow"] == Flow.BIRTH]
    return float(births["amount"].sum()), float(births["amount"][births["other"] != NONE].sum())
