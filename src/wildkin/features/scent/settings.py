"""Settings of scent: its channels, the air that carries them, and what creatures make of them."""

from wildkin.scenario.fields import FAR, Name, NumberOrGene, Section, Whole, setting
from wildkin.sim.land.settings import Map


class Scent(Section):
    """A channel of scent. It means only what each creature's `smell` makes of it. With no
    channels, scent is off."""

    about: str = setting("", "What it is, in words.")
    half_life: float = setting(8, "Seconds in which a mark fades by half.", (0.1, 10_000))
    half_distance: float = setting(
        3, "Tiles over which it weakens by half as it spreads.", (0.1, FAR)
    )


class Air(Section):
    """The coarse grid that holds scent."""

    cell: Whole = setting(3, "Tiles along the side of a cell.", (1, 64))
    interval: float = setting(
        0.5, "Seconds between markings. At each, scent spreads by one cell.", (0.001, 60)
    )
    faintest: float = setting(0.02, "A weaker mark is gone.", (0.0001, 1))

    def shape(self, land: Map) -> tuple[int, int]:
        """Return the rows and columns of the grid."""
        return -(-land.height // self.cell), -(-land.width // self.cell)


class Smell(Section):
    """What a creature leaves on each channel of scent, and how each turns it while it roams. A
    channel that is not given counts as 0."""

    emits: dict[Name, NumberOrGene] = setting({}, "The strength of the marks it leaves.", (0, 1))
    responses: dict[Name, NumberOrGene] = setting(
        {},
        "The pull of a scent at full strength, against its heading's 1. Below 0, it avoids it.",
        (-100, 100),
    )
    courting_emits: dict[Name, NumberOrGene] = setting(
        {}, "Added to emits while it is willing to mate, up to 1 in all.", (0, 1)
    )
    courting_responses: dict[Name, NumberOrGene] = setting(
        {}, "Added to responses while it is willing to mate.", (-100, 100)
    )
