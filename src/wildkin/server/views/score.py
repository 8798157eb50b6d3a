"""The score for creating and keeping species. It is read off the world, so it rewinds with it."""

import numpy as np

from wildkin.engine.codes import NONE
from wildkin.server.protocol.replies import Score
from wildkin.simulation import Simulation

FOR_CREATING = 100
FOR_KEEPING_CREATED = 10  # a minute
FOR_KEEPING_FIRST = 1  # a minute
RULE = (
    f"{FOR_CREATING} points for each new species that splits off and does not blend back, "
    f"{FOR_KEEPING_CREATED} for each minute that it lives, "
    f"and {FOR_KEEPING_FIRST} a minute for each of the first species."
)


def score(world: Simulation) -> Score:
    lineages = world.engine.state.lineages
    living, split = lineages["population"] > 0, lineages["parent"] != NONE
    ticks = np.where(living, world.tick, lineages["extinct"]) - lineages["appeared"]
    minutes = ticks * world.scenario.time.tick / 60
    created = (split & (lineages["merged_into"] == NONE)).sum()
    keeping = (minutes * np.where(split, FOR_KEEPING_CREATED, FOR_KEEPING_FIRST)).sum()
    points = int(FOR_CREATING * created + keeping)
    return Score(points=points, created=created, living=living.sum(), rule=RULE)
