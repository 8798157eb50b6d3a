"""A user's own parameters, which the engine keeps and never reads."""

import math
from collections.abc import Mapping
from typing import Annotated, Any, NoReturn

from pydantic import AfterValidator

from wildkin.runtime.errors import WildkinError, nearest
from wildkin.scenario.fields import Name
from wildkin.scenario.problems import SettingError, show

MAX_PARAMETERS = 256
MAX_LETTERS = 10_000
ABOUT = (
    "Your own numbers, text and flags, by name, which your functions read from "
    "world.parameters. The engine doesn't read them."
)
_SORTS = {bool: "true or false", int: "a number", float: "a number", str: "text"}


def _valid(value: Any) -> Any:
    if type(value) not in _SORTS:
        raise ValueError(f"must be a number, text, true or false, not {show(value)}.")
    if isinstance(value, str):
        if len(value) > MAX_LETTERS:
            raise ValueError(f"has over {MAX_LETTERS:,} characters, the limit. Shorten it.")
    elif not (abs(value) < 2**63 if isinstance(value, int) else math.isfinite(value)):
        raise ValueError(f"must be a finite number that fits in 64 bits, not {show(value)}.")
    return value


def _few(table: dict[str, Any]) -> dict[str, Any]:
    if len(table) > MAX_PARAMETERS:
        raise ValueError(f"has over {MAX_PARAMETERS} names, the limit. Remove some.")
    return table


Parameters = Annotated[dict[Name, Annotated[Any, AfterValidator(_valid)]], AfterValidator(_few)]


def check_changes(changes: Mapping[str, Any], known: Mapping[str, Any], may_add: bool) -> None:
    """Refuse a name that is probably misspelt, and a value of another sort than it had."""
    for name, value in changes.items():
        if name not in known:
            if not may_add:
                raise SettingError(("parameters", name), f"does not exist. {_hint(name, known)}")
        elif (sort := _SORTS.get(type(known[name]))) and sort != _SORTS.get(type(value)):
            raise SettingError(("parameters", name), f"must be {sort}, not {show(value)}.")


def _hint(name: str, known: Mapping[str, Any]) -> str:
    if match := nearest(name, known):
        return f"Did you mean {match}?"
    return (
        "Declare it under [parameters] in the scenario, or set parameters to a whole table, "
        f"as in parameters={{{name}=1}}."
    )


class ParameterValues(dict[str, Any]):
    """A copy of the parameters, which says how to mend a misspelt name."""

    def __missing__(self, name: str) -> NoReturn:
        raise WildkinError(f"parameters.{name} does not exist. {_hint(str(name), self)}")
