"""What wounds and frights add to a world."""

import numpy as np

from wildkin.engine import params
from wildkin.engine.codes import NO_ACTOR, Source
from wildkin.engine.columns import Column, computed
from wildkin.engine.engine import Engine
from wildkin.engine.feature import Feature, OptionWords, Tables
from wildkin.engine.limits import Findings, on_map
from wildkin.engine.params import Model
from wildkin.engine.retiming import retime_wait, ticks_of, values_of
from wildkin.engine.state import KeptOption
from wildkin.features.wounds import fright
from wildkin.features.wounds.health import dreaded_actor, health_of
from wildkin.features.wounds.tables import State
from wildkin.runtime.backend import inlined
from wildkin.runtime.words import counted
from wildkin.sim.actions.plan import drop_plan

_SCARES: dict[int, str] = {Source.NOISE: "it heard a noise", Source.STRUCK: "it was struck"}
_LEAST_TOLD = 0.005  # a smaller share would be told as 0%


@inlined
def _has_wounds(state: State) -> bool:
    return bool(state.wounds.shape[1])


def _explain(engine: Engine, row: int) -> list[str]:
    state, sentences = State.of(engine), []
    if (lost := 1 - health_of(engine.model, state, row)) >= _LEAST_TOLD:
        lameness = state.creatures[row].lameness
        slower = f", and with it {lameness:.0%} of its speed" * bool(lameness >= _LEAST_TOLD)
        sentences.append(f"It is wounded: it has lost {lost:.0%} of its health{slower}.")
    if name := engine.actor_name(dreaded_actor(state, row), engine.counters.tick):
        sentences.append(f"It is frightened of {name}, which hurt it.")
    return sentences


def _scare_words(engine: Engine, row: int, option: KeptOption) -> OptionWords | None:
    if option.source not in _SCARES:
        return None
    return OptionWords(f"{_SCARES[option.source]} {counted(option.distance, 'tile')} away", "")


def _invariants(model: params.Model, state: State) -> Findings:
    wounds = state.wounds
    yield "the living have some health", (wounds["wound"] >= 0) & (wounds["wound"] < 1)
    yield "every scare is on the map", on_map(state, wounds["scare_x"], wounds["scare_y"])
    scares = wounds["scare"][wounds["scared_until"] > 0]
    yield "a scare is a noise or a blow", np.isin(scares, list(_SCARES))
    yield "only the wounded are lame", wounds.size or not state.creatures["lameness"].any()


def _reconfigure(before: Tables, after: Tables) -> None:
    """A wound heals on from where it has got to, at the new rate."""
    if not before.state.wounds.size:
        return
    wounds = after.state.wounds[:, 0]
    for ends, setting in (
        ("frightened_until", ("mind", "fright")),
        ("scared_until", ("mind", "fright")),
        ("angry_until", ("fighting", "temper")),
    ):
        retime_wait(after, wounds[ends], ticks_of(before, *setting), ticks_of(after, *setting))
    meek, creatures = ~values_of(after, "fighting", "enabled"), after.state.creatures
    wounds["angry_until"][meek] = 0
    fights = after.model.actions["retaliates"]
    for row in np.flatnonzero(meek & (creatures["actor"] != NO_ACTOR)).tolist():
        if fights[creatures[row].kind, creatures[row].action]:
            drop_plan(creatures[row])
    old, new = (values_of(world, "body", "healing") for world in (before, after))
    for row in np.flatnonzero((old != new) & (wounds["wound"] > 0)).tolist():
        left = np.float32(health_of(before.model, before.state, row))
        wounds[row].wound, wounds[row].wounded = 1 - left, after.state.counters[0].tick


@inlined
def _shown_health(model: Model, state: State, row: int) -> float:
    """A wound is kept in single precision, so further digits mean nothing."""
    return float(np.float32(health_of(model, state, row)))


_HEALTH = Column("health", "number", "From 0 to 1. Blows lower it.", computed(_shown_health, "f4"))
WOUNDS = Feature(
    "wounds",
    is_in_use=_has_wounds,
    state=State,
    systems=(fright.react,),
    columns=(_HEALTH,),
    explain=_explain,
    explain_option=_scare_words,
    invariants=_invariants,
    reconfigure=_reconfigure,
)
