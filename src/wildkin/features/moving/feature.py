"""What flying, swimming and a kind's own speeds add to a world."""

import numpy as np

from wildkin.engine.columns import Column
from wildkin.engine.engine import Engine
from wildkin.engine.feature import Feature, Tables
from wildkin.engine.limits import Findings
from wildkin.engine.params import Model
from wildkin.features.moving import flight
from wildkin.features.moving.explain import explain
from wildkin.features.moving.tables import State
from wildkin.runtime.tables import Array
from wildkin.scenario.schema import Scenario

_SUNK = 0.5  # the share of the water's depth at which a swimmer keeps


def _is_on(scenario: Scenario) -> bool:
    return any(
        it.flight.enabled or it.moving.way == "swim" or it.moving.speeds or it.moving.steepest != 1
        for it in scenario.biologies.values()
    )


def _altitude(engine: Engine, rows: Array) -> Array:
    model, state = engine.model, State.of(engine)
    creatures = state.creatures
    under = state.terrain[creatures["y"][rows].astype(int), creatures["x"][rows].astype(int)]
    is_sunk = model.kinds["swims"][creatures["kind"][rows]] & ~creatures["held"][rows]
    above = state.wings["altitude"][rows].sum(axis=1)
    below = _SUNK * model.terrains["depth"][under] * is_sunk
    return np.asarray(np.where(above > 0, above, 0 - below) * engine.scenario.map.scale)


def _invariants(model: Model, state: State) -> Findings:
    is_up = state.wings["altitude"].sum(axis=1) > 0
    yield "just those with an altitude are aloft", state.creatures["aloft"] == is_up


def _reconfigure(before: Tables, after: Tables) -> None:
    """One that can no longer fly is down at once."""
    after.state.wings["altitude"][~after.state.creatures["aloft"]] = 0


_ALTITUDE = Column(
    "altitude", "number", "Above the ground, in your units; below 0 under water.", _altitude
)
MOVING = Feature(
    "moving",
    is_on=_is_on,
    state=State,
    systems=(flight.fly,),
    columns=(_ALTITUDE,),
    explain=explain,
    invariants=_invariants,
    reconfigure=_reconfigure,
)
