"""Settings of parenting."""

from wildkin.features.company.settings import (
    COMPANY_BYTES,
    actions_with,
    of_following,
    unless_enabled,
)
from wildkin.scenario.fields import FAR, NumberOrGene, Section, setting
from wildkin.scenario.hooks import Footprint, Reason, Scope, Unused


class Parenting(Section):
    """Until it is grown, a creature keeps up with a parent as it roams, and both parents feed and
    guard it. A parent stands by it while it is hunted or, with an action that has the verb defend,
    charges at what threatens it."""

    enabled: bool = setting(False, "Whether it follows a parent, and cares for its own young.")
    spacing: NumberOrGene = setting(2, "Tiles within which the young keep to a parent.", (0.1, FAR))
    range: NumberOrGene = setting(30, "A parent that is further off is lost to it.", (0, FAR))
    feed: NumberOrGene = setting(
        2, "The multiple of its own upkeep that a parent feeds to each within spacing.", (0, 100)
    )
    reach: NumberOrGene = setting(
        6, "A parent guards young that are this near, unless it sleeps, hides or flees.", (0, FAR)
    )
    guard: NumberOrGene = setting(
        1, "The multiple of its own toughness times size that it then adds to theirs.", (0, 100)
    )
    devotion: NumberOrGene = setting(
        20, "The score for charging, or standing by. Below the bias of fleeing, it flees.", (0, 100)
    )

    def unused(self, scope: Scope) -> Unused:
        yield from unless_enabled(scope, "defend")
        yield from of_following(scope)
        if self.enabled and self.feed != 0:
            yield ["parenting.spacing", "mind.critical"], None
        if not actions_with(scope, "defend", "roam"):
            yield ["parenting.devotion"], Reason("actions", "has none with the verb defend or roam")

    def footprint(self, scope: Scope) -> Footprint:
        return Footprint(creature_bytes=COMPANY_BYTES + 18)
