"""Numbers that tell a client when to ask for something again."""

import secrets
from itertools import count

from wildkin import commands as c

# From a random start, so that a page which outlives the server sees that all has changed.
_numbers = count(secrets.randbelow(2**30))


class Versions(dict[str, int]):
    def __init__(self) -> None:
        self.renew("era", "setting", "land", "chronicle")

    def renew(self, *parts: str) -> None:
        self.update(dict.fromkeys(parts, next(_numbers)))

    def follow(self, command: c.Command) -> None:
        if command.changes_land:
            self.renew("land")
        elif isinstance(command, c.Configure):
            self.renew("setting")
