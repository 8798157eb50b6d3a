"""Settings of immigration."""

from wildkin.scenario.fields import LONG, Section, Whole, require, setting
from wildkin.scenario.hooks import Footprint, Scope


class Immigration(Section):
    """While a kind is below its numbers.range, young adults arrive on the outermost ground that
    suits it. Their genes are drawn from each gene's start, as founders' are. Each is counted, and
    its energy is booked as imported."""

    enabled: bool = setting(False, "Whether any arrive.")
    group: Whole = setting(2, "How many arrive together, if the range has room.", (1, 100))
    interval: float = setting(30, "The least seconds between one group and the next.", (1, LONG))
    unseen: float = setting(30, "None arrives within this many tiles of an actor.", (0, 10_000))

    def check_in(self, scope: Scope) -> None:
        bounds = scope.biology.numbers.range
        require(
            not self.enabled or (bounds and bounds[0]),
            "immigration.enabled",
            f"needs to know how few is too few. Give {scope.kind} a numbers.range that begins "
            "above 0, such as [6, 14].",
        )

    def footprint(self, scope: Scope) -> Footprint:
        return Footprint(creature_bytes=1)
