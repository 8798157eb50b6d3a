"""The command `wildkin balance`."""

from pathlib import Path
from typing import Annotated

import typer

from wildkin.cli.arguments import (
    AsJson,
    Assignments,
    Replace,
    Systems,
    is_save,
    minutes_from,
    overrides_from,
)
from wildkin.lab.balance.request import MINUTES, SEEDS, Request
from wildkin.runtime.errors import WildkinError
from wildkin.scenario.loader import load_scenario
from wildkin.scenario.problems import SettingError


def balance(
    source: Annotated[
        str, typer.Argument(metavar="SCENARIO", help="A shipped name or a TOML file.")
    ],
    minutes: Annotated[str, typer.Option(metavar="M", help="Simulated minutes a seed.")] = str(
        MINUTES
    ),
    seeds: Annotated[
        int, typer.Option("--seeds", "--replicates", metavar="N", help="How many seeds.")
    ] = SEEDS,
    seed: Annotated[int, typer.Option(metavar="N", help="The first seed.")] = 0,
    assignments: Assignments = None,
    workers: Annotated[
        int | None, typer.Option(metavar="N", help="Local processes.  [default: the cores]")
    ] = None,
    systems: Systems = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Write tables here.")] = None,
    replace: Replace = False,
    as_json: AsJson = False,
) -> None:
    """Tell how each kind fares over many seeds, and why it is lost.

    Ctrl-C stops it, and reports on the seeds that had ended.
    """
    if is_save(source):
        raise WildkinError(
            f"{source}: is a save, and balance starts new worlds. "
            "Write its scenario out with `new FILE --from`, and balance that."
        )
    try:
        request = Request(minutes=minutes_from(minutes), seeds=seeds, seed=seed, workers=workers)
    except SettingError as error:
        raise WildkinError(f"--{error}") from None
    scenario = load_scenario(source, overrides_from(assignments or []))

    from wildkin.lab.balance.running import run_balance

    run_balance(scenario, request, systems, out, replace, as_json)
