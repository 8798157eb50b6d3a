"""wildkin web: writes a world as a page that needs no server of ours."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from wildkin.cli.arguments import Assignments, Source, scenario_unless_save
from wildkin.lab.words import print_facts
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import rename, scratch_in, writing_to
from wildkin.runtime.optional_deps import require


def web(
    source: Source,
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new folder to make.")],
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Picks the map and every chance.  [default: 0]")
    ] = None,
    assignments: Assignments = None,
) -> None:
    """Write a page that runs a world in WebAssembly, from any static host or from the disk."""
    scenario = scenario_unless_save(source, seed, assignments)
    if os.path.lexists(out):
        raise WildkinError(f"{out}: already exists. Delete it, or name a new folder.")
    require("ziglang", "native")

    from wildkin.server.static_page import write_page
    from wildkin.simulation import Simulation
    from wildkin.storage import saves

    saved = Simulation(scenario, seed or 0).snapshot() if scenario else saves.read(Path(source))
    with writing_to(out):
        out.parent.mkdir(parents=True, exist_ok=True)
        with scratch_in(out.absolute().parent) as scratch:
            (draft := scratch / "page").mkdir()
            write_page(saved, draft, lambda doing: print(doing, file=sys.stderr))
            rename(draft, out)
    print_facts({"Page": str(out / "index.html")})
