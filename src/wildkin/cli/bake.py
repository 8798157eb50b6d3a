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
        typer.Option(metavar="N", help="Births past this are refused.  [usually 20000]"),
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
    _require_replaceable(out, None if scenario else Path(source))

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
    alive, most = len(saved.state.creatures), baking.capacity_of(saved, capacity)
    creatures, size = f"{alive:,}, of at most {most:,}", f"{len(content) / 1e6:,.1f} MB"
    print_facts({"File": str(out), "Creatures": creatures, "Size": size})


def _require_replaceable(out: Path, save: Path | None) -> None:
    with writing_to(out):
        if not (out.is_file() and out.stat().st_size):
            return
        is_ours = is_baked(out)
    if fault := _reason_to_keep(out, save) if is_ours else "is not a baked world":
        raise WildkinError(
            f"{out}: would be replaced, and {fault}. Move it, or choose another name."
        )


def _reason_to_keep(baked: Path, save: Path | None) -> str | None:
    """There is none if its world has not begun, or is the one that `save` holds."""
    from wildkin.storage import saves  # which loads the engine

    source = saves.read(save) if save else None
    try:
        old = saves.read(baked)
    except WildkinError:
        return "is damaged or from a later release, so it may be a player's save"
    if not old.tick or (source and old.is_same_moment(source)):
        return None
    return "holds a world that has been played or run"


def _log_size(assignment: str) -> tuple[str, int]:
    name, equals, rows = (part.strip() for part in assignment.partition("="))
    if not equals:
        raise WildkinError(f"--log needs NAME=ROWS, as in events=5000, not {show(assignment)}.")
    return name, value_of(rows, f"--log {name}")
