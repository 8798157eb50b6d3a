"""Settings of the hours of activity."""

from wildkin.scenario.fields import NumberOrGene, Section, require, setting
from wildkin.scenario.hooks import Reason, Scope, Unused

_DUSK, _DAWN = 18, 6


class Activity(Section):
    """The hours in which it is about. Outside them it rests, by its first action with the verb
    stay or by any in which it sleeps, unless it is in danger or in dire need."""

    enabled: bool = setting(False, "Whether it keeps hours.")
    peak: NumberOrGene = setting(
        12,
        "The middle of its hours: 12 is noon and 0 is midnight. A kind whose founders' peak is in "
        "the dark sees as far by night as by day, unless it has an eyes.least_sight of its own.",
        (-24, 24),
    )
    hours: NumberOrGene = setting(14, "For how many of the 24 it is about.", (0, 24))
    drowsiness: NumberOrGene = setting(
        2, "Outside them, added to the score of resting and taken from its needs' scores.", (0, 100)
    )
    dire: NumberOrGene = setting(
        0.3,
        "It gets up when a need that can kill is below this, until that is twice as high.",
        (0, 1),
    )

    def check_in(self, scope: Scope) -> None:
        require(
            not self.enabled or any(it.verb == "stay" for it in scope.biology.actions.values()),
            "activity.enabled",
            'needs an action to rest by. Add one: actions.rest = { verb = "stay", bias = -1 }.',
        )

    def gives_night_sight(self, scope: Scope) -> bool:
        peak = self.peak
        if isinstance(peak, str):
            gene = scope.biology.genes[peak]
            peak = sum(gene.start or gene.range) / 2
        is_nocturnal = self.enabled and not _DAWN <= peak % 24 <= _DUSK
        return is_nocturnal and "least_sight" not in scope.scenario.kinds[scope.kind].eyes

    def unused(self, scope: Scope) -> Unused:
        if not scope.scenario.time.day:
            yield ["activity"], Reason("time.day", "is 0")
        elif self.gives_night_sight(scope):
            yield ["eyes.least_sight"], Reason("activity.peak", "is in the dark")
