"""Reads a fauna pack's file. A fault is a ValueError, worded to follow the path."""

import json
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from wildkin.scenario.fauna import Pack
from wildkin.scenario.problems import first_fault, first_problem

MOST_PACK_BYTES = 64_000_000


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
    if path.stat().st_size > MOST_PACK_BYTES:
        raise ValueError(f"is over {MOST_PACK_BYTES:,} bytes, too large for a pack.")
    try:
        return json.loads(path.read_bytes())
    except UnicodeDecodeError:
        raise ValueError("is not UTF-8 text. Save it again as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"is not valid JSON ({error}). Mend it, or make it again.") from None
