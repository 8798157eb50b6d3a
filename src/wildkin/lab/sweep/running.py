"""Carrying out a sweep, from Python or the command line."""

import json
import linecache
import os
import sys
import warnings
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from itertools import chain
from pathlib import Path
from typing import Any

import polars as pl
from rich.console import Console
from rich.table import Table

from wildkin.lab.code.functions import CodeFile, OfWorld
from wildkin.lab.output import REPORT
from wildkin.lab.output.table_files import FORMATS, kept_as_text, scan
from wildkin.lab.progress import Display, table_of
from wildkin.lab.sweep.design import Design, Run
from wildkin.lab.sweep.experiment import read_experiment
from wildkin.lab.sweep.folder import (
    RUNS,
    SPREADSHEETS,
    history_columns,
    history_path,
    require_unedited,
    reserve_sweep,
    writing_listed,
)
from wildkin.lab.sweep.report import cautions, findings, when, write_report
from wildkin.lab.sweep.results import Results, Sweep
from wildkin.lab.sweep.trial import Failure, Trial
from wildkin.lab.words import print_facts
from wildkin.lab.workers import MAX_WORKERS, Executor, WorkerDiedError
from wildkin.lab.workers.cluster import connected
from wildkin.lab.workers.processes import Processes
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import WriteError
from wildkin.scenario.loader import ScenarioSource
from wildkin.warmup import warm_up

ByName = str | OfWorld | Sequence[str | OfWorld] | Mapping[str, str | OfWorld]


def sweep(
    scenario: ScenarioSource,
    vary: Mapping[str, Any] | None = None,
    *,
    out: str | os.PathLike[str],
    replicates: int | None = None,
    minutes: float | None = None,
    seed: int | None = None,
    samples: int | None = None,
    overrides: Mapping[str, Any] | None = None,
    paired: bool | None = None,
    stop_on_extinction: str | None = None,
    measures: ByName | None = None,
    setup: OfWorld | None = None,
    log: ByName | None = None,
    code: str | os.PathLike[str] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    format: str = "parquet",
) -> Sweep:
    """Run a scenario under each setting of some keys, many times, and write the results to `out`.

    `scenario` may also be an experiment's TOML file. `vary` gives each key a list of values, or,
    with `samples`, a span such as "0.1..0.5". Runs that `out` already holds are not run again.

    `setup` is called with each new world. `measures` are taken as a run ends, and `log` at each
    row of history: each is a column, a built-in measure as text, or a function of the world.
    `code` is a Python file that has them, as `setup`, `MEASURES` and `LOG`.
    """
    options = {
        "vary": vary,
        "replicates": replicates,
        "minutes": minutes,
        "seed": seed,
        "samples": samples,
        "overrides": overrides,
        "paired": paired,
        "stop_on_extinction": stop_on_extinction,
        "measures": measures,
        "log": log,
    }
    if not isinstance(out, str | os.PathLike):
        raise WildkinError(f"out must be the path of a folder, not {out!r}.")
    if format not in FORMATS:
        raise WildkinError(f"format must be {' or '.join(FORMATS)}, not {format!r}.")
    if not isinstance(code, str | os.PathLike | None):
        raise WildkinError(f"code must be the path of a Python file, not {code!r}.")
    file = None if code is None else CodeFile(Path(code))
    design = Design(*read_experiment(scenario, options), setup, file)
    results = run_design(design, Path(out), executor_for(workers, scheduler), format)
    for message in filter(None, (results.failures, *results.unchanged)):
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return Sweep(results)


def executor_for(workers: int | None, scheduler: str | None) -> AbstractContextManager[Executor]:
    if scheduler is not None:
        if workers is not None:
            raise WildkinError("workers and scheduler both say where to run. Leave one out.")
        if not (isinstance(scheduler, str) and scheduler.strip()):
            raise WildkinError(f"scheduler must be an address, not {scheduler!r}.")
        return connected(scheduler)
    if workers is not None and not (type(workers) is int and 1 <= workers <= MAX_WORKERS):
        raise WildkinError(f"workers must be from 1 to {MAX_WORKERS:,}, not {workers!r}.")
    return nullcontext(Processes(workers))


def run_design(
    design: Design, out: Path, opening: AbstractContextManager[Executor], table_format: str
) -> Results:
    try:
        with opening as executor:
            return _complete(design, out, executor, table_format)
    except WriteError as error:
        raise WildkinError(f"{error} Finished runs are kept: repeat this to carry on.") from error


def _complete(design: Design, out: Path, executor: Executor, table_format: str) -> Results:
    finished: Generator[tuple[Run | str, bytes | Failure | WorkerDiedError], None, None]
    probed: dict[str, bytes] = {}
    with reserve_sweep(out, design, table_format) as folder:
        finished = executor.results(chain(_probes(design), _trials(design, folder.missing)))
        done = len(design) - len(folder.missing)
        with closing(finished), Display().counting(len(design), done) as count:
            for run, result in finished:
                if isinstance(run, str):
                    if isinstance(result, bytes):
                        probed[run] = result
                    continue
                if isinstance(result, bytes):
                    folder.add(run, result)
                elif isinstance(result, Failure):
                    folder.add_failure(run, _with_its_line(result), result.versions)
                elif design.code_fingerprints:
                    folder.add_failure(run, f"{result} Or one of your functions ended it.")
                else:
                    folder.add_failure(run, str(result))
                count()
        folder.write_runs()
        results = Results(design, out, folder.runs(), len(folder.missing), probed)
        if table_format == "csv":
            write_spreadsheets(results)
        require_unedited(out, REPORT)
        write_report(results)
    return results


def _with_its_line(failure: Failure) -> str:
    """A worker has neither the user's files nor a notebook's cells."""
    line = linecache.getline(*failure.place).strip() if failure.place else ""
    return f"{failure.error} (in: {line:.200})" if line else failure.error


def _probes(design: Design) -> Iterator[tuple[str, Trial]]:
    """An extra run for each varied key, on a seed of the sweep, to see if it has an effect."""
    seed, stop = design.seed(Run(len(design.settings) - 1, 0)), design.experiment.stop_on_extinction
    for key, probe in design.probes.items():
        ticks = round(design.experiment.minutes * 60 / probe.scenario["time"]["tick"])
        yield (
            key,
            Trial(probe.scenario, seed, ticks, stop, {}, design.packed, design.measures.taken),
        )


def _trials(design: Design, runs: list[Run]) -> Iterator[tuple[Run, Trial]]:
    stop, code = design.experiment.stop_on_extinction, (design.packed, design.measures.taken)
    for run in runs:
        scenario, ticks = design.scenarios[run.setting], design.ticks(run.setting)
        yield run, Trial(scenario, design.seed(run), ticks, stop, run._asdict(), *code)


def write_spreadsheets(sweep: Results) -> None:
    runs, summary, history = (sweep.folder / name for name in SPREADSHEETS)
    _write(runs, [sweep.runs])
    _write(summary, [sweep.summary()])
    folder, finished = sweep.folder, sweep.finished()
    columns = history_columns(folder, finished)
    _write(history, (scan(history_path(folder, run), columns).collect() for run in finished))


def _write(path: Path, parts: Iterable[pl.DataFrame]) -> None:
    """The byte-order mark tells Excel that the text is UTF-8."""
    with writing_listed(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        for place, part in enumerate(parts):
            text = part.with_columns(kept_as_text(pl.col(pl.String)))
            file.write(text.write_csv(include_header=not place))


def run_sweep(
    design: Design,
    out: Path,
    workers: int | None,
    scheduler: str | None,
    table_format: str,
    as_json: bool,
) -> None:
    """Run a sweep for the command line, and print its findings."""
    executor = executor_for(workers, scheduler)
    if not scheduler:
        with Display().compiling():
            warm_up("wild")
    try:
        sweep = run_design(design, out, executor, table_format)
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
    """Split rows into tables narrow enough that no interval wraps. Each repeats the labels."""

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
            console.print(f"{measure}, {when(sweep, measure)} (with 95% intervals)", style="bold")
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
