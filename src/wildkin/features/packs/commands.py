"""A host's command for packs."""

from typing import TYPE_CHECKING, Literal

from wildkin.runtime.errors import WildkinError
from wildkin.scenario.commands import ID_RANGE, Id, OnCreature
from wildkin.scenario.fields import setting

if TYPE_CHECKING:
    from wildkin.engine.engine import Engine


class JoinPack(OnCreature):
    """Put a creature, with any that it leads, in another's pack. It stays by the usual rules."""

    command: Literal["join_pack"] = "join_pack"
    mate: Id = setting(..., "The id of any member of that pack.", ID_RANGE)

    def execute(self, engine: "Engine") -> None:
        from wildkin.features.packs.joining import join

        row, mate = engine.row_of(self.id), engine.row_of(self.mate)
        kinds = [engine.names.kinds[engine.state.creatures[it].kind] for it in (row, mate)]
        if not engine.scenario.biologies[kinds[0]].pack.enabled:
            raise WildkinError(
                f"Creature {self.id} has no packs. Set kinds.{kinds[0]}.pack.enabled."
            )
        if kinds[0] != kinds[1]:
            raise WildkinError(f"A pack is of one kind, and these are {kinds[0]} and {kinds[1]}.")
        join(engine, row, mate)
