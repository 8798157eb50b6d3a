"""A line about a species, made from its genes."""

import math

from wildkin.records.phenotype import Phenotype, Setting
from wildkin.runtime.words import spaced

NOTABLE = 0.15  # how far from the middle of its range a gene must be to be mentioned
MAX_MENTIONS = 2  # of each sort: build, markings and ways
_COLOURS = {
    "black": "#1c1c1c", "charcoal": "#454545", "grey": "#858585", "silver": "#bdbdbd",
    "white": "#f2f2f2", "cream": "#efe3bd", "sandy": "#cdb581", "tawny": "#b5803f",
    "brown": "#7d5a3a", "dark brown": "#45301f", "russet": "#9c4a2a", "red": "#c9302c",
    "wine-red": "#6b2032", "orange": "#e8862a", "golden": "#e3c13c", "olive": "#7c7c3c",
    "lime-green": "#a4d24a", "sage-green": "#93ab82", "pale green": "#bfe6b4", "green": "#47953f",
    "dark green": "#2a4d33", "moss-green": "#50592f", "slate-grey": "#626b70",
    "dun": "#8f7c60", "khaki": "#8f9168",
    "teal": "#2f8582", "turquoise": "#5fd0c4", "pale blue": "#b4d3ec",
    "slate-blue": "#5c7391", "blue": "#3562c9", "navy": "#1f2a5c", "purple": "#6d3a94",
    "lilac": "#b9a0dc", "mauve": "#9c7088", "magenta": "#c93a9c", "pink": "#eea4b4",
}  # fmt: skip

Trait = tuple[Setting | None, str, str]  # what sets it, and the words for little and much of it


def describe(typical: Phenotype) -> str:
    """Such as: A small, swift, sandy grazer with bold stripes. It feeds on melon."""
    body, figure = typical.rules.body, typical.rules.figure
    build = _notable(
        typical,
        (body.size, "small", "large"),
        (body.speed, "slow", "swift"),
        (body.sight, "short-sighted", "sharp-eyed"),
        (body.life_span, "short-lived", "long-lived"),
    )
    markings = _notable(
        typical,
        (figure.legs, "short legs", "long legs"),
        (figure.girth, "lean flanks", "a round belly"),
        (figure.stripes, "", "bold stripes"),
        (figure.spots, "", "thick spots"),
        (figure.neck, "", "a long neck"),
        (figure.fangs, "", "long fangs"),
        (figure.armour, "", "heavy armour"),
        (figure.fur, "", "thick fur"),
    )
    ways = _notable(
        typical,
        (typical.rules.flocking.cohesion, "roams alone", "keeps to its kin"),
        (typical.flee_range(), "is slow to take fright", "bolts early"),
    )
    adjectives = ", ".join([*build, _colour_name(typical.coat())])
    article = "An" if adjectives[0] in "aeiou" else "A"
    marked = f" with {_listed(markings)}" if markings else ""
    habits = _listed([_meals(typical), *ways], ", and ")
    return f"{article} {adjectives} {typical.guild}{marked}. It {habits}."


def _notable(typical: Phenotype, *traits: Trait) -> list[str]:
    """Words for the genes that are furthest from the middle of their ranges."""
    leanings = {}
    for setting, little, much in traits:
        leaning = typical.place(setting) - 0.5 if isinstance(setting, str) else 0
        if abs(leaning) >= NOTABLE and (words := much if leaning > 0 else little):
            leanings[words] = abs(leaning)
    furthest = sorted(leanings, key=lambda words: -leanings[words])[:MAX_MENTIONS]
    return [words for words in leanings if words in furthest]


def _meals(typical: Phenotype) -> str:
    if typical.guild == "hunter":
        return "kills its own food"
    if typical.guild == "scavenger":
        return "lives on carrion"
    tastes = typical.diet().foods
    best = [spaced(name) for name in tastes if 2 * tastes[name] > max(tastes.values())]
    return f"feeds on {_listed(best)}" if best else "has a taste for no food"


def _colour_name(coat: tuple[float, float, float]) -> str:
    ours = [255 * share for share in coat]
    return min(_COLOURS, key=lambda name: math.dist(ours, bytes.fromhex(_COLOURS[name][1:])))


def _listed(words: list[str], last: str = " and ") -> str:
    return last.join(filter(None, (", ".join(words[:-1]), words[-1])))
