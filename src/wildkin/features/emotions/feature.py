"""What emotions add to a world."""

import numpy as np

from wildkin.engine.feature import Feature, Tables
from wildkin.engine.retiming import values_of
from wildkin.features.emotions import appraisal, emotions
from wildkin.features.emotions.explain import TERM_WORDS, emotion_notes
from wildkin.features.emotions.tables import EMOTIONS, Emotion, State
from wildkin.runtime.tables import Array


def _half_lives(world: Tables) -> Array:
    """[creature, emotion]"""
    usual, surprise = (
        values_of(world, "emotions", name)[:, None] for name in ("half_life", "surprise_half_life")
    )
    return np.where(np.arange(EMOTIONS) == Emotion.SURPRISE, surprise, usual)


def _reconfigure(before: Tables, after: Tables) -> None:
    """An emotion fades on from where it has got to, at the new rate."""
    feelings, tick = after.state.feelings, after.state.counters[0].tick
    feelings[~values_of(after, "emotions", "enabled")] = 0
    since = (tick - feelings["when"]) * after.model.dt * (feelings["belief"] > 0)
    feelings["halvings"] += since / _half_lives(before) - since / _half_lives(after)


FEELING = Feature(
    "emotions",
    is_on=lambda it: any(rules.emotions.enabled for rules in it.biologies.values()),
    state=State,
    model=emotions.Swaying,
    systems=(appraisal.appraise, emotions.sway, appraisal.suffer_attacks),
    columns=emotions.COLUMNS,
    explain=emotion_notes,
    terms=TERM_WORDS,
    reconfigure=_reconfigure,
)
