"""wildkin sweep: the work."""

import json
import sys
from pathlib import Path

from rich.console import Console

from wildkin.cli.findings import table_of
from wildkin.cli.printing import print_facts
from wildkin.cli.progress import Display
from wildkin.core.errors import WildkinError
from wildkin.lab.sweep import running
from wildkin.lab.sweep.design import Design
from wildkin.lab.sweep.folder import RUNS
from wildkin.lab.sweep.notes import cautions
from wildkin.lab.sweep.report import findings
from wildkin.lab.sweep.results import Sweep
from wildkin.lab.workers.processes import warm_up


def carry_out(
    design: Design,
    out: Path,
    workers: int | None,
    scheduler: str | None,
    table_format: str,
    as_json: bool,
) -> None:
    executor = running.executor_for(workers, scheduler)
    if not scheduler:
        with Display().compiling():
            warm_up()
    try:
        sweep = running.carry_out(design, out, executor, table_format)
    except KeyboardInterrupt:
        print("Stopped. Finished runs are kept: repeat the command to carry on.", file=sys.stderr)
        raise
    if as_json:
        print(json.dumps(_as_json(sweep, out)))
    else:
        _print(sweep, out)
    if sweep._done.is_empty():
        raise WildkinError(sweep._failures)
    if sweep._failures:
        print(sweep._failures, file=sys.stderr)


def _as_json(sweep: Sweep, out: Path) -> dict[str, object]:
    return {
        "runs": len(sweep.runs),
        "new": sweep._made,
        "failed": sweep.runs["error"].count(),
        "settings": len(sweep._design.settings),
        "replicates": sweep._design.experiment.replicates,
        "summary": sweep.summary().to_dicts(),
        "table": str(out / RUNS),
        "report": str(sweep.report),
    }


def _narrowed(row: dict[str, str]) -> dict[str, str]:
    """A key is broken at its dots, to leave each interval a line."""
    return {heading.replace(".", ".\n"): cell for heading, cell in row.items()}


def _print(sweep: Sweep, out: Path) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    for measure in sweep._measures:
        if rows := findings(sweep, measure):
            console.print(f"{measure}, as runs ended (with 95% intervals)", style="bold")
            console.print(table_of(map(_narrowed, rows)))
    for caution in cautions(sweep):
        console.print(caution, style="yellow")
    kept = len(sweep.runs) - sweep._made
    print_facts(
        {
            "Runs": f"{len(sweep.runs):,}" + f" ({kept:,} were already done)" * bool(kept),
            "Table": str(out / RUNS),
            "Report": str(sweep.report),
        }
    )
