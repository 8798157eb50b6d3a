"""Settings of a kind's numbers."""

from wildkin.scenario.fields import FAR, Maybe, Section, WholeRange, require, setting
from wildkin.scenario.hooks import Reason, Scope, Unused, keys_in
from wildkin.scenario.limits import MAX_CREATURES


class Numbers(Section):
    """A range for how many of a kind there are, eggs included. It acts only through breeding, so
    a kind that starves or is hunted out still falls below it."""

    switch = "range"

    range: Maybe[WholeRange] = setting(
        None,
        "The fewest that there should be, and the most. Births stop there.",
        (0, MAX_CREATURES),
    )
    margin: float = setting(
        0.35,
        "The share of the range, at each end, in which breeding is slowed or hurried. It is never "
        "hurried with twice the fewest.",
        (0, 0.5),
    )
    haste: float = setting(
        3,
        "How many times as soon it is ready to breed again, at the bottom of the range.",
        (1, 100),
    )
    mate_range: float = setting(FAR, "How far off it finds mates, at the bottom.", (0, FAR))

    def check_in(self, scope: Scope) -> None:
        require(
            not self.range or self.range[1] > 0,
            "numbers.range",
            "must end at 1 or more. For a kind that never breeds, remove its action of mating.",
        )

    def unused(self, scope: Scope) -> Unused:
        if self.range and not self.range[0]:
            yield keys_in("numbers", "haste mate_range"), Reason("numbers.range", "begins at 0")

    def advice(self, scope: Scope) -> list[str]:
        founders = scope.scenario.number_of(scope.scenario.kinds[scope.kind])
        if not self.range or founders <= self.range[1]:
            return []
        return [
            f"kinds.{scope.kind} begins with {founders:,}, and numbers.range ends at "
            f"{self.range[1]:,}. None will be born until the rest have died."
        ]
