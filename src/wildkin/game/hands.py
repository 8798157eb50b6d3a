"""Each player has one hand, and nothing stays in the air without one to hold it."""

from collections.abc import Hashable
from typing import Any

from wildkin.commands import Command, Drop, DropThing, PickUp, PickUpThing
from wildkin.engine.state import in_use
from wildkin.runtime.errors import WildkinError
from wildkin.simulation import Simulation

_DROPS: dict[type, type[Drop | DropThing]] = {PickUp: Drop, PickUpThing: DropThing}


class Hands:
    def __init__(self, world: Simulation) -> None:
        self._world = world
        self._taken: dict[Hashable, tuple[type, int]] = {}  # how to drop what each last picked up

    def require_free(self, player: Hashable, command: Command) -> None:
        if type(command) in _DROPS and self._taken.get(player) in self._held():
            raise WildkinError("Your hand is full. Put down what it holds first.")

    def reaches_for_loose(self, command: Command) -> bool:
        """Whether it picks up what a rewind has left in the air."""
        if not isinstance(command, PickUp | PickUpThing):
            return False
        wanted = (_DROPS[type(command)], command.id)
        return wanted in self._held() and wanted not in self._taken.values()

    def follow(self, player: Hashable, command: Command) -> None:
        if isinstance(command, PickUp | PickUpThing):
            self._taken[player] = (_DROPS[type(command)], command.id)
        elif isinstance(command, Drop | DropThing):
            dropped = (type(command), command.id)
            self._taken = {each: held for each, held in self._taken.items() if held != dropped}

    def withdraw(self, player: Hashable) -> None:
        self._taken.pop(player, None)

    def withdraw_all(self) -> None:
        self._taken.clear()

    def loose(self) -> list[Command]:
        """Commands that put down, where they were picked up, all that no hand holds."""
        return [
            Drop(id=id, x=row.x, y=row.y, alone=True)
            if drop is Drop
            else drop(id=id, x=row.x, y=row.y)
            for (drop, id), row in self._held().items()
            if (drop, id) not in self._taken.values()
        ]

    def _held(self) -> dict[tuple[Any, int], Any]:
        state = in_use(self._world.engine.state)
        tables: dict[type, Any] = {Drop: state.creatures, DropThing: state.things}
        return {
            (drop, int(row.id)): row for drop, rows in tables.items() for row in rows[rows["held"]]
        }
