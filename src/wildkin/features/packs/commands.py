"""A host's command for packs."""

from typing import Literal

from wildkin.scenario.commands import ID_RANGE, Id, OnCreature
from wildkin.scenario.fields import setting


class JoinPack(OnCreature):
    """Put a creature, with any that it leads, in another's pack. It stays by the usual rules."""

    native = True
    steps = ("features.packs.joining:join",)

    command: Literal["join_pack"] = "join_pack"
    mate: Id = setting(..., "The id of any member of that pack.", ID_RANGE)
