"""Settings of scent: its channels, the air that carries them, and what creatures make of them."""

import math

from wildkin.scenario.fields import (
    FAR,
    NumberOrGene,
    Rows,
    Section,
    Whole,
    check_limit,
    check_name,
    setting,
)
from wildkin.scenario.hooks import ONE_TICK, Footprint, Reason, Scope, Unused
from wildkin.sim.land.settings import Map

MAX_SCENT = 20_000_000  # cells, over all channels


class Scent(Section):
    """A channel of scent. It means only what each creature's `smell` makes of it. With no
    channels, scent is off."""

    max_rows = 8

    about: str = setting("", "What it is, in words.")
    half_life: float = setting(8, "Seconds in which a mark fades by half.", (0.1, 10_000))
    half_distance: float = setting(
        3, "Tiles over which it weakens by half as it spreads.", (0.1, FAR)
    )


class Air(Section):
    """The coarse grid that holds scent."""

    cell: Whole = setting(3, "Tiles along the side of a cell.", (1, 64))
    interval: float = setting(
        0.5, "Seconds between markings. At each, scent spreads by one cell.", (0.001, 60)
    )
    faintest: float = setting(0.02, "A weaker mark is gone.", (0.0001, 1))

    def shape(self, land: Map) -> tuple[int, int]:
        """Return the rows and columns of the grid."""
        return -(-land.height // self.cell), -(-land.width // self.cell)

    def _cells(self, scope: Scope) -> int:
        return len(scope.scenario.scents) * math.prod(self.shape(scope.scenario.map))

    def check_in(self, scope: Scope) -> None:
        check_limit(self._cells(scope), MAX_SCENT, "air.cell", "cells of scent", "Raise it.")

    def unused(self, scope: Scope) -> Unused:
        if not scope.scenario.scents:
            yield ["air"], Reason("scents", "is empty")
        if scope.swept and scope.scenario.ticks(self.interval) == 1:
            yield ["air.interval"], ONE_TICK

    def footprint(self, scope: Scope) -> Footprint:
        return Footprint(world_bytes=48 * self._cells(scope))  # with the copy that spreading reads


class Smell(Section):
    """What a creature leaves on each channel of scent, and how each turns it while it roams. A
    channel that is not given counts as 0."""

    emits: Rows[NumberOrGene] = setting({}, "The strength of the marks it leaves.", (0, 1))
    responses: Rows[NumberOrGene] = setting(
        {},
        "The pull of a scent at full strength, against its heading's 1. Below 0, it avoids it.",
        (-100, 100),
    )
    courting_emits: Rows[NumberOrGene] = setting(
        {}, "Added to emits while it is willing to mate, up to 1 in all.", (0, 1)
    )
    courting_responses: Rows[NumberOrGene] = setting(
        {}, "Added to responses while it is willing to mate.", (-100, 100)
    )

    def check_in(self, scope: Scope) -> None:
        for name, amounts in self:
            for scent in amounts:
                check_name(scent, scope.scenario.scents, f"smell.{name}", "scent")
