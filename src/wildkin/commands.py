"""The changes that `World.apply` can make to a world: every command in the files below."""

from typing import TYPE_CHECKING, Annotated, Any, Union

from pydantic import Field

from wildkin.features.actors.commands import *  # noqa: F403
from wildkin.features.fences.commands import *  # noqa: F403
from wildkin.features.hand.commands import *  # noqa: F403
from wildkin.features.homes.commands import *  # noqa: F403
from wildkin.features.meat.commands import *  # noqa: F403
from wildkin.features.packs.commands import *  # noqa: F403
from wildkin.features.seasons.commands import *  # noqa: F403
from wildkin.features.taming.commands import *  # noqa: F403
from wildkin.features.wounds.commands import *  # noqa: F403
from wildkin.runtime.errors import WildkinError
from wildkin.scenario.commands import BaseCommand
from wildkin.scenario.commands import Configure as Configure
from wildkin.sim.body.commands import *  # noqa: F403
from wildkin.sim.food.commands import *  # noqa: F403
from wildkin.sim.land.commands import *  # noqa: F403

# By their names in TOML and the protocol. The base classes have no such name.
COMMANDS: dict[str, type[BaseCommand]] = {
    it.model_fields["command"].default: it
    for _, it in sorted(globals().items())
    if isinstance(it, type) and issubclass(it, BaseCommand)
    if not it.model_fields["command"].is_required()
}

if TYPE_CHECKING:
    Command = BaseCommand
else:  # pydantic needs the union to read a command from JSON
    Command = Annotated[Union[*COMMANDS.values()], Field(discriminator="command")]
    __all__ = ["Command", *(command.__name__ for command in COMMANDS.values())]


def validated(given: Any) -> Command:
    """A checked copy. A command may have come from model_copy, or had its dicts changed since."""
    if type(given) not in COMMANDS.values():
        raise WildkinError(f"{given!r:.60} is not a command. Use one from wildkin.commands.")
    command: Command = type(given)(**vars(given))
    return command
