"""Shuffling is a feature so that `bequeath` is compiled only for the worlds that use it."""

from wildkin.engine.feature import Feature
from wildkin.sim.heredity.shuffling import bequeath

SHUFFLING = Feature("shuffling", is_on=lambda it: it.is_shuffled, systems=(bequeath,))
