"""A world with one meal of each source."""

from tests.staging import meadow, place, spawn, wait
from wildkin import commands as c

GRAZER, HUNTER, SCAVENGER = range(3)  # their species


def chain():
    """A grazer eats an apple, a hunter kills and eats the grazer, and a scavenger has the rest."""
    world = meadow({"actions.flee.range": 0})
    grazer = spawn(world, "grazer", 5, 5, {"speed": 0}, hunger=0.3)
    place(world, "apple", 5, 5)
    wait(world, 6)
    hunter = spawn(world, "hunter", 6, 5, hunger=0.1)
    wait(world, 24)
    world.apply(c.Edit(id=hunter, genes={"speed": 0}, needs={"hunger": 1}))
    spawn(world, "scavenger", 5, 5, {"speed": 4, "life_span": 2000}, hunger=0.1)
    wait(world, 12)
    return world, grazer, hunter
