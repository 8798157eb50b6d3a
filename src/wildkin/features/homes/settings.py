"""Settings of homes."""

from wildkin.features.company.settings import COMPANY_BYTES, actions_with, unless_enabled
from wildkin.scenario.fields import FAR, LONG, NumberOrGene, Section, require, setting
from wildkin.scenario.hooks import Footprint, Scope, Unused


class Home(Section):
    """A home is an object that offers the kind's action with the verb shelter. A creature moves
    into its parent's or the nearest that has room, and runs there from danger. The one that has
    lived there longest owns it. With the verb dig, the homeless dig their own."""

    enabled: bool = setting(False, "Whether it lives in a home.")
    room: NumberOrGene = setting(8, "How many of its kind can live in a home it owns.", (1, 1000))
    entrance: NumberOrGene = setting(
        0, "The size of the largest hunter that can get into a home it owns.", (0, 100)
    )
    range: NumberOrGene = setting(
        24, "It gives up a home that is further off. When content, it roams well within.", (1, FAR)
    )
    dash: NumberOrGene = setting(
        10, "It runs home from danger if home is this near, or else moves to one that is.", (0, FAR)
    )
    wait: NumberOrGene = setting(
        8, "Seconds for which it hides when a need that can kill is critical.", (0, LONG)
    )
    warmth: NumberOrGene = setting(1, "The share of the cold that it is spared inside.", (0, 1))

    def check_in(self, scope: Scope) -> None:
        if not self.enabled:
            return
        actions = actions_with(scope, "shelter")
        require(
            len(actions) == 1,
            "home.enabled",
            f'needs one action with verb = "shelter", and {scope.kind} has {len(actions)}.',
        )
        require(
            any(it.offers == actions[0] for it in scope.scenario.objects.values()),
            "home.enabled",
            f'needs an object to live in. Add [objects.burrow], with offers = "{actions[0]}".',
        )

    def unused(self, scope: Scope) -> Unused:
        yield from unless_enabled(scope, "shelter", "dig")
        if self.enabled:
            yield ["mind.critical"], None

    def footprint(self, scope: Scope) -> Footprint:
        return Footprint(creature_bytes=COMPANY_BYTES + 23, offers=True)
