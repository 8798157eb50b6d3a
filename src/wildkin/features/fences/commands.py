"""Commands that build and remove fences."""

from typing import TYPE_CHECKING, Annotated, Literal

from wildkin.runtime.words import spaced
from wildkin.scenario import units
from wildkin.scenario.commands import BaseCommand, InRectangle, RowOf, Summary, X, Y
from wildkin.scenario.fields import require, setting
from wildkin.sim.land.settings import Map

if TYPE_CHECKING:
    from wildkin.scenario.schema import Scenario


class BuildFence(BaseCommand):
    """Build a fence between two points, each moved to the nearest corner of a tile."""

    timed = native = changes_land = True
    steps = ("features.fences.building:build", "features.fences.building:REROUTING")

    command: Literal["build_fence"] = "build_fence"
    fence: Annotated[str, RowOf("fences", "a fence")] = setting(..., "The name of a fence.")
    x: X = setting(..., "One end, from west to east.")
    y: Y = setting(..., "The same, from north to south.")
    to_x: X = setting(..., "The other end, from west to east.")
    to_y: Y = setting(..., "The same, from north to south.")

    def summary(self) -> Summary:
        return Summary("other", f"build {spaced(self.fence)}")

    def check_point(self, land: Map, x: float, y: float) -> None:
        units.corner(land, x, y)

    def check(self, scenario: "Scenario") -> None:
        super().check(scenario)
        land = scenario.map
        first, last = units.corner(land, self.x, self.y), units.corner(land, self.to_x, self.to_y)
        require(first != last, "to_x", "and to_y give a fence of no length. Go a tile or more.")


class RemoveFences(InRectangle):
    """Take down the fences on every side of a rectangle's tiles."""

    timed = native = changes_land = True
    steps = (
        "sim.land.editing:find_rectangle",
        "features.fences.building:remove",
        "features.fences.building:REROUTING",
    )

    command: Literal["remove_fences"] = "remove_fences"
