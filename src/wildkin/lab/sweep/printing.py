"""Runs a sweep for the command line, and prints its findings."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from rich.console import Console
from rich.table import Table

from wildkin.lab.progress import Display, table_of
from wildkin.lab.sweep import running
from wildkin.lab.sweep.design import Design
from wildkin.lab.sweep.folder import RUNS
from wildkin.lab.sweep.report import cautions, findings
from wildkin.lab.sweep.results import Results
from wildkin.lab.words import print_facts
from wildkin.runtime.errors import WildkinError
from wildkin.warmup import warm_up


def run_sweep(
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
            warm_up("wild")
    try:
        sweep = running.run_design(design, out, executor, table_format)
    except KeyboardInterrupt:
        print("Stopped. Finished runs are kept: repeat the command to carry on.", file=sys.stderr)
        raise
    if as_json:
        print(json.dumps(_as_json(sweep, out)))
        for caution in sweep.unchanged:
            print(caution, file=sys.stderr)
    else:
        _print(sweep, out)
    if sweep.done.is_empty():
        raise WildkinError(sweep.failures)
    if sweep.failures:
        print(sweep.failures, file=sys.stderr)


def _as_json(sweep: Results, out: Path) -> dict[str, object]:
    return {
        "runs": len(sweep.runs),
        "new": sweep.made,
        "failed": sweep.runs["error"].count(),
        "settings": len(sweep.design.settings),
        "replicates": sweep.design.experiment.replicates,
        "summary": sweep.summary().to_dicts(),
        "table": str(out / RUNS),
        "report": str(sweep.report),
    }


def _tables(rows: list[dict[str, str]], labels: int, console: Console) -> Iterator[Table]:
    """As many as it takes to leave each interval a line. All begin with the columns of labels."""

    def table(headings: list[str]) -> Table:
        return table_of({it.replace(".", ".\n"): row[it] for it in headings} for row in rows)

    headings, unbounded = list(rows[0]), console.options.update_width(sys.maxsize)
    shown = headings[: labels + 2]  # a count, and the first interval
    for heading in headings[len(shown) :]:
        if console.measure(table([*shown, heading]), options=unbounded).maximum > console.width:
            yield table(shown)
            shown = headings[:labels]
        shown.append(heading)
    yield table(shown)


def _print(sweep: Results, out: Path) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    experiment = sweep.design.experiment
    labels = 1 if experiment.samples else len(experiment.vary)
    for measure in sweep.measures:
        if rows := findings(sweep, measure):
            console.print(f"{measure}, as runs ended (with 95% intervals)", style="bold")
            console.print(*_tables(rows, labels, console))
    for caution in cautions(sweep):
        console.print(caution, style="yellow")
    kept = len(sweep.runs) - sweep.made
    print_facts(
        {
            "Runs": f"{len(sweep.runs):,}" + f" ({kept:,} were already done)" * bool(kept),
            "Table": str(out / RUNS),
            "Report": str(sweep.report),
        }
    )
