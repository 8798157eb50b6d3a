"""Settled worlds of `wild`, of any size.

A later commit runs this file to compare itself with this one, so keep `typical` where it is.
"""

from dataclasses import replace
from functools import cache

import numpy as np

import wildkin
from wildkin.commands import Move
from wildkin.engine.codes import NONE
from wildkin.engine.layout import owned_by
from wildkin.sim.actions.settings import Target
from wildkin.sim.land.terrain import as_patches
from wildkin.simulation import Simulation
from wildkin.tick import FEATURES
from wildkin.world import simulation_of, world_of

CREATURES_A_TILE = 0.083  # once settled
SETTLING_MINUTES = 8
USUAL = 10_000  # larger worlds are copies of one of about this size, side by side


def typical(creatures: int, threads: int = 1) -> wildkin.World:
    """With about this many creatures."""
    copies = max(1, round((creatures / USUAL) ** 0.5))
    return tiled(_settled(creatures // copies**2), copies, threads)


def herded(creatures: int) -> wildkin.World:
    """The same, but with all of them packed four to a tile round one spot."""
    world = typical(creatures)
    ids, middle = world.creatures()["id"], world.scenario.map.width / 2
    y, x = np.nonzero(world.terrain() != "water")
    nearest = np.hypot(x - middle, y - middle).argsort()
    tiles = nearest[np.arange(len(ids)) // 4]
    within = np.random.default_rng(0).uniform(0.05, 0.95, (len(ids), 2))
    for creature, tile, (east, south) in zip(ids, tiles, within, strict=True):
        world.apply(Move(id=creature, x=x[tile] + east, y=y[tile] + south))
    return world


@cache
def _settled(creatures: int) -> wildkin.World:
    side = round((creatures / CREATURES_A_TILE) ** 0.5)
    size = {"map.width": side, "map.height": side}
    world = wildkin.World("wild", seed=1001, overrides=size)
    world.run(minutes=SETTLING_MINUTES)
    return world


def tiled(world: wildkin.World, copies: int, threads: int) -> wildkin.World:
    """`copies` by `copies` of a world. Each creature has its own id, and so its own luck."""
    saved, side = simulation_of(world).snapshot(), world.scenario.map.width
    one, count = saved.state, copies**2
    rows = {
        name: np.concatenate([getattr(one, name)] * count).view(getattr(one, name).dtype)
        for name in (
            *owned_by(FEATURES.state, "creatures"),
            *owned_by(FEATURES.state, "things"),
            "spawners",
        )
    }
    maps = {n: np.tile(getattr(one, n), (copies, copies)) for n in ("elevation", "terrain")}
    patches = np.unpackbits(one.patches, axis=1, count=side, bitorder="little")
    maps["patches"] = as_patches(np.tile(patches, (copies, copies, 1)))
    state = one._replace(counters=one.counters.copy(), lineages=one.lineages.copy(), **rows, **maps)

    def copy_of(table: np.ndarray) -> np.ndarray:
        return np.repeat(np.arange(count), len(table) // count)

    for table in (state.creatures, state.things, state.spawners):
        for axis, shift in zip("yx", np.divmod(copy_of(table), copies), strict=True):
            for column in {axis, f"last_{axis}", f"goal_{axis}", f"way_{axis}"} & {
                *table.dtype.names
            }:
                # Short of the tile's far edge, or single precision would round into the next.
                within = np.minimum(table[column], np.floor(table[column]) + 0.999)
                table[column] = within + shift * side

    counters, creatures = state.counters[0], state.creatures
    creatures["id"] += copy_of(creatures) * counters.next_id
    state.things["id"] += copy_of(state.things) * counters.next_thing_id
    targets = simulation_of(world).engine.model.actions["target"][
        creatures["kind"], creatures["action"]
    ]
    stride = np.where(targets == Target.CREATURE, counters.creatures, counters.things)
    creatures["target"] += (creatures["target"] != NONE) * stride * copy_of(creatures)
    state.lineages["population"] *= count
    counts = ("creatures", "things", "spawners", "next_id", "next_thing_id", "births", "deaths")
    for name in (*counts, "intake"):
        state.counters[name] *= count
    for name in state.counters["ledger"].dtype.names:
        state.counters["ledger"][name] *= count

    larger = {"map.width": side * copies, "map.height": side * copies}
    scenario = wildkin.load_scenario(world.scenario, larger)
    state = state._replace(scent=FEATURES.blank_state(scenario, saved.names).scent)
    tiled = world_of(
        Simulation.from_snapshot(replace(saved, scenario=scenario, state=state), threads=threads)
    )
    tiled.check()
    return tiled
