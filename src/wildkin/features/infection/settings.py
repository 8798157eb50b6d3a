"""Settings of infection."""

from wildkin.scenario.fields import FAR, LONG, NumberOrGene, Section, setting
from wildkin.scenario.hooks import Footprint, Scope


class Infection(Section):
    """A sickness that passes between all kinds for which it is enabled. A creature is susceptible,
    then sick, then immune, and in time susceptible again."""

    initial = ("first_cases",)

    enabled: bool = setting(False, "Whether it can catch the sickness and pass it on.")
    first_cases: float = setting(0.02, "The chance that a founder begins sick.", (0, 1))
    spillover: float = setting(
        0, "The rate, a second, at which it catches the sickness from outside the world.", (0, 10)
    )
    range: float = setting(2, "Tiles within which it infects others while it is sick.", (0, FAR))
    transmission: float = setting(
        0.1, "The rate, a second, at which it then infects each that has no resistance.", (0, 1000)
    )
    duration: NumberOrGene = setting(30, "Seconds until it recovers, on average.", (0.001, LONG))
    immunity: NumberOrGene = setting(
        120, "Seconds for which it is then immune, on average.", (0.001, LONG)
    )
    cost: float = setting(0.5, "Energy a second that the sickness burns, at size 1.", (0, 1000))
    resistance: NumberOrGene = setting(0, "The share of infections that it escapes.", (0, 1))
    resistance_cost: float = setting(
        0.05, "Energy a second that a resistance of 1 burns, sick or not, at size 1.", (0, 1000)
    )

    def footprint(self, scope: Scope) -> Footprint:
        return Footprint(creature_bytes=17)
