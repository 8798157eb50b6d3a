"""wildkin new"""

from pathlib import Path
from typing import Annotated

import typer

import wildkin
from wildkin.cli.arguments import is_save
from wildkin.cli.printing import command_line
from wildkin.core.errors import WildkinError
from wildkin.core.files import replacing
from wildkin.lab.new_file import new_file
from wildkin.scenario.loader import load_scenario, shipped_names
from wildkin.scenario.template import template


def new(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The TOML file to make.")],
    source: Annotated[
        str, typer.Option("--from", metavar="SCENARIO", help="A shipped name, a file or a save.")
    ] = "wild",
) -> None:
    """Write a complete, commented scenario to edit."""
    if str(file) in shipped_names() or file.suffix.lower() == ".wildkin":
        raise WildkinError(
            f"{file}: would be taken for a shipped scenario or a save. Call it {file.stem}.toml."
        )
    text = template(wildkin.load(source).scenario if is_save(source) else load_scenario(source))
    try:
        with new_file(file), replacing(file) as draft:
            draft.write_text(text, encoding="utf-8")
    except FileExistsError:
        raise WildkinError(f"{file}: already exists. Choose another name.") from None
    print(f"Wrote {file}. Edit it, then:\n    {command_line('run', file, '--out', 'out')}")
