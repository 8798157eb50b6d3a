"""What flying, swimming and a kind's own speeds add to a world."""

from wildkin.engine.columns import Column, computed
from wildkin.engine.feature import Feature, Tables
from wildkin.engine.limits import Findings
from wildkin.engine.params import Model
from wildkin.features.moving import flight
from wildkin.features.moving.explain import explain
from wildkin.features.moving.tables import State
from wildkin.runtime.backend import inlined
from wildkin.scenario.schema import Scenario
from wildkin.sim.land.gaits import depth_at

_SUNK = 0.5  # the share of the water's depth at which a swimmer keeps


def _is_on(scenario: Scenario) -> bool:
    return any(
        it.flight.enabled or it.moving.way == "swim" or it.moving.speeds or it.moving.steepest != 1
        for it in scenario.biologies.values()
    )


@inlined
def _altitude_of(model: Model, state: State, row: int) -> float:
    me = state.creatures[row]
    if state.wings.shape[1] and state.wings[row, 0].altitude > 0:
        return float(state.wings[row, 0].altitude)
    if model.kinds[me.kind].swims and not me.held:
        return 0 - _SUNK * depth_at(model, state, me.x, me.y)
    return 0.0


def _invariants(model: Model, state: State) -> Findings:
    is_up = state.wings["altitude"].sum(axis=1) > 0
    yield "just those with an altitude are aloft", state.creatures["aloft"] == is_up


def _reconfigure(before: Tables, after: Tables) -> None:
    """One that can no longer fly is down at once."""
    after.state.wings["altitude"][~after.state.creatures["aloft"]] = 0


_ALTITUDE = Column(
    "altitude",
    "number",
    "Above the ground, in your units; below 0 under water.",
    computed(_altitude_of),
    units="length",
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
