"""Pronounceable names for species."""

from collections.abc import Sequence
from itertools import product

# No g, p or z: they begin too many rude words.
_ONSETS = ("b", "d", "f", "k", "l", "m", "n", "r", "s", "t", "v", "br", "th")
_SYLLABLES = ["".join(sounds) for sounds in product(_ONSETS, "aeiou")]
_ENDINGS = ("", "n", "l", "x", "m", "r", "s")
_NAMES = len(_SYLLABLES) ** 3 * len(_ENDINGS)
_STRIDE = 2_215_033  # shares no factor with _NAMES, so no two ids get one name


def species_name(seed: int, species: int) -> str:
    """A name depends only on the seed and a number, so it never changes."""
    name, lap = _spell((seed * 977 + 1 + species) * _STRIDE % _NAMES), species // _NAMES
    return f"{name} {lap + 1}" if lap else name


def species_names(seed: int, count: int, given: Sequence[str | None] = ()) -> list[str]:
    """The first species may be given names, which no other then gets."""
    taken = set(given)
    made = (species_name(seed, number) for number in range(count + len(given)))
    fresh = (name for name in made if name not in taken)
    return [name or next(fresh) for name in [*given, *[None] * count][:count]]


def names_of(seed: int, ids: Sequence[int], given: Sequence[str | None]) -> list[str]:
    """Unless some names are given, this need not go through the species before those wanted."""
    if not any(given):
        return [species_name(seed, species) for species in ids]
    names = species_names(seed, max(ids, default=-1) + 1, given)
    return [names[species] for species in ids]


def _spell(number: int) -> str:
    name = ""
    for _ in range(3):
        number, syllable = divmod(number, len(_SYLLABLES))
        name += _SYLLABLES[syllable]
    return (name + _ENDINGS[number]).capitalize()
