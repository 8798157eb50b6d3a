"""What bait and a host's kills add to a world."""

from wildkin.engine.codes import NO_ACTOR, NONE
from wildkin.engine.engine import Engine
from wildkin.engine.feature import Feature
from wildkin.engine.limits import Findings
from wildkin.engine.params import Model
from wildkin.engine.state import State
from wildkin.features.meat import luring
from wildkin.runtime.backend import inlined
from wildkin.sim.actions.plan import follows_creature


@inlined
def _has_lures(state: State) -> bool:
    return bool(state.counters[0].has_lures)


def _explain(engine: Engine, row: int) -> list[str]:
    me = engine.state.creatures[row]
    if me.target == NONE or follows_creature(engine.model, me):
        return []
    thing = engine.state.things[me.target]
    if killer := engine.actor_name(thing.killer_actor, engine.counters.tick):
        kind = engine.names.kinds[engine.state.lineages[thing.species].kind]
        return [f"It has smelt {kind} {thing.creature}, which {killer} killed."]
    return ["It has smelt meat that was put down as bait."] if thing.bait else []


def _invariants(model: Model, state: State) -> Findings:
    things = state.things
    yield "bait has no fresh part", things["fresh"][things["bait"]] == 0
    yield "an actor's kill is a carcass", things["species"][things["killer_actor"] != NO_ACTOR] >= 0


MEAT = Feature(
    "meat",
    is_in_use=_has_lures,
    systems=(luring.recount, luring.lure),
    explain=_explain,
    invariants=_invariants,
)
