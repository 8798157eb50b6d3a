"""wildkin ship: its arguments."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from wildkin.cli.printing import print_facts


def ship(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A new folder to make.")],
) -> None:
    """Build a folder that runs `wildkin serve` where there is no Python."""
    from wildkin.cli.shipping import build

    program = build(folder, lambda doing: print(doing, file=sys.stderr))
    files = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    size = sum(path.stat().st_size for path in files)
    print_facts({"Program": str(program), "Size": f"{size / 1e6:,.0f} MB"})
