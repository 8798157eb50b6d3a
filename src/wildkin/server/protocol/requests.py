"""What a client can ask. Each request gets one reply, in order."""

import re
from typing import Annotated, Any, ClassVar, Literal

from pydantic import (
    BeforeValidator,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from wildkin.commands import Command
from wildkin.game.names import Name
from wildkin.scenario.fields import Document, Whole, setting
from wildkin.scenario.problems import show
from wildkin.server.protocol import replies, tables

GAME_ID = "[0-9a-f]{12}"
ID = (0, 2**53 - 1)  # the whole numbers that JavaScript holds exactly
SEED = (0, 2**63 - 1)
Area = Annotated[list[float], Field(min_length=4, max_length=4)]
_GameId = Annotated[str, Field(pattern=f"^{GAME_ID}$")]
_Invite = Annotated[str, Field(max_length=100)]


def _number_or_top(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    try:
        return validate(value)
    except ValidationError:
        raise ValueError(f'must be a number or "top", not {show(value)}.') from None


def _from_digits(value: Any) -> Any:
    is_digits = isinstance(value, str) and re.fullmatch("[0-9]{1,20}", value)
    return int(value) if is_digits else value


# Replies give a seed in digits, as JavaScript would round a large one, so it may come back so.
Seed = Annotated[Whole, BeforeValidator(_from_digits, json_schema_input_type=int | str)]


class Request(Document):
    reply: ClassVar[type[replies.Reply] | tables.Layout]  # JSON, or binary tables
    ref: Whole = setting(0, "Any number. The reply repeats it.", (0, 2**32 - 1))


class Action(Request):
    """A request that changes a game. On a busy server it goes ahead of those that only look."""

    reply: ClassVar[type[replies.Reply]] = replies.Status


class GetLibrary(Request):
    """List the scenarios that can be started and the games that can be continued."""

    reply = replies.Library
    ask: Literal["library"]


class Join(Request):
    """Watch and play a game. Every request about a world goes to the game last joined."""

    reply = replies.WorldInfo
    ask: Literal["join"]
    game: _GameId | None = setting(None, "By default, your own that you last joined or started.")
    invite: _Invite | None = setting(None, "From a link to another player's game.")


class Start(Request):
    """Make a new game, and join it."""

    reply = replies.WorldInfo
    ask: Literal["start"]
    scenario: str | None = setting(None, "A name from the library. A host leaves it out.")
    seed: Seed | None = setting(None, "By default a challenge's own, or else a random one.", SEED)
    ticks: Whole = setting(0, "Ticks to run before it is joined.", (0, 3000))


class Forget(Request):
    """Delete the autosave of a game that no one is playing."""

    reply = replies.Library
    ask: Literal["forget"]
    game: _GameId = setting(..., "A game from the library.")


class NameGame(Request):
    """Name a game's world. An empty name gives it back its own."""

    reply = replies.Library
    ask: Literal["name"]
    game: _GameId = setting(..., "A game from the library.")
    name: Name = setting(..., "Its new name.")


class Watch(Request):
    """Say whether anyone can see this client. A world runs only while someone watches it."""

    reply = replies.Watching
    ask: Literal["watch"]
    watching: bool = setting(..., "True until it says otherwise, in whichever game it joins.")


class Share(Request):
    """Give the link that lets other players into a game, or put them out and void the link."""

    reply = replies.Shared
    ask: Literal["share"]
    game: _GameId = setting(..., "A game of your own.")
    shared: bool = setting(True, "False stops sharing it.")


class Compare(Request):
    """For the host only: one line for each player's world, whether or not it is open."""

    reply = replies.Comparison
    ask: Literal["compare"]
    gene: str | None = setting(None, "The gene whose mean is wanted. By default, head counts.")
    guild: str | None = setting(None, "Only among this guild.")
    scenario: str | None = setting(None, "Only worlds of this scenario.")
    latest: bool = setting(False, "Only the one of those that each player joined last.")


class GetWorldInfo(Request):
    """Describe the world's rules and names."""

    reply = replies.WorldInfo
    ask: Literal["setting"]


class GetStatus(Request):
    """Say how the game stands."""

    reply = replies.Status
    ask: Literal["status"]


class GetLand(Request):
    """Send the whole map, as binary tables."""

    reply = tables.LAND
    ask: Literal["land"]


class InArea(Request):
    area: Area | None = setting(None, "Left, top, right and bottom. By default, everywhere.")


class GetFrame(InArea):
    """Send what is in an area now, as binary tables."""

    reply = tables.FRAME
    ask: Literal["frame"]
    follow: Whole | None = setting(None, "A creature to include wherever it is.", ID)
    tint: str | None = setting(None, "The gene that fills the tint column.")
    since: Whole | None = setting(None, "Include events from this tick on.", ID)


class GetScent(Request):
    """Send one channel of scent over the whole map, as binary tables."""

    reply = tables.SCENT
    ask: Literal["scent"]
    scent: str = setting(..., "A name from the setting's scents.")


class GetSward(Request):
    """Send the plant that covers each tile, and how much of it is left, as binary tables."""

    reply = tables.SWARD
    ask: Literal["sward"]


class Glance(Request):
    """Describe a living creature briefly."""

    reply = replies.Brief
    ask: Literal["glance"]
    id: Whole = setting(..., "The creature's id.", ID)


class Inspect(Request):
    """Describe a creature in full, living or dead."""

    reply = replies.Portrait
    ask: Literal["inspect"]
    id: Whole = setting(..., "The creature's id.", ID)


class GetKnowledge(Request):
    """Say how far a living creature sees, and what places it knows of."""

    reply = replies.Knowledge
    ask: Literal["knowledge"]
    id: Whole = setting(..., "The creature's id.", ID)


class GetGossip(InArea):
    """Say what is being told in the talks in an area."""

    reply = replies.Gossip
    ask: Literal["gossip"]


class GetRoster(Request):
    """List living creatures, the oldest first."""

    reply = replies.Roster
    ask: Literal["roster"]
    species: Whole | None = setting(None, "Only this species.", ID)
    gene: str | None = setting(None, "List by this gene instead, the highest first.")
    limit: Whole = setting(100, "The most to list.", (1, 500))


class GetChart(Request):
    """Send the lines of a chart over time, with the twin's if the game is forked."""

    reply = replies.Chart
    ask: Literal["chart"]
    chart: replies.ChartName = setting(..., "Which. A feature's chart has the feature's name.")
    gene: str | None = setting(None, "For the gene chart: which.")
    guild: str | None = setting(None, "For the chart of deaths: only this guild.")
    species: Whole | None = setting(None, "For the chart of species: only this one.", ID)


class GetTree(Request):
    """List every species, living or not."""

    reply = replies.Tree
    ask: Literal["tree"]


class GetSpecies(Request):
    """Describe a species in full, living or not."""

    reply = replies.SpeciesPage
    ask: Literal["species"]
    id: Whole = setting(..., "The species' id.", ID)


class GetSpeciesWhy(Request):
    """Say why a species has changed, or why it died out. It reads many births, so ask seldom."""

    reply = replies.SpeciesWhy
    ask: Literal["why_species"]
    id: Whole = setting(..., "The species' id.", ID)


class GetFoodWeb(Request):
    """Say what each living species has eaten lately."""

    reply = replies.FoodWeb
    ask: Literal["food_web"]


class GetMembers(Request):
    """Say where the living members of a species, or a creature's living descendants, are."""

    reply = replies.Members
    ask: Literal["members"]
    species: Whole | None = setting(None, "Only this species.", ID)
    ancestor: Whole | None = setting(None, "Only this creature's descendants.", ID)


class GetChronicle(Request):
    """Send the latest entries of the chronicle."""

    reply = replies.Chronicle
    ask: Literal["chronicle"]


class GetDigest(Request):
    """Hash the world's state."""

    reply = replies.Digest
    ask: Literal["digest"]


class SetSpeed(Action):
    """Pause, or run."""

    ask: Literal["speed"]
    speed: Annotated[float | Literal["top"], WrapValidator(_number_or_top)] = setting(
        ..., "Times real time; 0 pauses.", (0, 1000)
    )


class SkipAhead(Action):
    """Run at top speed until there is news, and then at 1x. Setting the speed stops it."""

    ask: Literal["skip"]


class Step(Action):
    """Pause, and run some ticks."""

    ask: Literal["step"]
    ticks: Whole = setting(1, "How many.", (1, 1000))


class Seek(Action):
    """Pause at another tick of the timeline. The future is kept until the game goes on."""

    ask: Literal["seek"]
    tick: Whole = setting(..., "From the timeline's first to its last.", ID)


class Apply(Action):
    """Change the world."""

    reply = replies.Applied
    ask: Literal["apply"]
    command: Command = setting(..., "The change.")
    continues: bool = setting(False, "Undo it together with the last, as in a brush stroke.")


class Undo(Action):
    """Go back to the moment before the last change, or bring back what was set aside since."""

    ask: Literal["undo"]


class Redo(Action):
    """Bring back what undo last set aside."""

    ask: Literal["redo"]


class Fork(Action):
    """Begin an untouched twin of the world from now, for the charts to compare with."""

    ask: Literal["fork"]


class Unfork(Action):
    """Set the twin aside."""

    ask: Literal["unfork"]


class Rename(Request):
    """Name a creature. An empty name gives it back its own."""

    reply = replies.Portrait
    ask: Literal["rename"]
    id: Whole = setting(..., "The creature's id.", ID)
    name: Name = setting(..., "Its new name.")


class RenameSpecies(Request):
    """Name a species. An empty name gives it back its own."""

    reply = replies.SpeciesPage
    ask: Literal["rename_species"]
    id: Whole = setting(..., "The species' id.", ID)
    name: Name = setting(..., "Its new name.")
