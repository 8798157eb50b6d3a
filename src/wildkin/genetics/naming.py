"""Pronounceable names for species."""

from itertools import product

# No g, p or z: they begin too many rude words.
_ONSETS = ("b", "d", "f", "k", "l", "m", "n", "r", "s", "t", "v", "br", "th")
_SYLLABLES = ["".join(sounds) for sounds in product(_ONSETS, "aeiou")]
_ENDINGS = ("", "n", "l", "x", "m", "r", "s")
_NAMES = len(_SYLLABLES) ** 3 * len(_ENDINGS)
_STRIDE = 2_215_033  # shares no factor with _NAMES, so no two ids get one name


def species_name(seed: int, species: int) -> str:
    """A name depends only on the seed and the species' id, so it never changes."""
    return _spell((seed * 977 + 1 + species) * _STRIDE % _NAMES)


def species_names(seed: int, count: int) -> list[str]:
    return [species_name(seed, species) for species in range(count)]


def _spell(number: int) -> str:
    name = ""
    for _ in range(3):
        number, syllable = divmod(number, len(_SYLLABLES))
        name += _SYLLABLES[syllable]
    return (name + _ENDINGS[number]).capitalize()
