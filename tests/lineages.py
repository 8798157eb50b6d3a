"""A world whose species have split, merged, died out and come late."""

from tests.staging import meadow, wait, wait_until
from wildkin.commands import Edit, Remove, Spawn

AWKWARD = r"""O'Brien's "best" [v2]: a_b, (c); $\oops$ <i>草</i>"""


def tangled():
    """Grazers (0) give 2, which gives 3 and dies out; then 4, which merges into 0 again.

    Hunters (1) are there from the start, and scavengers (5) come last.
    """
    species = {"interval": 1, "confirmations": 1, "least_crosses": 0}
    world = meadow({"name": AWKWARD, "species": species})
    world.apply(Spawn(kind="grazer", x=5, y=5, count=60, genes={"hue": 0}))
    world.apply(Spawn(kind="hunter", x=30, y=30))

    def change(ids, **genes):
        wait(world, 2)
        before = world.species()
        for id in ids:
            world.apply(Edit(id=id, genes=genes))
        wait_until(world, lambda: not world.species().equals(before), within=5)

    change(range(24), hue=1)
    change(range(8), speed=4, size=2, sight=16, life_span=2000)
    change(range(24, 32), speed=0, size=2, sight=1, life_span=2000)
    change(range(24, 32), speed=2, size=1, sight=8, life_span=1000)
    wait(world, 2)
    for id in range(8, 24):
        world.apply(Remove(id=id))
    wait(world, 2)
    world.apply(Spawn(kind="scavenger", x=20, y=20, count=3))
    wait(world, 2)
    assert world.species().select("parent", "merged_into", "population").rows() == [
        (None, None, 36),
        (None, None, 1),
        (0, None, 0),
        (2, None, 8),
        (0, 0, 0),
        (None, None, 3),
    ]
    return world
