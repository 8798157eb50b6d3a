"""The commands that a world has had, as far back as its limits allow."""

from collections import deque
from collections.abc import Iterable, Iterator
from copy import copy
from typing import Any

from wildkin.commands import COMMANDS, Command, SetElevation
from wildkin.scenario.commands import Meaning

MAX_BYTES = 128 * 2**20  # about, as JSON
_USUAL_BYTES = 128
_BYTES_A_NUMBER = 24
_SMALL_TYPES = frozenset({str, int, float, bool, type(None)})
_FIELDS = {name: tuple(it.model_fields) for name, it in COMMANDS.items()}  # `command` is the first


class CommandLog:
    """Pairs of a tick and a command. Past its limit, or MAX_BYTES, it forgets the oldest.

    Moves come in every tick, so each is kept as a tuple of its tick and its plain values. Python's
    garbage collector soon forgets such a tuple, but objects that pile up make it stop a host's game
    for a tenth of a second.
    """

    def __init__(self, limit: int) -> None:
        self.complete_from = 0  # no command of this tick or later has been forgotten
        self._limit = limit
        self._entries: deque[tuple[Any, ...]] = deque()
        self._bytes = 0
        self._filed = 0  # how many commands have ever been logged
        self._moves: dict[object, int] = {}  # by mover, the number of its last move

    def __iter__(self) -> Iterator[tuple[int, Command]]:
        return map(_unpacked, self._entries)

    def __reversed__(self) -> Iterator[tuple[int, Command]]:
        return map(_unpacked, reversed(self._entries))

    def __copy__(self) -> "CommandLog":
        twin = object.__new__(CommandLog)
        vars(twin).update({name: copy(member) for name, member in vars(self).items()})
        return twin

    def restore(self, complete_from: int, entries: Iterable[tuple[int, Command]]) -> None:
        """Fill an empty log. It shares the entries of another, so that checkpoints are cheap."""
        if isinstance(entries, CommandLog):
            vars(self).update(vars(copy(entries)), _limit=self._limit)
            entries = ()
        self.complete_from = complete_from
        for entry in entries:
            self.file(entry)
        self._trim()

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
        self._entries.append(_packed(entry))
        self._bytes += size_of(command)
        self._trim()

    def _trim(self) -> None:
        while len(self._entries) > self._limit or self._bytes > MAX_BYTES:
            then, oldest, *values = self._entries.popleft()
            self.complete_from = then + 1
            self._bytes -= _USUAL_BYTES if values else size_of(oldest)

    def _replaces_move(self, tick: int, move: Command) -> bool:
        back = self._filed - self._moves.get(move.mover, self._filed)
        if 0 < back <= len(self._entries):
            then, earlier = self._entries[-back][0], _values(self._entries[-back])
            place = move.given(Meaning.X) | move.given(Meaning.Y)
            if then == tick and earlier | place == vars(move):
                self._entries[-back] = _packed((tick, move))
                return True
        self._moves[move.mover] = self._filed
        return False


def _packed(entry: tuple[int, Command]) -> tuple[Any, ...]:
    tick, command = entry
    if command.mover is None or not _is_small(command):
        return entry
    return tick, *map(vars(command).get, _FIELDS[command.command])


def _values(entry: tuple[Any, ...]) -> dict[str, Any]:
    if len(entry) == 2:
        return dict(vars(entry[1]))
    return dict(zip(_FIELDS[entry[1]], entry[1:], strict=True))


def _unpacked(entry: tuple[Any, ...]) -> Any:
    if len(entry) == 2:
        return entry
    return entry[0], COMMANDS[entry[1]].model_construct(**_values(entry))


def _is_small(command: Command) -> bool:
    return _SMALL_TYPES.issuperset(map(type, vars(command).values()))


def size_of(command: Command) -> int:
    """About its bytes as JSON. Loading a save files the whole log again, so this must be quick."""
    if isinstance(command, SetElevation):
        return _USUAL_BYTES + _BYTES_A_NUMBER * len(command.elevation) * len(command.elevation[0])
    if _is_small(command):
        return _USUAL_BYTES
    return len(command.model_dump_json())
