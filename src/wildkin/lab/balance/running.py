"""Carrying out a balance, from Python or the command line."""

import json
import os
import sys
import warnings
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

from wildkin.lab.balance.request import MINUTES, SEEDS, Request
from wildkin.lab.balance.results import Balance
from wildkin.lab.balance.trial import Outcome, Trial
from wildkin.lab.output import table_files
from wildkin.lab.output.folder import Reservation, reserved
from wildkin.lab.progress import Display
from wildkin.lab.runs.opening import SystemsFile
from wildkin.lab.workers import WorkerDiedError
from wildkin.lab.workers.processes import Processes
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import replacing
from wildkin.runtime.interrupts import deferred_interrupt
from wildkin.runtime.seals import BLANK_SEAL, checksum, require_own, seal
from wildkin.scenario.feeding import unfed
from wildkin.scenario.loader import ScenarioSource, load_scenario
from wildkin.scenario.schema import Scenario
from wildkin.warmup import warm_up

RECORD = "balance.json"
TABLES = {"runs": "balance.csv", "diets": "diets.csv", "causes": "causes.csv"}


def balance(
    scenario: ScenarioSource,
    *,
    minutes: float = MINUTES,
    seeds: int = SEEDS,
    seed: int = 0,
    overrides: Mapping[str, Any] | None = None,
    workers: int | None = None,
    out: str | os.PathLike[str] | None = None,
    replace: bool = False,
) -> Balance:
    """Run a scenario on so many seeds, from `seed` on, and tell how each kind fared.

    With `out`, a folder, write the tables there. Only `replace` lets it replace edited files.
    """
    if not isinstance(out, str | os.PathLike | None):
        raise WildkinError(f"out must be the path of a folder, not {out!r}.")
    request = Request(minutes=minutes, seeds=seeds, seed=seed, workers=workers)
    rules = load_scenario(scenario, overrides)
    with _reserving(None if out is None else Path(out), replace, "replace=True") as reservation:
        results = _results(rules, request, dict(_outcomes(rules, request, None)))
        if reservation:
            _write(results, _record(rules, request, results), reservation)
    for failed, error in results.failures.items():
        warnings.warn(f"Seed {failed} failed: {error}", RuntimeWarning, stacklevel=2)
    return results


def run_balance(
    scenario: Scenario,
    request: Request,
    systems: Path | None,
    out: Path | None,
    replace: bool,
    as_json: bool,
) -> None:
    """Print the report. After Ctrl-C it is of the seeds that had ended, and no file is written."""
    if systems:
        with redirect_stdout(sys.stderr):
            SystemsFile(systems)  # so that a fault in it is told once
    outcomes: dict[int, Outcome | str] = {}

    def show() -> Balance:
        results = _results(scenario, request, outcomes)
        print(json.dumps(_record(scenario, request, results)) if as_json else results)
        return results

    with _reserving(out, replace, "--replace") as reservation:
        with Display().compiling():
            warm_up("wild")
        try:
            outcomes.update(_outcomes(scenario, request, systems))
        except KeyboardInterrupt:
            print(f"Stopped after {len(outcomes):,} of {request.seeds:,} seeds.", file=sys.stderr)
            if any(isinstance(it, Outcome) for it in outcomes.values()):
                show()
            raise
        with deferred_interrupt():
            results = show()  # first, as a full disk must not cost the report
            if reservation:
                _write(results, _record(scenario, request, results), reservation)
                print(f"The tables are in {out}.", file=sys.stderr)


def _outcomes(
    scenario: Scenario, request: Request, systems: Path | None
) -> Iterator[tuple[int, Outcome | str]]:
    if not systems and (problem := next(unfed(scenario), None)):
        raise WildkinError(f"{scenario.name}: {problem}")
    rules, ticks = scenario.model_dump(), _ticks(scenario, request)
    seeds = range(request.seed, request.seed + request.seeds)
    jobs = ((seed, Trial(rules, seed, ticks, systems)) for seed in seeds)
    finished = Processes(request.workers).results(jobs)
    with closing(finished), Display().counting(len(seeds)) as count:
        for seed, result in finished:
            yield seed, str(result) if isinstance(result, WorkerDiedError) else result
            count()


def _ticks(scenario: Scenario, request: Request) -> int:
    return round(request.minutes * 60 / scenario.time.tick)


def _results(scenario: Scenario, request: Request, outcomes: dict[int, Outcome | str]) -> Balance:
    if not any(isinstance(it, Outcome) for it in outcomes.values()):
        raise WildkinError(f"Every seed failed. Seed {request.seed}: {outcomes[request.seed]}")
    return Balance(scenario.name, _ticks(scenario, request) * scenario.time.tick, outcomes)


def _record(scenario: Scenario, request: Request, results: Balance) -> dict[str, Any]:
    return {
        "name": scenario.name,
        "minutes": request.minutes,
        "summary": results.summary().to_dicts(),
        **{table: getattr(results, table).to_dicts() for table in TABLES},
        "failures": {str(seed): error for seed, error in results.failures.items()},
    }


@contextmanager
def _reserving(out: Path | None, replace: bool, option: str) -> Iterator[Reservation | None]:
    if out is None:
        yield None
        return
    names = [*TABLES.values(), RECORD]
    with reserved(out, names) as reservation:
        if not replace:
            mend = f"Move it, choose another folder, or add {option}."
            require_own((out / name for name in names), mend, out / RECORD)
        yield reservation


def _write(results: Balance, record: dict[str, Any], reservation: Reservation) -> None:
    with reservation.staging() as waiting:
        for table, name in TABLES.items():
            table_files.write(getattr(results, table).lazy(), waiting / name)
        sums = {name: checksum(waiting / name) for name in TABLES.values()}
        with replacing(waiting / RECORD) as draft:
            draft.write_text(json.dumps(record | {"sha256": sums, "seal": BLANK_SEAL}), "utf-8")
            seal(draft)
