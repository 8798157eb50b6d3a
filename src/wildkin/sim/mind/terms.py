"""The named terms that add up to an option's score: how one is recorded, and its words."""

from collections.abc import Iterable, Mapping

from wildkin.engine.codes import NONE, OUTSIDE_TERMS, Term
from wildkin.engine.names import Names
from wildkin.engine.state import State
from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Array

NOTHING_PRESSES = "it is what there is to do when nothing presses"
# A loop over so many compiles to a few moves. One of unknown length is slow even when it is empty.
CORE_TERMS = len(Term)


@inlined
def noted(terms: Array, term: int, amount: float) -> float:
    """As `recorded`, but quicker, for the first pass to score an option."""
    terms[term] = amount
    return amount


@inlined
def recorded(terms: Array, term: int, amount: float) -> float:
    """Record an amount among an option's terms, and return it to be added to the score.

    Every later pass that scores does so by `option.score += recorded(...)`. `term` is a position in
    `Names.terms`.
    """
    terms[term] += amount
    return amount


@inlined
def keep_usual_terms(state: State, row: int, rank: int, terms: Array) -> None:
    """Give one of a creature's kept options those of its terms that every world keeps."""
    for term in range(OUTSIDE_TERMS, CORE_TERMS):
        state.terms[row, rank, term - OUTSIDE_TERMS] = terms[term]


@inlined
def keeps_other_terms(state: State) -> bool:
    return bool(state.outside_terms.shape[1] or OUTSIDE_TERMS + state.terms.shape[2] > CORE_TERMS)


@inlined
def keep_other_terms(state: State, row: int, rank: int, terms: Array) -> None:
    for outside in state.outside_terms[row]:
        for term in range(OUTSIDE_TERMS):
            outside.amounts[rank, term] = terms[term]
    for term in range(CORE_TERMS, len(terms)):
        state.terms[row, rank, term - OUTSIDE_TERMS] = terms[term]


@inlined
def kept_term(state: State, row: int, rank: int, term: int) -> float:
    if term >= OUTSIDE_TERMS:
        return float(state.terms[row, rank, term - OUTSIDE_TERMS])
    if not state.outside_terms.shape[1]:
        return 0.0
    return float(state.outside_terms[row, 0].amounts[rank, term])


def core_words(names: Names, need: int, levels: Array, bias: float, target: str) -> dict[str, str]:
    """What each term of the scorers means, for an action that sees to `need`."""
    name = "" if need == NONE else names.needs[need]
    return {
        **{
            f"need_{each}": f"{each} is {level:.0%} met, and its nature values this"
            for each, level in zip(names.needs, levels, strict=True)
        },
        "urgency": f"{name} is past its threshold",
        "commitment": f"it is already seeing to {name}",
        "desperation": f"neglecting {name} could kill it",
        "bias": "this comes before other things" if bias > 0 else "it would rather not",
        "appeal": target,
        "attachment": "it wants to keep up",
    }


def in_words(
    names: Names, terms: Iterable[float], words: Mapping[str, str]
) -> tuple[dict[str, float], list[str]]:
    """An option's terms by name, in the order of `words`, and a clause for each that is notable."""
    amounts = dict(zip(names.terms, map(float, terms), strict=True))
    named = {name: amounts[name] for name in words if amounts.get(name)}
    return named, [f"{words[name]} ({it:+.2f})" for name, it in named.items() if round(it, 2)]
