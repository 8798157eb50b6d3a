"""What only a host game can ask, of `wildkin serve`. Positions are in the host's units."""

from typing import Annotated, Any, Literal

from pydantic import (
    BeforeValidator,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from wildkin.commands import Command, Configure
from wildkin.game.names import Name
from wildkin.runtime.errors import WildkinError
from wildkin.scenario.fields import Whole, require, setting
from wildkin.server.protocol import replies, tables
from wildkin.server.protocol.limits import MAX_COMMANDS, MAX_CONFIGURES
from wildkin.server.protocol.requests import ID, SEED, InArea, Request, Seed

MAX_SECONDS = 60
_Data = dict[str, Any]  # which the mind itself checks


def _or_as_given(command: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    """A malformed command is kept, to be refused alone when its turn comes."""
    try:
        return validate(command)
    except (ValidationError, WildkinError):
        return command


def _few_enough(commands: Any) -> Any:
    if isinstance(commands, list) and len(commands) > MAX_COMMANDS:
        raise ValueError(f"may be at most {MAX_COMMANDS:,} in one advance. Send them in several.")
    return commands


_Commands = Annotated[
    list[Annotated[Command, WrapValidator(_or_as_given)]], BeforeValidator(_few_enough)
]


class HostRequest(Request):
    pass


class Advance(HostRequest, InArea):
    """Apply commands, run the ticks that are due, and send what to draw, as binary tables."""

    reply = tables.ADVANCE
    ask: Literal["advance"]
    seconds: float | None = setting(
        None, "Pause the server's clock, and run this long instead.", (0, MAX_SECONDS)
    )
    budget: float | None = setting(
        None, "Real seconds that the ticks may take. By default, no limit.", (0, 1)
    )
    commands: _Commands = setting([], "Applied first. One that is refused stops no other.")
    genes: list[str] = setting([], "The names of genes to send for each creature.")

    def _check(self) -> None:
        require(len(set(self.genes)) == len(self.genes), "genes", "names one twice.")
        require(
            sum(isinstance(command, Configure) for command in self.commands) <= MAX_CONFIGURES,
            "commands",
            f"may hold at most {MAX_CONFIGURES} of configure. One can take many overrides.",
        )


class Explain(HostRequest):
    """Say why a living creature is doing what it is doing."""

    reply = replies.Explained
    ask: Literal["explain"]
    id: Whole = setting(..., "The creature's id.", ID)


class Export(HostRequest):
    """Copy a creature, for any world's release command."""

    reply = replies.Exported
    ask: Literal["export"]
    id: Whole = setting(..., "The creature's id.", ID)


class GetFauna(HostRequest):
    """Set the living species down as a fauna pack."""

    reply = replies.Fauna
    ask: Literal["fauna"]


class GetTable(HostRequest):
    """Send one of the world's tables, as Python has it."""

    reply = replies.Table
    ask: Literal["table"]
    table: str = setting(..., "Such as creatures, species or actors.")
    id: Whole | None = setting(None, "Only the rows with this id.", ID)


class OfMind(HostRequest):
    mind: Name = setting("", "The mind's name, if this connection has several.")


class MakeMind(OfMind):
    """Make a mind that has no world, for as long as this connection lasts."""

    reply = replies.Minds
    ask: Literal["mind"]
    rules: _Data = setting(..., "The tables needs, actions, genes, genetics and mind.")
    seed: Seed = setting(0, "For its genes and its choices.", SEED)


class Founder(OfMind):
    """Make a character with no parents."""

    reply = replies.Born
    ask: Literal["founder"]
    id: Whole = setting(..., "A number that no other character has.", ID)
    genes: dict[str, float] = setting({}, "Genes to fix, by name.")


class Child(OfMind):
    """Make a character with its parents' genes, crossed and mutated."""

    reply = replies.Born
    ask: Literal["child"]
    id: Whole = setting(..., "A number that no other character has.", ID)
    parent_a: _Data = setting(..., "A character.")
    parent_b: _Data = setting(..., "Another.")


class Choose(OfMind):
    """Have a character pick an offer, and say why."""

    reply = replies.Chosen
    ask: Literal["choose"]
    character: _Data = setting(..., "As the last reply about it gave it.")
    needs: _Data = setting(..., "Levels by name, where 1 is content.")
    offers: list[Any] = setting(..., "Each an action's name, or its action, target and appeal.")
