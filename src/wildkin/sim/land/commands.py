"""Commands that change the land."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BeforeValidator, FailFast

from wildkin.runtime.words import spaced
from wildkin.scenario import units
from wildkin.scenario.commands import BaseCommand, InCircle, InRectangle, Left, RowOf, Summary, Top
from wildkin.scenario.fields import require, setting
from wildkin.sim.land.settings import Map

if TYPE_CHECKING:
    from wildkin.engine.engine import Engine

MAX_ELEVATIONS = 512 * 512  # in one command, which the log keeps


class RaiseLand(InCircle):
    """Raise a round hill or sink a hollow. Its tiles take the terrain of their new elevation."""

    timed = native = changes_land = True
    usual_radius, radius_limits = 3, (0.5, 256)
    steps = ("sim.land.editing:raise_hill", "sim.land.retiling:SETTLING")

    command: Literal["raise_land"] = "raise_land"
    amount: float = setting(..., "Elevation gained at the centre; below 0 lowers it.", (-1, 1))

    def summary(self) -> Summary:
        return Summary("other", "raise land" if self.amount > 0 else "lower land")


def _rows(value: Any) -> Any:
    has_rows = isinstance(value, list) and all(isinstance(row, list) for row in value)
    if not has_rows or any(isinstance(row[0], list) for row in value if row):
        raise ValueError("has the wrong shape. It must be 2-D, as [y][x].")
    return value


class SetElevation(BaseCommand):
    """Replace the elevation of a rectangle of tiles, which take the terrain that goes with it."""

    label = "reshape land"
    changes_land = True

    command: Literal["set_elevation"] = "set_elevation"
    x: Left = setting(..., "A place in its north-west tile, from west to east.")
    y: Top = setting(..., "The same, from north to south.")
    # Without FailFast, a map of wrong values would make an error for each.
    elevation: Annotated[
        list[Annotated[list[float], FailFast()]], FailFast(), BeforeValidator(_rows)
    ] = setting(..., "From 0 to 1 for each tile, as [y][x].")

    def _check(self) -> None:
        rows = self.elevation
        is_rectangle = len({len(row) for row in rows}) == 1 and rows[0]
        require(is_rectangle, "elevation", "has the wrong shape. Give rows of one length.")
        require(
            len(rows) * len(rows[0]) <= MAX_ELEVATIONS,
            "elevation",
            f"has over {MAX_ELEVATIONS:,} values, which is the limit. Send it in pieces.",
        )
        low, high = min(map(min, rows)), max(map(max, rows))
        require(low >= 0 and high <= 1, "elevation", f"must be from 0 to 1, not {low} to {high}.")

    def tiles(self, land: Map) -> tuple[slice, slice]:
        return units.block_of(land, self.x, self.y, len(self.elevation[0]), len(self.elevation))

    def execute(self, engine: "Engine") -> None:
        from wildkin.engine.orders import run_steps
        from wildkin.sim.land.retiling import SETTLING, retile
        from wildkin.sim.land.tiles import note_edit

        lines, columns = self.tiles(engine.scenario.map)
        engine.state.elevation[lines, columns] = self.elevation
        note_edit(engine.scratch, (columns.start, lines.start, columns.stop, lines.stop))
        run_steps(engine, retile, *SETTLING)


class SetSeaLevel(BaseCommand):
    """Flood the tiles below an elevation, and drain those above it."""

    timed = native = changes_land = True
    steps = ("sim.land.editing:set_sea_level", "sim.land.retiling:SETTLING")

    command: Literal["set_sea_level"] = "set_sea_level"
    level: float = setting(..., "An elevation.", (0, 1))

    def summary(self) -> Summary:
        return Summary("sea", amount=self.level)


class PaintTerrain(InRectangle):
    """Turn a rectangle of tiles into one terrain."""

    timed = native = changes_land = True
    steps = ("sim.land.editing:PAINTING",)

    command: Literal["paint_terrain"] = "paint_terrain"
    terrain: Annotated[str, RowOf("terrain", "a terrain")] = setting(..., "The name of a terrain.")

    def summary(self) -> Summary:
        return Summary("other", f"paint {spaced(self.terrain)}")


class Block(InRectangle):
    """Wall off a rectangle. Whoever is in it is put outside, and its spawners are lost."""

    label = "wall off land"
    timed = native = changes_land = True
    steps = ("sim.land.editing:choose_walls", "sim.land.editing:PAINTING")

    command: Literal["block"] = "block"


class Unblock(InRectangle):
    """Open a rectangle's blocked tiles, which take the terrain of their elevation."""

    label = "open land"
    timed = native = changes_land = True
    steps = (
        "sim.land.editing:find_rectangle",
        "sim.land.editing:unblock",
        "sim.land.retiling:SETTLING",
    )

    command: Literal["unblock"] = "unblock"
