"""What `why_species` returns."""

from dataclasses import dataclass
from typing import Literal

# selected: selection favoured the change. opposed: it worked against it.
# drift: no selection was found. unmeasured: too few lives are on record to look for any.
Verdict = Literal["selected", "opposed", "drift", "unmeasured"]


@dataclass(frozen=True)
class TraitChange:
    """A gene whose mean has moved, and the selection that was found on it."""

    gene: str
    before: float
    after: float
    verdict: Verdict
    through: str | None  # "births" or a cause of death, if any one stands out
    killer: int | None  # the species most to blame, if that cause is "hunted"
    ratio: float | None  # the rate of those births or deaths in the losing quarter, over the rest's
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Extinction:
    """As in `World.extinctions()`."""

    fell: str | None  # "births" or "survival"
    cause: str | None
    killer: int | None


@dataclass(frozen=True)
class Why:
    """Print it to read it as a sentence or two."""

    species: int
    text: str
    changes: tuple[TraitChange, ...] = ()  # the selected first, and then the largest
    extinction: Extinction | None = None

    def __str__(self) -> str:
        return self.text
