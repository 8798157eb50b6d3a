"""A scenario or a command restated in tiles, for the browser game, which knows no other units."""

from typing import Any

from wildkin.scenario.commands import BaseCommand
from wildkin.scenario.fields import merged
from wildkin.scenario.interventions import Intervention
from wildkin.scenario.schema import Scenario
from wildkin.sim.land.settings import Map


def command_in_tiles(command: BaseCommand, land: Map) -> BaseCommand:
    if land.is_in_tiles:
        return command
    return command.model_copy(update=command.geometry_in_tiles(land))


def scenario_in_tiles(scenario: Scenario) -> Scenario:
    land = scenario.map
    if land.is_in_tiles:
        return scenario
    changes: dict[str, Any] = {
        "map": land.model_copy(update={"scale": 1.0, "origin": (0.0, 0.0)}),
        "interventions": [
            Intervention(**merged(row, row.change.geometry_in_tiles(land)))
            for row in scenario.interventions
        ],
    }
    for table in ("spawners", "objects"):
        changes[table] = {
            name: row.model_copy(update={"at": [land.to_tiles(*point) for point in row.at]})
            for name, row in getattr(scenario, table).items()
        }
    changes["fences"] = {
        name: row.model_copy(
            update={"lines": [[land.to_tiles(*point) for point in line] for line in row.lines]}
        )
        for name, row in scenario.fences.items()
    }
    return scenario.model_copy(update=changes)
