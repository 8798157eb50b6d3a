"""Every world's line on one chart, for the host."""

from wildkin.server.protocol.replies import Reply


class ComparedWorld(Reply):
    game: str
    name: str
    owner: str
    scenario: str
    seed: str
    time: float
    playing: bool
    """Whether a client has joined it."""
    latest: float | None
    """The last value in its history."""
    values: list[float | None]
    """Null where it has none: past its own time, or with no such creatures or gene."""
    twin: list[float | None] | None
    """The same for its twin, from the fork on."""


class Comparison(Reply):
    time: list[float]
    worlds: list[ComparedWorld]
    """The latest first."""
    left_out: int
    """How many older worlds are past the limit."""
    scenarios: list[str]
    """Those that any world is of, whatever was asked."""
    genes: list[str]
    """Those that any of these worlds has."""
