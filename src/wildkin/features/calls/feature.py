"""What calls add to a world."""

import numpy as np

from wildkin.engine import params
from wildkin.engine.feature import Feature, Tables
from wildkin.engine.limits import Findings, on_map
from wildkin.engine.retiming import retime_wait, ticks_of, values_of
from wildkin.features.calls import calling
from wildkin.features.calls.explain import CALL, call_notes, heard_words
from wildkin.features.calls.tables import State
from wildkin.runtime.tables import Array


def _invariants(model: params.Model, state: State) -> Findings:
    yield "what is called of is on the map", on_map(state, state.voices["x"], state.voices["y"])


def _heeding_ticks(world: Tables, warned: Array) -> Array:
    """[creature, call]."""
    alarm, lure = (ticks_of(world, "calls", it)[:, None] for it in ("alarm_lasts", "lure_lasts"))
    return np.where(warned, alarm, lure)


def _reconfigure(before: Tables, after: Tables) -> None:
    voices = after.state.voices
    voices[~values_of(after, "calls", "enabled")] = 0
    old, new = (_heeding_ticks(it, voices["warned"]) for it in (before, after))
    retime_wait(after, voices["heeded_until"], old, new)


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
