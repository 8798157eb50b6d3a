"""A scenario or a command restated in tiles, for the browser game, which knows no other units."""

from typing import Any, TypeVar

from pydantic import BaseModel

from wildkin.scenario.interventions import Intervention
from wildkin.scenario.schema import Scenario
from wildkin.scenario.units import snapped
from wildkin.sim.land.settings import Map

Placed = TypeVar("Placed", bound=BaseModel)
_LENGTHS = ("radius", "width", "height")


def command_in_tiles(command: Placed, land: Map) -> Placed:
    """Takes an intervention too."""
    given = dict(command)
    if land.is_in_tiles or "x" not in given:
        return command
    x, y = land.to_tiles(given["x"], given["y"])
    if "width" in given or "elevation" in given:  # a rectangle's corner
        x, y = snapped(land, x), snapped(land, y)
    lengths = {name: given[name] / land.scale for name in _LENGTHS if given.get(name)}
    return command.model_copy(update={"x": x, "y": y, **lengths})


def scenario_in_tiles(scenario: Scenario) -> Scenario:
    land = scenario.map
    if land.is_in_tiles:
        return scenario
    changes: dict[str, Any] = {
        "map": land.model_copy(update={"scale": 1.0, "origin": (0.0, 0.0)}),
        "interventions": [
            Intervention(**dict(command_in_tiles(row, land))) for row in scenario.interventions
        ],
    }
    for table in ("spawners", "objects"):
        changes[table] = {
            name: row.model_copy(update={"at": [land.to_tiles(*point) for point in row.at]})
            for name, row in getattr(scenario, table).items()
        }
    return scenario.model_copy(update=changes)
