"""The changes that `World.apply` can make to a world."""

from wildkin.scenario.commands import (
    Command,
    Configure,
    Edit,
    Move,
    PaintTerrain,
    PlaceFood,
    Remove,
    Spawn,
)

__all__ = ["Command", "Configure", "Edit", "Move", "PaintTerrain", "PlaceFood", "Remove", "Spawn"]
