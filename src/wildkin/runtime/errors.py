"""The errors that Wildkin raises on purpose."""

from collections.abc import Iterable
from difflib import get_close_matches


class WildkinError(Exception):
    """A mistake that the user can mend. The message says where, what and how."""


class CommandError(WildkinError):
    """A refusal that a click in the game can meet. The message is for a programmer, and `plain`
    says the same to a player, without ids, coordinates or names from Python."""

    def __init__(self, message: str, plain: str) -> None:
        super().__init__(message, plain)
        self.message, self.plain = message, plain

    def __str__(self) -> str:
        return self.message


class TargetGoneError(CommandError):
    """A command names a creature that has died, or a thing that was eaten or has rotted."""


class InvariantError(WildkinError):
    """A world's state breaks one of the engine's own rules."""


class SystemFailedError(WildkinError):
    """A user's system failed. Its tick finished without it, so the world is whole."""


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known name that `word` is most likely a slip for."""
    by_lower_case = {name.lower(): name for name in known}
    matches = get_close_matches(word.lower(), by_lower_case, n=1, cutoff=0.7)
    return by_lower_case[matches[0]] if matches else None


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that leads from an unknown name to a known one."""
    names = list(known)
    if match := nearest(word, names):
        return f"Did you mean {match}?"
    return f"Choose from: {', '.join(names)}." if names else "There are none to choose from."
