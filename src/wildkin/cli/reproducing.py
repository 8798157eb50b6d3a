"""wildkin reproduce: the work."""

import json
from contextlib import ExitStack
from pathlib import Path

from wildkin.cli.findings import print_findings
from wildkin.cli.printing import shareable_command_line
from wildkin.cli.progress import Display
from wildkin.cli.request import REPEAT_FOLDER
from wildkin.core.errors import WildkinError
from wildkin.core.interrupts import deferred_interrupt
from wildkin.lab.earlier import earlier_results
from wildkin.lab.folder import prepared
from wildkin.lab.progress import counting
from wildkin.lab.reproduce.experiment import Findings, Reproduction
from wildkin.lab.reproduce.files import CLAIMS, FILES, REPORT, write_files
from wildkin.lab.reproduce.runs import run_arms
from wildkin.lab.workers.processes import warm_up


def carry_out(
    name: str,
    reproduction: Reproduction,
    seeds: range,
    workers: int | None,
    out: Path | None,
    as_json: bool,
) -> None:
    """Ctrl-C abandons the runs, but waits once they are done and being written."""
    display = Display()
    with ExitStack() as stack:
        if out:
            stack.enter_context(prepared(out, FILES))
            _require_no_other_results(out)
        with display.compiling():
            warm_up()
        with counting(len(seeds) * len(reproduction.arms)) as count_one:
            runs = run_arms(reproduction.arms, seeds, workers, lambda _: count_one())
        findings = Findings(name, reproduction, seeds, runs)
        if out:
            options = "--replicates", len(seeds), "--seed", seeds.start, "--out", REPEAT_FOLDER
            with deferred_interrupt(), display.writing():
                write_files(out, findings, shareable_command_line("reproduce", name, *options))
    if as_json:
        print(json.dumps(findings.as_json()))
    else:
        print_findings(findings)
        print(f"\nReport: {out / REPORT}" if out else "\nAdd --out DIR for figures and tables.")


def _require_no_other_results(out: Path) -> None:
    """An earlier reproduction can be made again, so it is replaced."""
    if (earlier := earlier_results(out)) and not (earlier == REPORT and (out / CLAIMS).is_file()):
        raise WildkinError(f"{out}: already holds {earlier}. Choose another --out.")
