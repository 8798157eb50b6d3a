"""The changes that `World.apply` can make to a world."""

from wildkin.scenario.commands import Command, Edit, Move, PaintTerrain, PlaceFood, Remove, Spawn

__all__ = ["Command", "Edit", "Move", "PaintTerrain", "PlaceFood", "Remove", "Spawn"]
