"""The command `wildkin run`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from wildkin.cli.arguments import (
    AsJson,
    Assignments,
    Code,
    Format,
    Source,
    Systems,
    Threads,
    is_save,
    minutes_from,
    overrides_from,
    require_between,
)
from wildkin.lab.runs.request import Request
from wildkin.runtime.errors import WildkinError
from wildkin.scenario.feeding import unfed
from wildkin.scenario.loader import load_scenario

DEFAULT_MINUTES = 10
MAX_TICKS = 10**15


def run(
    source: Source,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Picks the map and every chance.  [default: 0]")
    ] = None,
    minutes: Annotated[
        str | None,
        typer.Option(metavar="M", help=f"Simulated minutes to run.  [default: {DEFAULT_MINUTES}]"),
    ] = None,
    ticks: Annotated[int | None, typer.Option(metavar="T", help="Or ticks to run.")] = None,
    assignments: Assignments = None,
    threads: Threads = 1,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write tables, a save and a report here.")
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace earlier results, and files in the way.")
    ] = False,
    table_format: Annotated[
        Format, typer.Option("--format", metavar="parquet|csv", help="The format of the tables.")
    ] = Format.PARQUET,
    animation: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the run as a .gif or a .webp.")
    ] = None,
    as_json: AsJson = False,
    systems: Systems = None,
    code: Code = None,
    profile: Annotated[bool, typer.Option("--profile", help="Print the time per system.")] = False,
) -> None:
    """Simulate a scenario, or carry on from a save.

    Ctrl-C stops it, and keeps the results so far and a save. With --out, repeating
    the command carries on a run that was stopped or killed.
    """
    if minutes is not None and ticks is not None:
        raise WildkinError("--minutes and --ticks both give the length. Leave one out.")
    if systems and code:
        raise WildkinError("--systems and --code both name a file. Add the systems in its setup.")
    if replace and not (out or animation):
        raise WildkinError("--replace is for the folder of --out. Add that, or leave it out.")
    require_between("--ticks", ticks, 0, MAX_TICKS)
    if animation and animation.suffix.lower() not in (".gif", ".webp"):
        raise WildkinError(f"--animation {animation}: end its name in .gif or .webp.")
    length = DEFAULT_MINUTES if minutes is None else minutes_from(minutes)
    overrides = overrides_from(assignments or [])
    resumes = is_save(source)
    if resumes and seed is not None:
        raise WildkinError(f"{source}: a save keeps the seed that it began with. Leave out --seed.")
    request = Request(
        source=source,
        scenario=None if resumes else load_scenario(source, overrides),
        seed=None if resumes else seed or 0,
        assignments=assignments or [],
        overrides=overrides,
        minutes=length,
        ticks=ticks,
        threads=threads,
        out=out,
        replace=replace,
        table_format=table_format.value,
        as_json=as_json,
        animation=animation,
        systems=systems,
        code=code,
        profile=profile,
    )
    if request.scenario and not (systems or code):
        for note in unfed(request.scenario):
            print(f"Warning: {note}", file=sys.stderr)

    from wildkin.lab.runs.running import run_world

    run_world(request)
