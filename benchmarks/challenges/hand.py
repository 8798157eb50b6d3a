"""What a caretaker does with the hand, as moves for a script. It sees what the game shows."""

import polars as pl

from benchmarks.challenges.play import Moves
from wildkin import World
from wildkin.commands import Drop, PickUp, PlaceFood
from wildkin.engine.codes import MatingBlocker
from wildkin.engine.state import Creature, in_use
from wildkin.features.hand.carrying import readiness
from wildkin.world import simulation_of

_MAX_APPLES = 6  # in one feed
_CHEWING = 2.4  # seconds: what is left of a meal once the command's own second has passed
_WELL_FED = 0.8  # a little over what mating needs, as stores fall meanwhile


def find(world: World, id: int) -> Creature | None:
    """It may have died since the last move. A whole frame for each look would be slow."""
    creatures = in_use(simulation_of(world).engine.state).creatures
    return next(iter(creatures[creatures["id"] == id]), None)


def feed(world: World, id: int, level: float) -> Moves:
    """Hand over apples until its stores are this full."""
    for _ in range(_MAX_APPLES):
        orphib = find(world, id)
        if orphib is None or orphib.energy >= level * orphib.capacity:
            return
        yield PlaceFood(food="apple", x=float(orphib.x), y=float(orphib.y), to=id)
        yield _CHEWING


def carry(world: World, id: int, x: float, y: float) -> Moves:
    if find(world, id):
        yield PickUp(id=id)
    if find(world, id):
        yield Drop(id=id, x=x, y=y)


def match_best(world: World, stock: pl.DataFrame) -> Moves:
    """Feed and pair the first two of `stock` that have not bred lately, or else wait a moment."""
    free = stock.filter(pl.col("action") != "mate")["id"]
    rested = [id for id in free if _is_rested(world, id)]
    if len(rested) < 2:
        yield _CHEWING
        return
    suitor, partner = rested[:2]
    for id in (suitor, partner):
        yield from feed(world, id, _WELL_FED)
    if find(world, suitor):
        yield PickUp(id=suitor)
    if held := find(world, suitor):
        beside = find(world, partner) or held
        yield Drop(id=suitor, x=float(beside.x), y=float(beside.y))


def _is_rested(world: World, id: int) -> bool:
    if not find(world, id):
        return False
    why = readiness(simulation_of(world).engine, simulation_of(world).engine.row_of(id))
    return why in (MatingBlocker.NOTHING, MatingBlocker.TOO_HUNGRY)
