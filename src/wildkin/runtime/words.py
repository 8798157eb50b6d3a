"""A scenario's names, and numbers of things, as people write them."""

import re

IRREGULAR_PLURALS = {
    "calf": "calves", "goose": "geese", "leaf": "leaves", "louse": "lice", "mouse": "mice",
    "ox": "oxen", "wolf": "wolves", "child": "children",
    **{same: same for same in ("bison", "deer", "elk", "fish", "moose", "sheep", "species")},
}  # fmt: skip


def spaced(name: str) -> str:
    """apple_tree is "apple tree". It is for a scenario's names, never for a player's own text."""
    return name.replace("_", " ")


def plural(noun: str) -> str:
    """Such as apple trees, foxes or grey wolves. web/src/words.ts has the same rules."""
    front, space, last = spaced(noun).rpartition(" ")
    if irregular := IRREGULAR_PLURALS.get(last.lower()):
        return front + space + last[0] + irregular[1:]
    last = re.sub(r"(?<=[^aeiou])y$", "ie", last)
    return front + space + last + ("es" if last.endswith(("s", "x", "z", "ch", "sh")) else "s")


def counted(number: float, noun: str) -> str:
    """To the nearest whole one, such as 1 tile or 1,200 apple trees."""
    return f"{round(number):,} {spaced(noun) if round(number) == 1 else plural(noun)}"
