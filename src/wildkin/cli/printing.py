"""Plain output. It holds users' text, so it never goes through Rich's markup."""

import os
import shlex
from collections.abc import Mapping
from pathlib import Path

from wildkin.lab.words import quoted


def print_facts(facts: Mapping[str, str]) -> None:
    width = max(map(len, facts))
    for label, text in facts.items():
        print(f"{label:{width}}  {text}")


def command_line(*words: object) -> str:
    """A command, begun as the user began this one, and quoted for this system's shell."""
    return quoted(*_program(), *words)


def shareable_command_line(*words: object) -> str:
    """The same without the program's folders, as reports get passed on."""
    return quoted(*(Path(word).name for word in _program()), *words)


def _program() -> list[str]:
    try:
        return shlex.split(os.environ.get("WILDKIN_COMMAND", "")) or ["wildkin"]
    except ValueError:  # an unclosed quote
        return ["wildkin"]
