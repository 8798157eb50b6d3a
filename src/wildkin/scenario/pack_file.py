"""Reads a fauna pack's file. A fault is a ValueError, worded to follow the path."""

import json
import re
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from wildkin.scenario.fauna import Pack
from wildkin.scenario.formats import values_in
from wildkin.scenario.problems import first_fault, first_problem

MAX_BYTES = 64_000_000
MAX_VALUES = 5_000_000


def read(path: Path) -> dict[str, Any]:
    content = _parsed(path)
    if not isinstance(content, dict):
        raise ValueError(f"{Pack.OTHERWISE}.")
    try:
        return Pack.model_validate(content).model_dump()
    except ValidationError as error:
        problem = first_problem(error, Pack)
        if not problem.key:
            raise ValueError(problem.problem) from None
        raise ValueError(f"has a fault{_which_species(error)}: {problem}") from None


def _which_species(error: ValidationError) -> str:
    match first_fault(error)["loc"]:
        case ("species", int(place), *_):
            return f" in species number {place + 1}"
    return ""


def _parsed(path: Path) -> Any:
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES or values_in(content) > MAX_VALUES:
        raise ValueError(f"is over {MAX_BYTES:,} bytes or {MAX_VALUES:,} values, a pack's limit.")
    try:
        return json.loads(content)
    except UnicodeDecodeError:
        raise ValueError("is not UTF-8 text. Save it again as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"is not valid JSON ({error}). {_mend(error)}") from None


def _mend(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError) and re.fullmatch(
        r"\d,\d", error.doc[error.pos - 2 : error.pos + 1]
    ):
        return "Write decimals with a point, and no commas in a number."
    return "Mend it, or make it again."
