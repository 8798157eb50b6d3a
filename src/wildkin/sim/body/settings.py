"""Settings of bodies: their laws, parts, eyes and looks, and how they die."""

import tomllib
from importlib import resources
from typing import Any, Literal, get_args

from wildkin.scenario.fields import (
    FAR,
    LONG,
    Curve,
    Maybe,
    Name,
    NumberOrGene,
    Range,
    Rows,
    Section,
    check_name,
    require,
    setting,
)
from wildkin.scenario.hooks import Reason, Scope, Unused


class Body(Section):
    """Physical laws. Energy is in arbitrary units and time is in seconds."""

    size: NumberOrGene = setting(1, "Scales mass, stores, bite and running cost.", (0.01, 100))
    mass: NumberOrGene = setting(100, "Energy built into a grown body of size 1.", (0.001, LONG))
    stores: NumberOrGene = setting(100, "Energy that a body of size 1 can store.", (0.001, LONG))
    upkeep: NumberOrGene = setting(0.3, "Energy burned a second at size 1.", (0, 1000))
    metabolism: NumberOrGene = setting(1, "Multiplies upkeep and every need's decay.", (0, 100))
    starves: bool = setting(True, "Whether it dies when its stores can't pay its upkeep.")
    upkeep_scaling: float = setting(0.75, "Upkeep goes as size to this power.", (0, 3))
    life_scaling: float = setting(
        0, "Life span, childhood and breeding.interval go as size to this power.", (0, 1)
    )
    speed: NumberOrGene = setting(2, "Tiles a second at a pace of 1.", (0, 50))
    running_cost: NumberOrGene = setting(
        0.04, "Energy a second at 1 tile a second; it goes as speed squared.", (0, 1000)
    )
    sight: NumberOrGene = setting(8, "How far it sees at best.", (0.1, FAR))
    life_span: NumberOrGene = setting(
        300, "The age at which it dies, but see mortality.", (1, LONG)
    )
    maturity: NumberOrGene = setting(
        0.15, "The share of its life span that a well-fed child takes to grow up.", (0.001, 1)
    )
    growth_reserve: float = setting(0.25, "It grows only while its stores are fuller.", (0, 1))
    infancy: float = setting(0.4, "The share of speed lost with none of the body grown.", (0, 1))
    frailty: float = setting(0.4, "The share of speed lost by the end of life.", (0, 1))
    frailty_power: float = setting(3, "Frailty goes as relative age to this power.", (0.1, 100))
    weapon: NumberOrGene = setting(1, "As a hunter: see the table hunting.", (0, 1000))
    toughness: NumberOrGene = setting(0.5, "As prey, its armour: see the table hunting.", (0, 1000))
    reach: NumberOrGene = setting(
        1, "The height to which it can feed at size 1. It goes as the cube root of size.", (0, 100)
    )
    warmth: NumberOrGene = setting(1, "A terrain's cold is divided by this.", (0.01, 1000))
    kill_share: float = setting(
        0.7, "As prey: the share of its carcass that hunters can eat. The rest is carrion.", (0, 1)
    )
    fresh_for: float = setting(30, "As prey: seconds until that share is carrion too.", (0, LONG))
    healing: NumberOrGene = setting(
        0.01, "The share of its health that it regains each second.", (0, 1)
    )
    lameness: NumberOrGene = setting(0, "The share of speed lost with no health left.", (0, 1))
    hearing: NumberOrGene = setting(
        1, "Multiplies the radius within which a noise startles it.", (0, 10)
    )
    nose: NumberOrGene = setting(
        16, "How far off it smells bait, and what an actor has killed.", (0, FAR)
    )

    def unused(self, scope: Scope) -> Unused:
        timed = [row.change for row in scope.scenario.interventions]
        if scope.swept and not any(it.command == "make_noise" for it in timed):
            yield ["body.hearing"], Reason("", "nothing makes a noise")
        if scope.swept and not any(getattr(it, "bait", False) for it in timed):
            yield ["body.nose"], Reason("", "nothing puts down bait")


class Mortality(Section):
    """Death by chance, in place of death exactly at the end of the life span. At each check the
    chance is weight * curve(relative age), plus each need's risk * risk_curve(level)."""

    interval: float = setting(0, "Seconds between checks; 0 for no checks.", (0, LONG))
    weight: float = setting(1, "The weight of age.", (0, 1))
    curve: Curve = setting([0, 0, 0, 0, 1], "The chance from birth to the end of life.", (0, 1))


class Eyes(Section):
    """Eyesight, from 0 to 1, is light * (dullest + (1 - dullest) * the eye colour's brightness)."""

    red: NumberOrGene = setting(1, "The red in its eyes.", (0, 1))
    green: NumberOrGene = setting(1, "The green in its eyes.", (0, 1))
    blue: NumberOrGene = setting(1, "The blue in its eyes.", (0, 1))
    dullest: float = setting(0.5, "The eyesight of black eyes in full light.", (0, 1))
    least_sight: NumberOrGene = setting(
        FAR, "How far it sees with no eyesight, if that is less than body.sight.", (0, FAR)
    )
    omniscient: bool = setting(False, "Whether it knows of targets that it can't see.")


class Looks(Section):
    """Appearance. Only the coat's colour has an effect: it can hide prey."""

    red: NumberOrGene = setting(0.5, "The red in its coat.", (0, 1))
    green: NumberOrGene = setting(0.5, "The green in its coat.", (0, 1))
    blue: NumberOrGene = setting(0.5, "The blue in its coat.", (0, 1))
    height: NumberOrGene = setting(1, "Its greatest height.", (0.01, 100))
    growth: Curve = setting([1, 1], "The share of that height, from birth to old age.", (0, 1))
    fade: Curve = setting([0, 0], "The share of its colour lost, from birth to old age.", (0, 1))


# What a host's frames carry of a creature's looks. The game draws from ANATOMY too.
FEATURES = (
    "red", "green", "blue", "eye_red", "eye_green", "eye_blue",
    "legs", "girth", "ears", "stripes", "spots", "voice",
)  # fmt: skip
Shape = Literal[
    "legs", "girth", "ears", "stripes", "spots",
    "length", "slope", "haunches", "hooves", "neck", "carriage", "head", "snout", "jaw", "fangs",
    "brow", "beak", "horns", "antlers", "ear_tips", "armour", "spines", "fur", "scales", "tail",
    "brush", "wings", "fins", "belly", "patches", "mask",
]  # fmt: skip
ANATOMY: tuple[str, ...] = tuple(shape for shape in get_args(Shape) if shape not in FEATURES)
ALL_FEATURES = (*FEATURES, *ANATOMY)

_rows = tomllib.loads(resources.files(__package__).joinpath("animals.toml").read_text("utf-8"))
ANIMALS: dict[str, dict[str, float]] = {name: _rows["plain"] | row for name, row in _rows.items()}

Pose = Literal[
    "idle", "walk", "eat", "drink", "sleep", "play", "talk", "dance", "flee", "chase", "wait",
    "swim", "held", "egg", "fly",
]  # fmt: skip
POSES: tuple[Pose, ...] = get_args(Pose)


def _feature(default: float | None, about: str) -> Any:
    return setting(default, about, (-1_000_000, 1_000_000))  # wide enough for any gene


class Figure(Section):
    """How the game draws it, beyond its looks. None of this has any effect. A number counts from 0
    to 1, and a gene by its place in its range, so any gene can be made to show. A feature that is
    not set is that of the animals it looks like, or, with none named, follows its diet."""

    stance: Literal["upright", "four_legged"] = setting("four_legged", "Its build.")
    animal: Maybe[Name] = setting(None, f"What it looks like: {', '.join(ANIMALS)}.")
    blend: Rows[NumberOrGene] = setting(
        {},
        "Animals that it looks partly like, by name. Each counts by the square of its number or "
        "its gene's value, and figure.animal counts 1.",
        (0, 1000),
    )
    eye_red: NumberOrGene = _feature(0.4, "The red in its eyes.")
    eye_green: NumberOrGene = _feature(0.28, "The green in its eyes.")
    eye_blue: NumberOrGene = _feature(0.15, "The blue in its eyes.")
    voice: NumberOrGene = _feature(0.5, "From gruff to piping.")
    legs: Maybe[NumberOrGene] = _feature(None, "From squat to leggy.")
    girth: Maybe[NumberOrGene] = _feature(None, "From lean to round.")
    ears: Maybe[NumberOrGene] = _feature(None, "From short ears to long.")
    stripes: Maybe[NumberOrGene] = _feature(None, "From plain to boldly striped.")
    spots: Maybe[NumberOrGene] = _feature(None, "From plain to thickly spotted.")
    length: Maybe[NumberOrGene] = _feature(None, "From a short body to a long one.")
    slope: Maybe[NumberOrGene] = _feature(None, "From a level back to high shoulders.")
    haunches: Maybe[NumberOrGene] = _feature(None, "From slim hind legs to a rabbit's.")
    hooves: Maybe[NumberOrGene] = _feature(None, "From paws to hooves.")
    neck: Maybe[NumberOrGene] = _feature(None, "From no neck to a giraffe's.")
    carriage: Maybe[NumberOrGene] = _feature(None, "From a head held low to one held high.")
    head: Maybe[NumberOrGene] = _feature(None, "From a small head to a large one.")
    snout: Maybe[NumberOrGene] = _feature(None, "From a flat face to a long one.")
    jaw: Maybe[NumberOrGene] = _feature(None, "From a pointed muzzle to a deep, blunt one.")
    fangs: Maybe[NumberOrGene] = _feature(None, "From none to sabre teeth.")
    brow: Maybe[NumberOrGene] = _feature(None, "From a round eye to a narrowed one.")
    beak: Maybe[NumberOrGene] = _feature(None, "From a muzzle to a beak.")
    horns: Maybe[NumberOrGene] = _feature(None, "From none, through stubs, to a ram's.")
    antlers: Maybe[NumberOrGene] = _feature(None, "From none to a stag's.")
    ear_tips: Maybe[NumberOrGene] = _feature(None, "From round ears to pointed ones.")
    armour: Maybe[NumberOrGene] = _feature(None, "From none, through plates, to a whole shell.")
    spines: Maybe[NumberOrGene] = _feature(None, "From none to a hedgehog's.")
    fur: Maybe[NumberOrGene] = _feature(None, "From sleek to shaggy, or woolly with hooves.")
    scales: Maybe[NumberOrGene] = _feature(None, "From ears and a wet nose to neither.")
    tail: Maybe[NumberOrGene] = _feature(None, "From no tail to a long one.")
    brush: Maybe[NumberOrGene] = _feature(None, "From a thin tail to a bushy one.")
    wings: Maybe[NumberOrGene] = _feature(None, "From forelegs to wings.")
    fins: Maybe[NumberOrGene] = _feature(None, "From legs to fins.")
    belly: Maybe[NumberOrGene] = _feature(None, "From one colour to a pale belly and muzzle.")
    patches: Maybe[NumberOrGene] = _feature(None, "From plain to a giraffe's patches.")
    mask: Maybe[NumberOrGene] = _feature(None, "From none, through a dark back, to a dark face.")

    def check_in(self, scope: Scope) -> None:
        if self.animal:
            check_name(self.animal, ANIMALS, f"{scope.key}.animal", "known animal")
        for name in self.blend:
            check_name(name, ANIMALS, f"{scope.key}.blend", "known animal")


EFFECTS = ("size", "weapon", "toughness", "speed", "sight", "reach", "warmth", "stores")


class Part(Section):
    """A part of the body, such as horns or a coat. The gene of the same name says how developed
    it is, from the bottom of its range to the top. If no such gene is declared, it runs from 0
    to 1."""

    max_rows = 32
    initial = ("start",)

    about: str = setting("", "What it does, in words.")
    start: Range = setting((0, 0.1), "Founders draw its gene evenly from this.", (0, 1))
    upkeep: float = setting(
        0,
        "Its price at size 1: this much energy a second, times g^2 / (1 - 0.9 g) for a part that "
        "is developed to g. So the last tenth is dear, and no part settles at its limit.",
        (0, 1000),
    )
    effects: Rows[float] = setting(
        {},
        f"What it multiplies these settings of body by, when it is whole: {', '.join(EFFECTS)}. "
        "Half developed, it multiplies by the square root.",
        (0.001, 1000),
    )
    drawn: Maybe[Shape] = setting(None, "The setting of figure that shows it.")

    def check_in(self, scope: Scope) -> None:
        for name in self.effects:
            check_name(name, EFFECTS, f"{scope.key}.effects", "setting that a part can change")
        parts = scope.biology.parts if scope.biology else {}
        alike = [name for name, part in parts.items() if self.drawn and part.drawn == self.drawn]
        require(
            len(alike) < 2,
            f"{scope.key}.drawn",
            f"would show both {' and '.join(alike[:2])} as {self.drawn}. Draw one as another.",
        )

    def unused(self, scope: Scope) -> Unused:
        name = scope.key.removeprefix("parts.")
        if name in scope.scenario.genes or name in scope.scenario.kinds[scope.kind].genes:
            yield [f"{scope.key}.start"], Reason(f"genes.{name}", "declares its gene")
