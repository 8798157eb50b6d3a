"""What calls add to a world."""

import numpy as np

from wildkin.engine import params
from wildkin.engine.codes import GUILDS, Diet
from wildkin.engine.feature import Feature, Tables
from wildkin.engine.limits import Findings, on_map
from wildkin.engine.retiming import retime_wait, ticks_of, values_of
from wildkin.features.calls import calling
from wildkin.features.calls.explain import CALL, call_notes, heard_words
from wildkin.features.calls.tables import CALLS, Call, State
from wildkin.runtime.tables import Array


def _invariants(model: params.Model, state: State) -> Findings:
    yield "what is called of is on the map", on_map(state, state.voices["x"], state.voices["y"])


def _heeding_ticks(world: Tables) -> Array:
    """[creature, call]. A hunter keeps a lure where others keep an alarm."""
    creatures = world.state.creatures
    sorts = world.model.sorts.reshape(-1, GUILDS)[creatures["kind"], creatures["guild"]]
    can_hunt = sorts["hunts"] & (creatures["diets"] >> Diet.PREY & 1 > 0)
    is_prey = sorts["is_wary"] & ~can_hunt
    warned = is_prey[:, None] & (np.arange(CALLS) == Call.ALARM)
    alarm, lure = (ticks_of(world, "calls", it)[:, None] for it in ("alarm_lasts", "lure_lasts"))
    return np.where(warned, alarm, lure)


def _reconfigure(before: Tables, after: Tables) -> None:
    voices = after.state.voices
    voices[~values_of(after, "calls", "enabled")] = 0
    retime_wait(after, voices["heeded_until"], _heeding_ticks(before), _heeding_ticks(after))


CALLING = Feature(
    "calls",
    is_on=lambda it: any(rules.calls.enabled for rules in it.biologies.values()),
    state=State,
    systems=(calling.answer, calling.call),
    columns=(CALL,),
    explain=call_notes,
    explain_option=heard_words,
    invariants=_invariants,
    reconfigure=_reconfigure,
)
