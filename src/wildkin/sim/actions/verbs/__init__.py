"""The functions that a verb's file may define, and the dispatch to them.

`settle(verb, (model, state, scratch, row))` calls `settle` in that verb's file, or the default
below if the file has none. A verb that needs none of these functions needs no file.
"""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any, TypeVar, TypeVarTuple

from wildkin.engine.params import ActionParams, Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State, Sward
from wildkin.runtime.backend import inlined
from wildkin.runtime.grid import Sighting
from wildkin.runtime.rng import Key
from wildkin.runtime.tables import Table
from wildkin.sim.actions.settings import VERBS, Target, VerbProperties
from wildkin.sim.mind.search import Search

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


def functions_of(verb: str, properties: VerbProperties) -> dict[str, Any]:
    """Load a verb's file, and check that it defines the functions that its row calls for."""
    module = f"{__name__}.{verb}"
    functions = vars(import_module(module)) if find_spec(module) else {}
    searched = (Target.FOOD, Target.OBJECT, Target.CREATURE)
    needed = {
        "weigh": properties.target in searched and not properties.by_feature,
        "weigh_tile": properties.target == Target.TILE and not properties.by_feature,
        "heading": properties.moves,
        "settle": properties.settles,
    }
    for name, is_needed in needed.items():
        if is_needed != (name in functions):
            fault = "must define" if is_needed else "has no use for"
            raise TypeError(f"By its row in Verb, sim/actions/verbs/{verb}.py {fault} {name}().")
    return functions


_FUNCTIONS = [functions_of(verb, properties) for verb, properties in VERBS.items()]


def _by_verb(default: Callable[[*Arguments], Result]) -> Callable[[int, tuple[*Arguments]], Result]:
    """Chain the verbs' functions of one name. Once inlined, the chain is a plain if-elif."""

    def link(code: int, function: Any, otherwise: Any) -> Any:
        def last(verb: int, arguments: Any) -> Any:
            return function(*arguments)

        def branch(verb: int, arguments: Any) -> Any:
            return function(*arguments) if verb == code else otherwise(verb, arguments)

        chosen = branch if otherwise else last
        chosen.__qualname__ = f"{default.__name__}_{code}"  # cached kernels are linked by name
        return inlined(chosen)

    chain: Callable[[int, tuple[*Arguments]], Result] = link(len(VERBS), inlined(default), None)
    for code, functions in reversed(list(enumerate(_FUNCTIONS))):
        if default.__name__ in functions:
            chain = link(code, functions[default.__name__], chain)
    return chain


@_by_verb
def is_able(model: Model, state: State, me: Creature, action: ActionParams) -> bool:
    """Return whether the creature's body can do the action, whatever is around it."""
    return not action.by_feature


@_by_verb
def is_futile(model: Model, state: State, search: Search) -> bool:
    """Return True if `weigh` would keep nothing, whatever it was shown. This saves a search."""
    return False


@_by_verb
def weigh(model: Model, state: State, search: Search, seen: Table[Sighting]) -> int:
    """Shortlist the things or creatures seen that will do as targets, and return how many."""
    return 0


@_by_verb
def spares(model: Model, state: State, row: int, other_row: int) -> bool:
    """Return whether it passes over a creature that `weigh` kept. This is for a slow test."""
    return False


@_by_verb
def weigh_tile(
    model: Model, state: State, search: Search, tile: Sward, distance: float
) -> tuple[bool, float]:
    """Return whether a tile will do as a target, and its appeal."""
    return False, 0.0


@_by_verb
def heading(
    model: Model, state: State, scratch: Scratch, row: int, key: Key, found: Table[Sighting]
) -> float:
    """Return the direction, in radians, in which a verb that moves takes the creature."""
    return 0.0


@_by_verb
def settle(model: Model, state: State, scratch: Scratch, row: int) -> bool:
    """Apply a finished bout, and return whether it succeeded. Only a success fulfils needs."""
    return True
