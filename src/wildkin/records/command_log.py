"""The commands that a world has had, as far back as its limits allow."""

from collections import deque
from collections.abc import Iterator

from wildkin.scenario.commands import (
    Command,
    Configure,
    Edit,
    PlaceActor,
    Release,
    SetElevation,
    Spawn,
    Steer,
)

MAX_BYTES = 128 * 2**20  # about, as JSON
_USUAL_BYTES = 128
_BYTES_A_NUMBER = 24


class CommandLog:
    """Pairs of a tick and a command. Past its limit, or MAX_BYTES, it forgets the oldest."""

    def __init__(self, limit: int) -> None:
        self.complete_from = 0  # no command of this tick or later has been forgotten
        self._limit = limit
        self._entries: deque[tuple[int, Command]] = deque()
        self._bytes = 0
        self._filed = 0  # since the start
        self._moves: dict[object, int] = {}  # which of those last moved each actor or creature

    def __iter__(self) -> Iterator[tuple[int, Command]]:
        return iter(self._entries)

    def __reversed__(self) -> Iterator[tuple[int, Command]]:
        return reversed(self._entries)

    def close_tick(self) -> None:
        self._moves.clear()

    def file(self, entry: tuple[int, Command]) -> None:
        """A move takes the place of a like one in the same tick, if only moves came between."""
        tick, command = entry
        if not isinstance(command, PlaceActor | Steer):
            self._moves.clear()
        elif self._replaces_move(tick, command):
            return
        self._filed += 1
        self._entries.append(entry)  # the very pair, which many checkpoints then share
        self._bytes += size_of(command)
        while len(self._entries) > self._limit or self._bytes > MAX_BYTES:
            then, oldest = self._entries.popleft()
            self.complete_from, self._bytes = then + 1, self._bytes - size_of(oldest)

    def _replaces_move(self, tick: int, move: PlaceActor | Steer) -> bool:
        mover = move.id if isinstance(move, Steer) else move.name
        back = self._filed - self._moves.get(mover, self._filed)
        if 0 < back <= len(self._entries):
            then, earlier = self._entries[-back]
            if then == tick and vars(earlier) | {"x": move.x, "y": move.y} == vars(move):
                self._entries[-back] = (tick, move)
                return True
        self._moves[mover] = self._filed
        return False


def size_of(command: Command) -> int:
    """Every fork files the whole log again, so only those that can be large are measured."""
    if isinstance(command, SetElevation):
        return _USUAL_BYTES + _BYTES_A_NUMBER * len(command.elevation) * len(command.elevation[0])
    if isinstance(command, PlaceActor) and isinstance(command.role, dict):
        return _USUAL_BYTES * (1 + len(command.role))
    if isinstance(command, Spawn | Edit | Release | Configure):
        return len(command.model_dump_json())
    return _USUAL_BYTES
