"""The scenarios and the games that can be played."""

from typing import Literal

from wildkin.server.protocol.replies import Reply

Role = Literal["caretaker", "ecologist"]
Outcome = Literal["playing", "won", "lost"]


class ChallengeCard(Reply):
    title: str
    role: Role
    brief: str
    hint: str
    minutes: float
    hold: float
    """Seconds for which all its aims must be met together."""
    seed: int
    commands: list[str]
    """The only commands that it allows."""


class ScenarioCard(Reply):
    name: str
    about: str
    challenge: ChallengeCard | None


class GameCard(Reply):
    game: str
    name: str
    scenario: str
    title: str | None
    """Of its challenge."""
    outcome: Outcome | None
    seed: str
    """In digits, as a seed may be too large for a JSON number."""
    time: float
    population: int
    saved: float
    """Real seconds since 1970."""
    owner: str
    """What its owner is called, such as "Player 3" or "Host"."""
    mine: bool
    shared: bool
    """Whether a link lets others into it."""


class Stray(Reply):
    """A .wildkin file in the folder of autosaves that is not one of the games."""

    note: str
    """Which file, and why."""
    game: str | None
    """Join this to open the file as a new game. Null if it can't be read."""


class Library(Reply):
    scenarios: list[ScenarioCard]
    """Challenges come last, in the order in which to play them."""
    games: list[GameCard]
    """The asker's own first, and then those shared with them, or for the host everyone's.
    Of each sort, the last that they joined comes first."""
    strays: list[Stray]
    """Only the host is told of any."""
    won: list[str]
    """The scenarios whose challenge the asker has won."""
    player: str
    """What the asker is called."""
    host: bool


class Shared(Reply):
    link: str | None
    """Relative to the server's address, as "?world=...&invite=...". Null if it is not shared."""
