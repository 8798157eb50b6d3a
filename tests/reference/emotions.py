"""How much a creature fears a point, from its rows of `world.memories()`."""

import math


def peril(memories, x, y, berth):
    beliefs = [
        memory["sureness"] * (1 - (math.dist((x, y), (memory["x"], memory["y"])) / berth) ** 2)
        for memory in memories
        if memory["what"] == "danger"
    ]
    return max([0, *beliefs])
