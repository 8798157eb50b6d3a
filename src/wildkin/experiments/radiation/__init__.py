"""One plant-eater becomes a food web, and where there is only one food it doesn't."""

from collections.abc import Iterator

from wildkin.experiments.claims import AtLeast, Claim, MedianWithin, above_control, percent
from wildkin.experiments.experiment import SPREADS, Chart, Reproduction, Table, bands, spreads
from wildkin.experiments.radiation.arms import (
    ARMS,
    DEFENCES,
    GENERATIONS,
    LEAST_SPECIES,
    MAX_CROSSES,
    TWIN_GENERATIONS,
    UNIFORM,
    VARIED,
)
from wildkin.experiments.radiation.measures import LEAST_MEMBERS, MEAT_SHARE
from wildkin.experiments.runs import Runs
from wildkin.records.food_web import KILLER_SHARE

_TARGET = "Our target is at least 16 of 20."
_AT_THE_END = {
    "population": "Creatures",
    "species": "Species",
    "has_both": "A killer and a scavenger",
    "has_top_killer": "A killer of killers",
}
_BODIES = {"most_developed": "The most developed part", "size_span": "Largest over smallest"}
_COURSE = {
    "first_split": "First split",
    "first_killer": "First killer",
    "return_took": "From removal to a new killer",
}
_DEFENCES = {
    "armour_hunted": "Armour, with killers",
    "armour_safe": "Armour, without",
    "speed_hunted": "Speed, with killers",
    "speed_safe": "Speed, without",
}


def claims(runs: Runs) -> Iterator[Claim]:
    yield Claim(
        claim="One species becomes five or more",
        paper=_TARGET,
        measure=f"Seeds with {LEAST_SPECIES} species of {LEAST_MEMBERS} members at generation "
        f"{GENERATIONS}, and under {MAX_CROSSES:.0%} of births between species",
        ours=runs.of(VARIED, "radiated"),
        control=runs.of(UNIFORM, "radiated"),
        rule=AtLeast(0.8),
    )
    yield Claim(
        claim="One of them is a killer",
        paper=_TARGET,
        measure=f"Seeds in which one then gets {KILLER_SHARE:.0%} of its energy from its own kills",
        ours=runs.of(VARIED, "has_killer"),
        control=runs.of(UNIFORM, "has_killer"),
        rule=AtLeast(0.8),
    )
    yield Claim(
        claim="With one plant and no carrion, it stays one",
        paper=_TARGET,
        measure=f"Seeds with no split, however brief, in {GENERATIONS} generations",
        ours=runs.of(UNIFORM, "stayed_one"),
        rule=AtLeast(0.8),
    )
    yield Claim(
        claim="A killer evolves again",
        paper="Our target is at least 8 of 10.",
        measure=f"Seeds with a killer within {GENERATIONS} generations of removing every species "
        f"that gets {MEAT_SHARE:.0%} of its energy from meat",
        ours=runs.of(VARIED, "killer_returned"),
        rule=AtLeast(0.8),
    )
    for defence, word in zip(DEFENCES, ("armoured", "fast"), strict=True):
        yield Claim(
            claim=f"Killers make prey {word}",
            paper="Our target is an interval clear of 0, for armour or for speed.",
            measure=f"Grazers' {defence}, {TWIN_GENERATIONS} generations after the first killer",
            ours=runs.of(VARIED, f"{defence}_hunted").alias("with killers"),
            control=runs.of(VARIED, f"{defence}_safe").alias("a twin in which none can hunt"),
            rule=above_control,
        )
    yield Claim(
        claim="A suitor has mates to choose among",
        paper="Our target is a median of four.",
        measure="The median number of mates that a suitor weighed",
        ours=runs.of(VARIED, "candidates"),
        rule=MedianWithin(low=4),
    )


def _charts(runs: Runs) -> Iterator[Chart]:
    yield bands(runs, "Radiation", ARMS, {"species": "Species", "killers": "Killer species"})
    titles = {"armour": "Grazers' armour", "speed": "Grazers' speed"}
    yield bands(runs, "Defences", ARMS, titles)


def _tables(runs: Runs) -> Iterator[Table]:
    crosses = spreads(runs, ARMS, {"crosses": "Births between species"}, percent)
    rows = [a | b for a, b in zip(spreads(runs, ARMS, _AT_THE_END), crosses, strict=True)]
    yield Table(f"At generation {GENERATIONS}", SPREADS, rows)
    yield Table(
        "Bodies", "Of the species' means. A part's limit is 1.", spreads(runs, ARMS, _BODIES)
    )
    yield Table("How long it takes", "In generations.", spreads(runs, [VARIED], _COURSE))
    yield Table(
        "Defences",
        "Armour is from 0 to 1, and speed in tiles a second.",
        spreads(runs, [VARIED], _DEFENCES),
    )


REPRODUCTION = Reproduction(
    title="A food web from one ancestor",
    source="Wildkin's own claims for the scenario origins",
    arms=ARMS,
    claims=claims,
    charts=_charts,
    tables=_tables,
    fitted=[
        "The plants, the overlap between foods, the parts' prices, the size of mutations and the "
        "weight of diet in similarity were chosen on seeds below 1001, so that the web arises in "
        "time. The claims therefore show that these rules can make a food web, not that any must.",
        "Creatures as unlike as species.threshold can't breed, so few births between species "
        "follow from the rules. That figure shows only that the clusters are species.",
        "The measures and rules were fixed on seeds below 1001.",
    ],
)
