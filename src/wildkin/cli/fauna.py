"""The command `wildkin fauna`."""

from pathlib import Path
from typing import Annotated

import typer

from wildkin.cli.arguments import (
    Assignments,
    Replace,
    Systems,
    Threads,
    is_save,
    overrides_from,
    require_between,
)
from wildkin.lab.words import command_line, flags
from wildkin.runtime.errors import WildkinError
from wildkin.scenario.fauna import DEFAULT_GENERATIONS, MAX_GENERATIONS
from wildkin.scenario.loader import load_scenario


def fauna(
    source: Annotated[
        str,
        typer.Argument(
            metavar="SCENARIO|SAVE",
            help="A shipped name, such as habitats; a TOML file; or a save.",
        ),
    ],
    out: Annotated[
        Path, typer.Option(metavar="FILE", help="The pack, a .json file. Its guide goes beside it.")
    ],
    heightmap: Annotated[
        str | None, typer.Option(metavar="PNG", help="Your own map, as for map.heightmap.")
    ] = None,
    generations: Annotated[
        int, typer.Option(metavar="N", help="How many to evolve; 0 packs a save as it is.")
    ] = DEFAULT_GENERATIONS,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Picks every chance.  [default: 0]")
    ] = None,
    assignments: Assignments = None,
    threads: Threads = 1,
    systems: Systems = None,
    replace: Replace = False,
) -> None:
    """Evolve wildlife on a map, and write a JSON bestiary and an HTML field guide.

    Ctrl-C stops it, and writes the species as they are by then. Repeating the
    command carries on after that, or after a kill.
    """
    require_between("--generations", generations, 0, MAX_GENERATIONS)
    overrides, resumes = overrides_from(assignments or []), is_save(source)
    for option, value in {"seed": seed, "heightmap": heightmap}.items():
        if resumes and value is not None:
            raise WildkinError(
                f"{source}: a save keeps its own seed and map. Leave out --{option}."
            )
    if heightmap is not None:
        overrides["map.heightmap"] = heightmap
    start = Path(source) if resumes else load_scenario(source, overrides)

    from wildkin.lab.fauna.evolution import Evolution, run_evolution

    words = flags(generations=generations, set=assignments, seed=seed, heightmap=heightmap)
    command = command_line("fauna", source, *words, *flags(systems=systems, out=out))
    evolution = Evolution(start, seed or 0, overrides, threads, systems, generations)
    run_evolution(evolution, command, out, replace)
