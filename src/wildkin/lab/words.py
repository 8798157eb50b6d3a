"""Numbers, facts and commands as people read them."""

import os
import shlex
import subprocess
from collections.abc import Mapping
from pathlib import Path

from wildkin.scenario.schema import Scenario


def duration(seconds: float) -> str:
    """Such as 2.5 s, 3 min 20 s, or 1 h 5 min."""
    if seconds < 60:
        return f"{seconds:.3g} s"
    minutes, rest = divmod(round(seconds), 60)
    parts = zip((*divmod(minutes, 60), rest), ("h", "min", "s"), strict=True)
    return " ".join(f"{number:,} {unit}" for number, unit in parts if number)


def quoted(*words: object) -> str:
    """A command, for this system's shell."""
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join([str(word) for word in words])


def counts(by_name: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in by_name.items())


def founders(scenario: Scenario) -> str:
    """Each kind's number of founders, which comes from both count and per_1000_tiles."""
    parts = []
    for name, kind in scenario.kinds.items():
        total = scenario.number_of(kind)
        by_area = f" ({total - kind.count:,} by per_1000_tiles)" if total > kind.count else ""
        parts.append(f"{name} {total:,}{by_area}")
    return ", ".join(parts)


def spawners(scenario: Scenario) -> str:
    """Each spawner's number, or its density if only the finished map can tell the number."""
    parts = []
    for name, spawner in scenario.spawners.items():
        total, density = scenario.number_of(spawner), spawner.per_1000_suited_tiles
        amounts = [f"{total:,}"] * (total > 0 or not density)
        amounts += [f"{density:g} per 1,000 suited tiles"] * (density > 0)
        parts.append(f"{name} {' and '.join(amounts)}")
    return ", ".join(parts)


def print_facts(facts: Mapping[str, str]) -> None:
    width = max(map(len, facts))
    for label, text in facts.items():
        print(f"{label:{width}}  {text}")


def flags(**options: object) -> list[object]:
    """Options as the words of a command. None is left out, and a list repeats its option."""
    lists = {name: it if isinstance(it, list) else [it] for name, it in options.items()}
    given = ((f"--{name}", it) for name in lists for it in lists[name] if it is not None)
    return [word for pair in given for word in pair]


def command_line(*words: object) -> str:
    """A command, begun as the user began this one, and quoted for this system's shell."""
    return quoted(*_program(), *words)


def shareable_command_line(*words: object) -> str:
    """A command without the program's folders, as reports get passed on."""
    return quoted(*(Path(word).name for word in _program()), *words)


def _program() -> list[str]:
    try:
        return shlex.split(os.environ.get("WILDKIN_COMMAND", "")) or ["wildkin"]
    except ValueError:  # an unclosed quote
        return ["wildkin"]
