"""What the server answers in JSON. Times are simulated seconds."""

from typing import Any

from pydantic import BaseModel, ConfigDict


def _open_to_additions(schema: dict[str, Any]) -> None:
    """Or a client that checks replies against today's schema would refuse tomorrow's."""
    del schema["additionalProperties"]


class Reply(BaseModel):
    model_config = ConfigDict(
        extra="forbid", use_attribute_docstrings=True, json_schema_extra=_open_to_additions
    )


class Hello(Reply):
    """The one message that the server sends unasked, on connecting."""

    protocol: int
    wildkin: str
    layouts: dict[str, dict[str, dict[str, str]]]
    """For each binary reply, the types of its tables' columns, in order."""


class Watching(Reply):
    watching: bool


class Digest(Reply):
    tick: int
    digest: str
