"""What the server answers in JSON. Times are simulated seconds."""

from pydantic import BaseModel, ConfigDict


class Reply(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Hello(Reply):
    """The one message that the server sends unasked, on connecting."""

    protocol: int
    wildkin: str
    layouts: dict[str, dict[str, dict[str, str]]]
    """For each binary reply, the types of its tables' columns, in order."""


class Digest(Reply):
    tick: int
    digest: str
