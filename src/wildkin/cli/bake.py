"""wildkin bake: writes a world as one file, for the native library."""

from pathlib import Path
from typing import Annotated

import typer

from wildkin.cli.arguments import Assignments, Source, scenario_unless_save, value_of
from wildkin.lab.words import print_facts
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import is_baked, replacing, writing_to
from wildkin.scenario.problems import show


def bake(
    source: Source,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The file to write.")],
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Picks the map and every chance.  [default: 0]")
    ] = None,
    assignments: Assignments = None,
    capacity: Annotated[
        int | None,
        typer.Option(metavar="N", help="Births past this are refused.  [default: 20000]"),
    ] = None,
    logs: Annotated[
        list[str] | None,
        typer.Option("--log", metavar="NAME=ROWS", help="The size of a log. May be repeated."),
    ] = None,
) -> None:
    """Write a scenario or a save as one file, for the native library.

    It also converts a file that an earlier release baked, or that its library saved.
    """
    sizes = dict(map(_log_size, logs or []))
    scenario = scenario_unless_save(source, seed, assignments)
    with writing_to(out):
        if out.is_file() and out.stat().st_size and not is_baked(out):
            raise WildkinError(
                f"{out}: would be replaced, and is not a baked world. "
                "Move it, or choose another name."
            )

    from wildkin.native import bake as baking
    from wildkin.simulation import Simulation
    from wildkin.storage import baked, saves

    saved = Simulation(scenario, seed or 0).snapshot() if scenario else saves.read(Path(source))
    if not scenario and is_baked(Path(source)):
        with Path(source).open("rb") as file:
            sizes = baked.unpacked(file)[0].get("log_sizes", {}) | sizes
        capacity = saved.scenario.limits.population if capacity is None else capacity
    content = baking.bake(saved, capacity, sizes)
    with replacing(out) as draft:
        draft.write_bytes(content)
    alive, size = len(saved.state.creatures), len(content)
    print_facts({"File": str(out), "Creatures": f"{alive:,}", "Size": f"{size / 1e6:,.1f} MB"})


def _log_size(assignment: str) -> tuple[str, int]:
    name, equals, rows = (part.strip() for part in assignment.partition("="))
    if not equals:
        raise WildkinError(f"--log needs NAME=ROWS, as in events=5000, not {show(assignment)}.")
    return name, value_of(rows, f"--log {name}")
