"""What only a host game is told. Each holds the data that the like call gives in Python."""

from typing import Any

from wildkin.server.protocol.replies import Reply


class Explained(Reply):
    text: str
    """As sentences."""
    explanation: dict[str, Any]


class Exported(Reply):
    creature: dict[str, Any]


class Fauna(Reply):
    pack: dict[str, Any]


class Table(Reply):
    rows: list[dict[str, Any]]


class Minds(Reply):
    minds: list[str]
    """The names of this connection's minds."""


class Born(Reply):
    character: dict[str, Any]


class Chosen(Reply):
    choice: dict[str, Any]
    character: dict[str, Any]
    """With the choice noted. Send this one next time."""
