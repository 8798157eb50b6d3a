"""The command `wildkin new`."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from wildkin.cli.arguments import is_save
from wildkin.lab.output.rescue import new_file
from wildkin.lab.words import command_line
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import replacing
from wildkin.scenario.loader import load_scenario, shipped_names
from wildkin.scenario.pictures import png_of


def new(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The TOML file to make.")],
    source: Annotated[
        str, typer.Option("--from", metavar="SCENARIO", help="A shipped name, a file or a save.")
    ] = "wild",
) -> None:
    """Write a complete, commented scenario to edit."""
    # Here, or every command would wait for the TOML writer.
    from wildkin.scenario.template import pack_file_name, picture_files, template

    if str(file) in shipped_names() or file.suffix.lower() == ".wildkin":
        raise WildkinError(
            f"{file}: would be taken for a shipped scenario or a save. Call it {file.stem}.toml."
        )
    if is_save(source):
        from wildkin.lab.runs.opening import open_to_look  # the engine is slow to import

        scenario = open_to_look(Path(source)).scenario
    else:
        scenario = load_scenario(source)
    contents = {file: template(scenario, file.stem).encode()}
    for setting, name in picture_files(scenario, file.stem).items():
        contents[file.with_name(name)] = png_of(getattr(scenario.map, setting))
    if scenario.fauna:
        contents[file.with_name(pack_file_name(file.stem))] = scenario.fauna.as_file()
    with ExitStack() as all_or_none:
        for path, content in contents.items():
            try:
                all_or_none.enter_context(new_file(path))
            except FileExistsError:
                raise WildkinError(f"{path}: already exists. Choose another name.") from None
            all_or_none.enter_context(replacing(path)).write_bytes(content)
    written = " and ".join(map(str, contents))
    print(f"Wrote {written}. Edit it, then:\n    {command_line('run', file, '--out', 'out')}")
