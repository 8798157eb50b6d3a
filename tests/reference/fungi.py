"""One spurt of the fungi, with lists and a dict of plots in place of tables."""

import math
from collections import defaultdict

import numpy as np

from tests.reference import generator
from wildkin.engine.codes import Stream


def spurt(world):
    """The energy of each mushroom that lives on, by id, and each new one's place and parent."""
    rules, food = world.scenario.fungi, world.scenario.foods[world.scenario.fungi.food]
    terrain, energies, taken, spores = world.terrain(), {}, set(), defaultdict(list)

    def is_soil(x, y):
        on_map = 0 <= x < terrain.shape[1] and 0 <= y < terrain.shape[0]
        return on_map and terrain[int(y), int(x)] in rules.soil

    for me in world.mushrooms().to_dicts():
        key = (world.seed, world.tick, me["id"], Stream.MUSHROOM)
        lot, death, casting, angle, flight = (generator.uniform(*key, draw) for draw in range(5))
        if death < rules.interval / food.lasts:
            continue
        taken.add((me["x"] // rules.plot, me["y"] // rules.plot))
        vigour = (1 - rules.toxin_cost * me["gene_toxin"]) * is_soil(me["x"], me["y"])
        share = np.interp(me["gene_nourishment"], (0, 1), (rules.smallest, 1))
        lack = max(0, share * food.energy - me["energy"])
        energies[me["id"]] = me["energy"] + min(lack, rules.growth * rules.interval * vigour)
        size, spared = (
            energies[me["id"]] / food.energy,
            rules.nourishment_cost * me["gene_nourishment"],
        )
        if casting < rules.spores * rules.interval * vigour * size * (1 - spared):
            distance = np.interp(me["gene_spread"], (0, 1), rules.spore_range) * math.sqrt(flight)
            x = me["x"] + distance * math.cos(math.tau * angle)
            y = me["y"] + distance * math.sin(math.tau * angle)
            if is_soil(x, y):
                spores[x // rules.plot, y // rules.plot].append((lot, x, y, me["gene_toxin"]))
    return energies, [min(spores[plot])[1:] for plot in spores.keys() - taken]
