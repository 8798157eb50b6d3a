"""The names that creatures have until a player gives them others."""

_BEGINNINGS = (
    "Pip", "Mol", "Bram", "Tul", "Fen", "Wil", "Nim", "Jun", "Clov", "Pop", "Mar", "Tans", "Os",
    "Bib", "Lum", "Sor", "Dun", "Kip", "Mab", "Ren", "Quil", "Hob", "Zin", "Yar", "Ott", "Flor",
    "Tob", "Wim", "Ond", "Pem", "Sab", "Lark", "Mil", "Ev", "Bod", "Tam", "Ros",
)  # fmt: skip
_ENDINGS = (
    "o", "a", "i", "et", "in", "er", "ow", "el", "ie", "us", "ette", "ins", "ara", "ido", "ola",
    "en", "ick", "ory", "u", "ina", "ary", "ock", "umi",
)  # fmt: skip


def given_name(seed: int, creature_id: int) -> str:
    """The two lists' lengths share no factor, so 851 ids in a row all get different names."""
    number = seed * 131 + creature_id
    return _BEGINNINGS[number % len(_BEGINNINGS)] + _ENDINGS[number * 7 % len(_ENDINGS)]
