"""The part of the map that a command covers, in tiles. What is off the map is refused."""

from wildkin.scenario import units
from wildkin.scenario.commands import InCircle, InRectangle, RaiseLand, RemoveSpawners, SetElevation
from wildkin.sim.land.settings import Map

# The usual radius and its limits, in tiles.
_RADII: dict[type[InCircle], tuple[float, tuple[float, float]]] = {
    RaiseLand: (3, (0.5, 256)),
    RemoveSpawners: (1, (0.1, 8192)),
}


def circle_of(command: InCircle, land: Map) -> tuple[float, float, float]:
    """x, y and the radius."""
    usual, limits = _RADII[type(command)]
    radius = usual * land.scale if command.radius is None else command.radius
    return *units.point(land, command.x, command.y), units.length(land, "radius", radius, limits)


def tiles_of(command: InRectangle | SetElevation, land: Map) -> tuple[slice, slice]:
    """The lines and columns of every tile that it overlaps."""
    if isinstance(command, InRectangle):
        return units.rectangle(land, command.x, command.y, command.width, command.height)
    lines, columns = len(command.elevation), len(command.elevation[0])
    return units.block_of(land, command.x, command.y, columns, lines)
