"""wildkin native: builds the native library and its header."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from wildkin.lab.words import print_facts
from wildkin.native.targets import TARGETS, target_named
from wildkin.runtime.optional_deps import require


def native(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write in.")],
    target: Annotated[
        str | None,
        typer.Option(metavar="T", help=f"One of {', '.join(TARGETS)}.  [default: this machine]"),
    ] = None,
) -> None:
    """Build wildkin.h and the library that runs baked worlds with no Python."""
    wanted = target_named(target)
    require("ziglang", "native")

    from wildkin.native.build import build

    library = build(wanted, out, lambda doing: print(doing, file=sys.stderr))
    size = f"{library.stat().st_size / 1e6:,.1f} MB"
    print_facts({"Library": str(library), "Header": str(out / "wildkin.h"), "Size": size})
