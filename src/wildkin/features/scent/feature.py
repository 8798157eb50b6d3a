"""What scent adds to a world."""

import numpy as np

from wildkin.engine.feature import Feature, Tables
from wildkin.engine.limits import Findings, within
from wildkin.features.scent import air, smell
from wildkin.features.scent.explain import scent_notes
from wildkin.features.scent.tables import Model, Scratch, State


def _invariants(model: Model, state: State) -> Findings:
    first, second = state.scent[..., 0], state.scent[..., 1]
    yield "every scent has a grid", len(state.scent) == model.smells.shape[1]
    yield "a cell's stronger mark is first", first["strength"] >= second["strength"]
    sources = state.scent["source"][state.scent["strength"] > 0]
    yield "every mark has a source", within(sources, 0, state.counters[0].next_id - 1)
    apart = first["source"] != second["source"]
    yield "a cell's marks have two sources", apart[second["strength"] > 0]


def _reconfigure(before: Tables, after: Tables) -> None:
    """A new channel starts clean. A cell of a new size takes the marks at its first tile."""
    marks, old, new = after.state.scent, before.scenario, after.scenario
    y, x = (np.arange(cells) * new.air.cell // old.air.cell for cells in marks.shape[1:3])
    marks[...] = 0
    for name, cells in zip(old.scents, before.state.scent, strict=True):
        marks[list(new.scents).index(name)] = cells[np.ix_(y, x)]


SCENT = Feature(
    "scent",
    is_on=lambda scenario: bool(scenario.scents),
    state=State,
    model=Model,
    scratch=Scratch,
    systems=(air.copy_marks, air.spread, air.leave_marks, smell.follow_noses),
    explain=scent_notes,
    invariants=_invariants,
    reconfigure=_reconfigure,
)
