"""The scored options of a tick's thinkers, as a user's system sees them."""

import numpy as np

from wildkin.engine.codes import Term
from wildkin.engine.engine import Engine
from wildkin.runtime.tables import Array


class Options:
    """This tick's options, an entry each. Only `score` may be changed.

    Each column is handed out as a view, so that a system can't change its shape or its flags.
    """

    __slots__ = ("_columns", "_engine", "_slots")

    def __init__(self, engine: Engine) -> None:
        self._engine, scratch = engine, engine.scratch
        counts = scratch.option_counts[: scratch.counts[0].thinkers]
        thinkers, places = np.nonzero(np.arange(scratch.most_options) < counts[:, None])
        self._slots = scratch.first_slots[thinkers] + places
        options = scratch.options[self._slots]
        columns = {
            "creature": scratch.thinkers[thinkers],
            "action": np.array(engine.names.actions)[options["action"]],
            "target": options["target_id"],
            "distance": options["distance"] * engine.scenario.map.scale,
            "score": options["score"],
        }
        self._columns = {name: np.array(values) for name, values in columns.items()}
        for name, values in self._columns.items():
            values.flags.writeable = name == "score"

    @property
    def creature(self) -> Array:
        """Positions in the view's columns."""
        return self._columns["creature"].view()

    @property
    def action(self) -> Array:
        return self._columns["action"].view()

    @property
    def target(self) -> Array:
        """An id, or -1."""
        return self._columns["target"].view()

    @property
    def distance(self) -> Array:
        return self._columns["distance"].view()

    @property
    def score(self) -> Array:
        return self._columns["score"].view()

    @score.setter
    def score(self, values: Array | float) -> None:
        self._columns["score"][:] = values

    def _write_back(self) -> None:
        """Whatever the other terms don't account for in a changed score is its adjustment."""
        scores, terms = self._engine.scratch.options["score"], self._engine.scratch.terms
        changed = self._columns["score"] != scores[self._slots]
        slots = self._slots[changed]
        if len(slots):
            self._engine.allocate("outside_terms")
        scores[slots] = self._columns["score"][changed]
        terms[slots, Term.ADJUSTMENT] = 0
        rest = terms[slots].sum(axis=1)
        terms[slots, Term.ADJUSTMENT] = scores[slots] - rest
