"""Fills the model's tables of where each kind can go, and how fast."""

import math

import numpy as np

from wildkin.engine.codes import Footing
from wildkin.engine.params import Model
from wildkin.engine.relations import ToTrait
from wildkin.scenario.gaits import all_gaits, gaits_of, speeds_of
from wildkin.scenario.schema import Scenario
from wildkin.sim.land.settings import BLOCKED


def fill_gaits(model: Model, scenario: Scenario, trait: ToTrait) -> None:
    gaits, terrains = all_gaits(scenario), list(scenario.terrain)
    bits = {name: 1 << code for code, name in enumerate(scenario.fences, 1)}
    for code, gait in enumerate(gaits):
        stopped_by, on_foot = sum(map(bits.__getitem__, gait.stopped_by)), gait.on_foot or gait
        has_edges = bool(stopped_by) or gait.steepest < 1
        model.gaits[code] = gait.steepest, stopped_by, gaits.index(on_foot), has_edges
        if gait.on_foot:
            model.footing[code, np.array(terrains) != BLOCKED] = Footing.CROSSES
        model.footing[code, np.isin(terrains, gait.ground)] = Footing.STANDS
    model.knacks["jump"] = math.inf
    for kind, (name, rules) in enumerate(scenario.biologies.items()):
        model.speeds[kind] = [*map(trait, speeds_of(scenario, rules.moving))]
        for place, (jump, slope, gait) in enumerate(gaits_of(scenario, name)):
            model.knacks[kind, place] = jump, slope, gaits.index(gait)
