"""Runs a reproduction for the command line, and writes and prints its findings."""

import json
from contextlib import ExitStack
from pathlib import Path

import polars as pl
from rich.console import Console
from rich.text import Text

from wildkin.experiments.claims import Claim, Verdict, spread
from wildkin.experiments.experiment import Findings, Reproduction
from wildkin.experiments.runs import run_arms
from wildkin.lab.output import REPORT, table_files
from wildkin.lab.output.checkpoint import FOLDER, checkpoint_in, job_of
from wildkin.lab.output.folder import reserved
from wildkin.lab.progress import Display, table_of
from wildkin.lab.reports.page import write_page
from wildkin.lab.runs.overwriting import earlier_results
from wildkin.lab.runs.record import versions
from wildkin.lab.runs.request import REPEAT_FOLDER
from wildkin.lab.words import command_line, counts, flags, shareable_command_line
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.interrupts import deferred_interrupt
from wildkin.runtime.seals import require_own
from wildkin.warmup import warm_up

CLAIMS, MEASURES, SERIES = _TABLES = "claims.csv", "measures.parquet", "series.parquet"
FILES = (*_TABLES, REPORT)
_STYLES = {Verdict.HOLDS: "green", Verdict.FAILS: "red"}


def run_reproduction(
    name: str,
    only: list[str],
    reproduction: Reproduction,
    seeds: range,
    workers: int | None,
    out: Path | None,
    replace: bool,
    as_json: bool,
) -> None:
    """Ctrl-C abandons the runs under way, but waits once all are done and being written."""
    display = Display()
    words = "reproduce", name, *flags(only=only), "--replicates", len(seeds), "--seed", seeds.start
    with ExitStack() as stack:
        reservation = checkpoint = None
        if out:
            reservation = stack.enter_context(reserved(out, FILES))
            command, job = command_line(*words, "--out", out), job_of(name, *only, versions())
            checkpoint = stack.enter_context(checkpoint_in(out / FOLDER, job, command))
            if not checkpoint.is_of_this_job:
                checkpoint.require_no_other_job(replace)
            _require_no_other_results(out, replace)
        with display.compiling():
            warm_up("wild")
        runs = run_arms(reproduction.arms, seeds, workers, checkpoint)
        findings = Findings(name, reproduction, seeds, runs)
        if reservation and checkpoint:
            with deferred_interrupt(), display.writing():
                with reservation.staging() as waiting:
                    repeat = shareable_command_line(*words, "--out", REPEAT_FOLDER)
                    write_files(waiting, findings, repeat)
                checkpoint.discard()
    if as_json:
        print(json.dumps(findings.as_json()))
    else:
        print_findings(findings)
        print(f"\nReport: {out / REPORT}" if out else "\nAdd --out DIR for figures and tables.")


def _require_no_other_results(out: Path, replace: bool) -> None:
    """An earlier reproduction can be made again, so it is replaced, unless it has been edited."""
    if (earlier := earlier_results(out)) and not (earlier == REPORT and (out / CLAIMS).is_file()):
        raise WildkinError(f"{out}: already holds {earlier}. Choose another --out.")
    if not replace:
        mend = "Move it, choose another --out, or add --replace."
        require_own((out / name for name in FILES), mend, out / REPORT)


def write_files(folder: Path, findings: Findings, command: str) -> None:
    table_files.write(findings.runs.measures.lazy(), folder / MEASURES)
    table_files.write(findings.runs.series.lazy(), folder / SERIES)
    summary = findings.as_json()
    table_files.write(pl.LazyFrame(summary["claims"]), folder / CLAIMS)
    page = summary | {"charts": findings.reproduction.charts(findings.runs), "command": command}
    tables = [folder / name for name in _TABLES]
    write_page(folder / REPORT, "reproduction.html", checksummed=tables, **page)


def print_findings(findings: Findings) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    reproduction, seeds = findings.reproduction, findings.seeds
    console.print(reproduction.title, style="bold")
    console.print(reproduction.source)
    console.print(f"Seeds {seeds[0]} to {seeds[-1]}. Values are medians (and quartiles).")
    console.print(table_of(map(_claim_row, findings.claims), lines=True))
    for table in findings.tables:
        console.print(Text(table.title, "bold"), table.about, table_of(table.rows), sep="\n")
    for fit in reproduction.fitted:
        console.print(f"Fitted: {fit}")
    if findings.caution:
        console.print(findings.caution, style="yellow")
    console.print(f"\nVerdicts: {counts({name: n for name, n in findings.verdicts.items() if n})}")


def _claim_row(claim: Claim) -> dict[str, Text]:
    sides = (values for values in (claim.ours, claim.control) if values is not None)
    values = (f"{side.name}: {spread(side, claim.show)}" for side in sides)
    rule, evidence, verdict = claim.ruling
    return {
        "Claim": Text.assemble((claim.claim, "bold"), f"\nSource: {claim.paper}"),
        "Ours, then the control": Text("\n".join((claim.measure, *values))),
        "Verdict": Text.assemble(
            (verdict, f"bold {_STYLES.get(verdict, 'yellow')}"), f"\n{rule}: {evidence}"
        ),
    }
