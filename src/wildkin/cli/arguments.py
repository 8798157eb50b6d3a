"""Reads the arguments that several commands share."""

import os
import re
import tomllib
import zipfile
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import is_baked
from wildkin.scenario.loader import load_scenario, shipped_names
from wildkin.scenario.problems import show
from wildkin.scenario.schema import Scenario
from wildkin.scenario.toml_file import STRAIGHT_QUOTES, trap_in

MAX_MINUTES = 10**9


class Format(StrEnum):
    PARQUET = "parquet"
    CSV = "csv"


Source = Annotated[
    str, typer.Argument(metavar="SCENARIO|SAVE", help="A shipped name, a TOML file or a save.")
]
Assignments = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change a setting. May be repeated."),
]
Threads = Annotated[int, typer.Option(metavar="N", help="Any number gives one result.")]
Systems = Annotated[Path | None, typer.Option(metavar="FILE.py", help="Your own systems.")]
Code = Annotated[
    Path | None, typer.Option(metavar="FILE.py", help="Your own setup, MEASURES and LOG.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the results as one JSON object.")]
Replace = Annotated[
    bool, typer.Option("--replace", help="Replace files that are edited or not Wildkin's.")
]
NewSeed = Annotated[
    int | None, typer.Option(metavar="N", help="For a new world.  [default: a random one]")
]
Host = Annotated[
    str, typer.Option(metavar="H", help="Any but loopback needs the token that is printed.")
]

# Slips that would otherwise pass as text, and so be refused for the wrong reason.
_TYPO_HINTS = {
    r"[-+]?[\d.]*\d,\d[\d.,]*": "Write decimals with a point, not a comma, and no commas at all.",
    r"[-+]?(\.\d+|\d+\.)": "Write a digit on each side of the point, as in 0.5.",
    r"(?s)[\u2018-\u201f].*|[\[{].*[\u2018-\u201f].*": STRAIGHT_QUOTES,
    r"True|TRUE|False|FALSE": "Write true and false in lower case.",
    r"(?s)[\[{\"'].*": 'Write it as in TOML, such as [0, 1], {range=[0,1]} or "text".',
}


def is_save(source: str) -> bool:
    if source in shipped_names():
        return False
    is_file = os.path.isfile(source)  # noqa: PTH113 - Path.is_file raises on an overlong name
    has_world = is_file and (zipfile.is_zipfile(source) or is_baked(Path(source)))
    return source.lower().endswith(".wildkin") or has_world


def scenario_unless_save(
    source: str, seed: int | None, assignments: list[str] | None
) -> Scenario | None:
    if not is_save(source):
        return load_scenario(source, overrides_from(assignments or []))
    if seed is not None or assignments:
        raise WildkinError(
            f"{source}: a save keeps its seed and its settings. Leave out --seed and --set."
        )
    return None


def require_between(option: str, value: int | None, least: int, most: int) -> None:
    if value is not None and not least <= value <= most:
        raise WildkinError(f"{option} must be from {least} to {most:,}, not {value}.")


def minutes_from(text: str) -> float:
    try:
        minutes = float(text)
    except ValueError:
        minutes = value_of(text, "--minutes")  # which knows the usual slips
    if type(minutes) is not float or not 0 <= minutes <= MAX_MINUTES:
        raise WildkinError(
            f"--minutes must be a number from 0 to {MAX_MINUTES:,}, not {show(text)}."
        )
    return minutes


def overrides_from(assignments: Iterable[str]) -> dict[str, Any]:
    """The KEY=VALUE pairs of --set, in the order in which they apply."""
    overrides: dict[str, Any] = {}
    for assignment in assignments:
        key, equals, text = (part.strip() for part in assignment.partition("="))
        if not (key and equals):
            raise WildkinError(
                f"--set needs KEY=VALUE, as in map.width=256, not {show(assignment)}."
            )
        if key in overrides and isinstance(overrides[key], dict):
            raise WildkinError(f"--set gives {key} twice. Put its settings in one table.")
        overrides.pop(key, None)
        overrides[key] = value_of(text, f"--set {key}")
    return overrides


def value_of(text: str, where: str) -> Any:
    """A TOML value, or else the text itself."""
    if trap := trap_in(text):
        raise WildkinError(f"{where}: can't read {show(text)}. {trap[1]}")
    try:
        [value] = tomllib.loads(f"value = {text}").values()
    except (ValueError, RecursionError):
        for slip, mend in _TYPO_HINTS.items():
            if re.fullmatch(slip, text):
                raise WildkinError(f"{where}: can't read {show(text)}. {mend}") from None
        return text
    return value
