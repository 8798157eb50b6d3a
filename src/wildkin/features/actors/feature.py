"""What a host's actors and its control of creatures add to a world."""

from wildkin.engine import params
from wildkin.engine.codes import NO_ACTOR, NONE, Role
from wildkin.engine.columns import Column, stored
from wildkin.engine.feature import Feature
from wildkin.engine.limits import Findings, on_map, within
from wildkin.engine.state import BY_SIGHT, MAX_ACTOR_ROWS
from wildkin.features.actors import perception
from wildkin.features.actors.tables import Model, Scratch, State
from wildkin.runtime.backend import inlined
from wildkin.scenario.fields import FAR


@inlined
def _has_actors(state: State) -> bool:
    return bool(state.counters[0].actors)


def _invariants(model: params.Model, state: State) -> Findings:
    actors, creatures = state.actors, state.creatures
    names, radii = actors["name"].tolist(), actors["radius"]
    yield "the actors are within their limit", len(actors) <= MAX_ACTOR_ROWS
    yield "each actor has a name of its own", len(set(names)) == len(names) and all(names)
    yield "names are text", [name.decode(errors="ignore").encode() == name for name in names]
    yield "every radius is in range", within(radii, 0, FAR) | (radii == BY_SIGHT)
    heeding = creatures[creatures["actor"] != NO_ACTOR]
    yield "no plan is for an actor that has gone", actors["present"][heeding["actor"] - 1]
    yield "an actor is heeded only in a plan", (heeding["action"] != NONE) & ~heeding["seeking"]
    roles = model.actions["role"][heeding["kind"], heeding["action"]]
    yield "a plan for an actor suits one", roles != Role.IGNORED
    yield "the controlled have no plan", creatures["action"][creatures["controlled"]] == NONE
    steered = creatures[creatures["pace"] > 0]
    yield "only the controlled are steered", steered["controlled"] & ~steered["held"]
    yield "none is steered off the map", on_map(state, steered["goal_x"], steered["goal_y"])


ACTORS = Feature(
    "actors",
    is_in_use=_has_actors,
    state=State,
    model=Model,
    scratch=Scratch,
    systems=(perception.list_cast, perception.perceive),
    columns=(Column("controlled", "flag", "Whether the host steers it.", stored("controlled")),),
    invariants=_invariants,
)
