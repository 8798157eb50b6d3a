"""Prints the pins of requirements.txt that Wildkin and pytest need on Windows with Python 3.11.

Pip can fetch another system's wheels, but it judges their markers by the system that it runs on.
"""

import tomllib
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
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


def with_all_that_they_need(lines: list[str]) -> set[str]:
    names = set(on_windows(lines))
    # A library that only Windows needs is not installed here.
    installed = [it for name in names for it in metadata.distributions(name=name)]
    return names.union(*(with_all_that_they_need(it.requires or []) for it in installed))


if __name__ == "__main__":
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = (ROOT / "requirements.txt").read_text("utf-8").splitlines()
    pins = on_windows([line for line in lines if not line.startswith("#")])
    names = with_all_that_they_need([*project["dependencies"], "hypothesis", "pytest"])
    print(*(pins[name] for name in sorted(names)), sep="\n")
