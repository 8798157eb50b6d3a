"""wildkin native: builds the native library and its header."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from wildkin.lab.words import print_facts
from wildkin.native.targets import TARGETS, target_named
from wildkin.runtime.errors import WildkinError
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
    from wildkin.native.csharp.packages import GODOT, PLAIN, UNITY

    # Of all that is written, only this folder has a name that a user's own might have too.
    plain = out / PLAIN
    if wanted.system != "wasm" and any(plain.glob("*.cs")) and not (plain / "Api.g.cs").exists():
        raise WildkinError(
            f"{plain}: holds C# that is not Wildkin's, and might be replaced. Choose another --out."
        )
    library = build(wanted, out, lambda doing: print(doing, file=sys.stderr))
    size = f"{library.stat().st_size / 1e6:,.1f} MB"
    beside = {"C#": PLAIN, "Unity": UNITY, "Godot": GODOT}
    if wanted.system == "wasm":
        beside = {"Module": "wildkin.js"}
    paths = {label: out / name for label, name in ({"Header": "wildkin.h"} | beside).items()}
    written = {label: str(path) for label, path in paths.items() if path.exists()}
    print_facts({"Library": str(library), "Size": size, **written})
