"""Prints the pins of requirements.txt that Wildkin and pytest need on Windows with Python 3.11.

Pip can fetch another system's wheels, but it judges their markers by the system that it runs on.
"""

from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

TO_TEST = {"hypothesis", "pytest"}
WINDOWS = {
    "os_name": "nt",
    "sys_platform": "win32",
    "platform_system": "Windows",
    "python_version": "3.11",
    "python_full_version": "3.11.0",
}


def on_windows(lines: list[str]) -> dict[str, str]:
    """Each requirement that applies there, without its marker, by its name."""
    return {
        canonicalize_name(it.name): f"{it.name}{it.specifier}"
        for it in map(Requirement, lines)
        if not it.marker or it.marker.evaluate(WINDOWS)
    }


def needed_by(name: str) -> set[str]:
    # A library that only Windows needs is not installed here.
    lines = [line for it in metadata.distributions(name=name) for line in it.requires or []]
    needs = on_windows(lines)
    return set(needs).union(*map(needed_by, needs))


if __name__ == "__main__":
    text = (Path(__file__).parents[1] / "requirements.txt").read_text("utf-8")
    pins = on_windows([line for line in text.splitlines() if not line.startswith("#")])
    names = TO_TEST.union(*map(needed_by, ["wildkin", *TO_TEST]))
    print(*(pins[name] for name in sorted(names)), sep="\n")
