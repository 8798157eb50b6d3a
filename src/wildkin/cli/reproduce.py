"""The command `wildkin reproduce`."""

from pathlib import Path
from typing import Annotated

import typer

from wildkin.cli.arguments import AsJson, Replace, require_between
from wildkin.experiments import FIRST_UNTUNED_SEED, NAMES
from wildkin.lab.workers import MAX_WORKERS

DEFAULT_SEED = 5001
MAX_REPLICATES = 1000


def reproduce(
    name: Annotated[str, typer.Argument(metavar="NAME", help=f"One of: {', '.join(NAMES)}.")],
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="PART", help="Run one part of classics or beyond. May be repeated."),
    ] = None,
    replicates: Annotated[
        int | None,
        typer.Option(metavar="N", help="Seeds to run.  [default: the experiment's own]"),
    ] = None,
    seed: Annotated[
        int,
        typer.Option(
            metavar="N", help=f"The first seed. Those below {FIRST_UNTUNED_SEED} are for tuning."
        ),
    ] = DEFAULT_SEED,
    workers: Annotated[
        int | None,
        typer.Option(metavar="N", help="Any number gives one result.  [default: the cores]"),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write a report and tables here.")
    ] = None,
    replace: Replace = False,
    as_json: AsJson = False,
) -> None:
    """Run an experiment on many seeds, and judge each of its claims.

    A claim that fails is a result, not an error: the exit status is still 0.
    """
    require_between("--replicates", replicates, 1, MAX_REPLICATES)
    require_between("--workers", workers, 1, MAX_WORKERS)
    from wildkin.experiments.experiment import find
    from wildkin.experiments.reproduce import run_reproduction
    from wildkin.runtime.rng import MAX_SEED

    reproduction = find(name, only or ())
    replicates = replicates or reproduction.replicates
    require_between("--seed", seed, 0, MAX_SEED - replicates + 1)
    seeds = range(seed, seed + replicates)
    run_reproduction(name, only or [], reproduction, seeds, workers, out, replace, as_json)
