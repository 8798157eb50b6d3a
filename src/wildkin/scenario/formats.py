"""What stored formats have in common: JSON, a number, and the changes between numbers."""

import re
from collections.abc import Mapping
from importlib.metadata import version
from typing import Any, TypeVar

Change = TypeVar("Change")


class NewerFormatError(ValueError):
    """Worded to follow a file's path."""


def refuse_newer(document: Mapping[str, Any], newest: int) -> None:
    """Call this first, as a newer format may differ in anything but these two keys."""
    number, writer = document.get("format"), " ".join(str(document.get("wildkin", "?")).split())
    if isinstance(number, int | float) and number > newest:
        raise NewerFormatError(
            f"was written by Wildkin {writer:.40} in format {number!s:.20}, and this is "
            f"{version('wildkin')}, which reads up to format {newest}. Upgrade Wildkin to open it."
        )


def refuse_later_release(document: Mapping[str, Any], cause: str) -> None:
    """Call this when a document can't be read, as a format gains things under one number."""
    writer, ours = " ".join(str(document.get("wildkin", "?")).split())[:40], version("wildkin")
    if _release(writer) > _release(ours):
        raise NewerFormatError(
            f"was written by Wildkin {writer}, and this is {ours}, which can't read it ({cause}). "
            "Upgrade Wildkin to open it."
        )


def _release(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)[:3]]


def values_in(text: bytes) -> int:
    """At most how many JSON holds. They take far more memory than their text, so count first."""
    return sum(map(text.count, b",[{"))


def since(number: int, changes: Mapping[int, Change]) -> list[Change]:
    """What a file in this format has missed, in order. Each is keyed by the format it made."""
    return [changes[made] for made in sorted(changes) if made > number]
