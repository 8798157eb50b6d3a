"""The changes that `World.apply` can make to a world."""

from wildkin.scenario.commands import (
    Command,
    Configure,
    Drop,
    Edit,
    Move,
    PaintTerrain,
    PickUp,
    PlaceFood,
    Remove,
    Spawn,
)

__all__ = [
    "Command",
    "Configure",
    "Drop",
    "Edit",
    "Move",
    "PaintTerrain",
    "PickUp",
    "PlaceFood",
    "Remove",
    "Spawn",
]
