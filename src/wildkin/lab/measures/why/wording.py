"""Changes and selection as sentences for a player."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

from wildkin.lab.measures.why.fitness import BIRTHS
from wildkin.lab.measures.why.gradients import Selection
from wildkin.runtime.words import spaced
from wildkin.scenario.schema import Biology
from wildkin.sim.body.settings import FEATURES

Naming = Callable[[int], str]  # from a species' id to such as "the Tovevil"

UNMEASURED = "Too few of their lives are on record to tell why."

_EXTREMES = {  # by setting of the body: the quarter with the least of it, and with the most
    "size": ("the smallest quarter", "the biggest quarter"),
    "speed": ("the slowest quarter", "the fastest quarter"),
    "weapon": ("the worst-armed quarter", "the best-armed quarter"),
    "toughness": ("the least protected quarter", "the best-protected quarter"),
    "sight": ("the quarter with the poorest sight", "the quarter with the keenest sight"),
    "reach": ("the quarter with the shortest reach", "the quarter with the longest reach"),
    "warmth": ("the quarter least fit for the cold", "the quarter best fit for the cold"),
}
_FATES = {
    "hunted": "were killed",
    "starvation": "starved",
    "breeding": "died in breeding",
    "removed": "were removed",
    "culled": "were culled",
    "chance": "died by chance",
}
_LEAST_RATIO = 1.05  # of two rates, to be worth quoting


class Trait(NamedTuple):
    """The words for a gene."""

    subject: str
    quarters: tuple[str, str]  # that with the least of it, and that with the most
    number: Callable[[float], str] = "{:.0%}".format
    verbs: tuple[str, str] = ("fell", "rose")
    unit: str = ""


def trait_of(rules: Biology, gene: str) -> Trait:
    """A scenario names its own genes, so the words go by the settings that use each."""
    name, (low, high), diet = spaced(gene), rules.genes[gene].range, rules.diet
    gut = {"plants": diet.plants, "carrion": diet.carrion, "fresh kills": diet.prey, **diet.shares}
    match _uses(gene, gut), _uses(gene, diet.tastes), _uses(gene, dict(rules.looks)):
        case [food], _, _:
            able = _quarters(f"least able to digest {food}", f"best able to digest {food}")
            return Trait(f"their gut's share for {food}", able)
        case _, [food], _:
            fond = _quarters(f"least fond of {food}", f"fondest of {food}")
            return Trait(f"their taste for {food}", fond)
        case _, _, ["red", "green", "blue"]:
            return Trait("their paleness", ("the darkest quarter", "the palest quarter"))
        case _, _, ["red" | "green" | "blue" as colour]:
            tinted = _quarters(f"with the least {colour}", f"with the most {colour}")
            return Trait(f"the {colour} in their coats", tinted)

    def place(value: float) -> str:
        return f"{(value - low) / (high - low):.0%}"

    if part := rules.parts.get(gene):
        quarters = _quarters(f"with the smallest {name}", f"with the largest {name}")
        if gains := [effect for effect, factor in part.effects.items() if factor > 1]:
            quarters = _EXTREMES.get(max(gains, key=part.effects.__getitem__), quarters)
        return Trait(f"their {name}", quarters, place, ("shrank", "grew"), " of full size")
    quarters = _quarters(f"with the lowest {name}", f"with the highest {name}")
    for setting in _uses(gene, {it: getattr(rules.body, it) for it in _EXTREMES})[:1]:
        quarters = _EXTREMES[setting]
    places = max(0, 1 - math.floor(math.log10((high - low) / 2)))  # enough to show any change
    # Such as "their speed fell". But neither "their legs" nor "their hunger 75" can fall.
    is_noun = not (name[-1].isdigit() or name in FEATURES)
    subject = f"their {name}" if is_noun else f"their gene for {name}"
    return Trait(subject, quarters, f"{{:,.{places}f}}".format)


def _uses(gene: str, settings: Mapping[str, object]) -> list[str]:
    return [spaced(name) for name, value in settings.items() if value == gene]


def _quarters(least: str, most: str) -> tuple[str, str]:
    return f"the quarter {least}", f"the quarter {most}"


def change(trait: Trait, before: float, after: float, span: str) -> str:
    amounts = f"from {trait.number(before)} to {trait.number(after)}{trait.unit}"
    return _sentence(trait.subject, trait.verbs[after > before], amounts, span)


def drift(lately: str, is_meddled: bool) -> str:
    """`lately` gives the time that was measured, if that is not the whole time of the change."""
    meddling = " or from the adding and editing of creatures" * is_meddled
    return _sentence(lately, f"no selection was found, so this can't be told from drift{meddling}")


def selection(
    trait: Trait, found: Selection, is_opposed: bool, lately: str, name_of: Naming
) -> str:
    against = "selection worked against this:" * is_opposed
    return _sentence(lately, against, trait.quarters[found.direction < 0], _fate(found, name_of))


def _fate(found: Selection, name_of: Naming) -> str:
    if found.through is None:
        return "left fewer young than the rest, for no one clear reason"
    if found.through == "old_age":  # all die of something, so a rate would mislead
        return "died of old age sooner than the rest"
    # The ratio is of all in the quarter, so their other genes can hide this one's effect.
    ratio = found.ratio or 1
    if found.through == BIRTHS:
        if ratio * _LEAST_RATIO > 1:
            return "bred less often, other things being equal"
        return f"bred {1 - ratio:.0%} less often than the rest"
    fate = _FATES.get(found.through, f"died of {spaced(found.through)}")
    often = (
        f"{_times(ratio)} the rest"
        if ratio >= _LEAST_RATIO
        else "more often, other things being equal"
    )
    if found.killer is None:
        return f"{fate} {often}"
    share = "mostly" if found.is_mostly_killer else "above all"
    return f"{fate} {often}, {share} by {name_of(found.killer)}"


def _times(ratio: float) -> str:
    if ratio < 1.95:
        return f"{ratio - 1:.0%} more often than"
    times = f"{ratio:.2g}" if ratio < 10 else f"{ratio:,.0f}"
    return "twice as often as" if times == "2" else f"{times} times as often as"


def _sentence(*phrases: str) -> str:
    text = " ".join(filter(None, phrases))
    return f"{text[0].upper()}{text[1:]}."
