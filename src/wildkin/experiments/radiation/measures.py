"""What a look at an evolving world finds: its species, and what they live on."""

from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from wildkin.engine.codes import NONE, Flow
from wildkin.world import World, simulation_of

LOOK_MINUTES = 5  # about three generations
LEAST_MEMBERS = 20
KILLER_SHARE = 0.3  # of its energy, from its own kills
MEAT_SHARE = 0.25


class Look(NamedTuple):
    """Shares are of the time since the last look. Species are those with LEAST_MEMBERS."""

    time: float
    generation: float
    population: int
    species: int
    crosses: float | None  # the share of births whose parents are of two species
    killers: int  # species
    scavengers: int  # species that live mostly on carrion, and are not killers
    top_killers: int  # those that get KILLER_SHARE from kills of other killers
    armour: float | None  # with the next, the mean gene of those whose guild is grazer
    legs: float | None


def looks(world: World, generation: float) -> Iterator[Look]:
    """Run a world until its mean generation is this, or it is dead, and look at it as it goes."""
    while world.population and mean_generation(world) < generation:
        births, crosses = _births(world)
        world.run(LOOK_MINUTES)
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
        yield Look(
            time=world.time,
            generation=mean_generation(world),
            population=world.population,
            species=int((world.species()["population"] >= LEAST_MEMBERS).sum()),
            crosses=crosses / births if births else None,
            killers=len(killers),
            scavengers=len(set(_living_on(web, pl.col("source") == "carrion", 0.5)) - set(killers)),
            top_killers=len(_living_on(web, on_killers, KILLER_SHARE)),
            armour=grazers.select(pl.mean("gene_armour")).item(),
            legs=grazers.select(pl.mean("gene_legs")).item(),
        )


def mean_generation(world: World) -> float:
    generations = simulation_of(world).engine.state.ancestry["generation"][: world.population]
    return float(generations.mean(dtype=float)) if world.population else 0.0


def diets(world: World) -> pl.DataFrame:
    """The food web since the last look, with each row's `share` of its species' energy."""
    energy = pl.col("energy")
    return world.food_web(LOOK_MINUTES).with_columns(share=energy / energy.sum().over("species"))


def meat_eaters(world: World) -> list[int]:
    """The species of any size that get MEAT_SHARE of their energy from meat."""
    return _living_on(diets(world), pl.col("source") != "plant", MEAT_SHARE)


def _living_on(web: pl.DataFrame, rows: pl.Expr, share: float) -> list[int]:
    totals = web.filter(rows).group_by("species").agg(pl.sum("share"))
    return sorted(totals.filter(pl.col("share") >= share)["species"])


def _births(world: World) -> tuple[float, float]:
    """All births so far, and those whose parents were of two species."""
    flows = simulation_of(world).engine.state.flows
    births = flows[flows["flow"] == Flow.BIRTH]
    return float(births["amount"].sum()), float(births["amount"][births["other"] != NONE].sum())
