"""The commands that a world has had, as far back as its limits allow."""

from collections import deque
from collections.abc import Iterator

from wildkin.commands import Command, SetElevation
from wildkin.scenario.commands import Meaning

MAX_BYTES = 128 * 2**20  # about, as JSON
_USUAL_BYTES = 128
_BYTES_A_NUMBER = 24
_SMALL_TYPES = frozenset({str, int, float, bool, type(None)})


class CommandLog:
    """Pairs of a tick and a command. Past its limit, or MAX_BYTES, it forgets the oldest."""

    def __init__(self, limit: int) -> None:
        self.complete_from = 0  # no command of this tick or later has been forgotten
        self._limit = limit
        self._entries: deque[tuple[int, Command]] = deque()
        self._bytes = 0
        self._filed = 0  # how many commands have ever been logged
        self._moves: dict[object, int] = {}  # by mover, the number of its last move

    def __iter__(self) -> Iterator[tuple[int, Command]]:
        return iter(self._entries)

    def __reversed__(self) -> Iterator[tuple[int, Command]]:
        return reversed(self._entries)

    def close_tick(self) -> None:
        self._moves.clear()

    def file(self, entry: tuple[int, Command]) -> None:
        """Log a command. A move replaces one of the same tick that differs only in its place,
        unless a command that is not a move came between them."""
        tick, command = entry
        if command.mover is None:
            self._moves.clear()
        elif self._replaces_move(tick, command):
            return
        self._filed += 1
        self._entries.append(entry)  # not a copy, so that checkpoints share it
        self._bytes += size_of(command)
        while len(self._entries) > self._limit or self._bytes > MAX_BYTES:
            then, oldest = self._entries.popleft()
            self.complete_from, self._bytes = then + 1, self._bytes - size_of(oldest)

    def _replaces_move(self, tick: int, move: Command) -> bool:
        back = self._filed - self._moves.get(move.mover, self._filed)
        if 0 < back <= len(self._entries):
            then, earlier = self._entries[-back]
            place = move.given(Meaning.X) | move.given(Meaning.Y)
            if then == tick and vars(earlier) | place == vars(move):
                self._entries[-back] = (tick, move)
                return True
        self._moves[move.mover] = self._filed
        return False


def size_of(command: Command) -> int:
    """About its bytes as JSON. Every fork files the whole log again, so this must be quick."""
    if isinstance(command, SetElevation):
        return _USUAL_BYTES + _BYTES_A_NUMBER * len(command.elevation) * len(command.elevation[0])
    if _SMALL_TYPES.issuperset(map(type, vars(command).values())):
        return _USUAL_BYTES
    return len(command.model_dump_json())
