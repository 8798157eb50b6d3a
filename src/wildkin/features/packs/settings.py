"""Settings of packs."""

from wildkin.features.company.settings import COMPANY_BYTES, actions_with, of_following
from wildkin.scenario.fields import FAR, NumberOrGene, Section, setting
from wildkin.scenario.hooks import Footprint, Reason, Scope, Unused


class Packs(Section):
    """Adults of a kind that meet form a pack, which keeps up with its leader as it roams. When one
    hunts or feeds at a kill, the others join in. The young belong to a parent's pack."""

    enabled: bool = setting(False, "Whether it lives in packs.")
    members: NumberOrGene = setting(6, "The most adults in a pack that it leads or joins.", (1, 32))
    spacing: NumberOrGene = setting(3, "Tiles within which it keeps to the leader.", (0.1, FAR))
    range: NumberOrGene = setting(
        30, "It leaves a leader that is further off, and joins no hunt that is.", (0, FAR)
    )
    reach: NumberOrGene = setting(
        8, "It helps mates that are this near, unless it sleeps, hides or flees.", (0, FAR)
    )
    help: NumberOrGene = setting(
        1, "The multiple of its own weapon times size that it then adds to theirs.", (0, 100)
    )
    loyalty: NumberOrGene = setting(
        1, "The score for joining a mate's hunt, hungry or not. At 0 it joins none.", (0, 100)
    )

    def unused(self, scope: Scope) -> Unused:
        yield from of_following(scope)
        if not actions_with(scope, "hunt"):
            yield ["pack.loyalty"], Reason("actions", "has none with the verb hunt")

    def footprint(self, scope: Scope) -> Footprint:
        return Footprint(creature_bytes=COMPANY_BYTES + 10)
