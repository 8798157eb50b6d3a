"""wildkin reproduce: the work."""

import json
from contextlib import ExitStack
from itertools import product
from pathlib import Path

from wildkin.cli.findings import print_findings
from wildkin.cli.printing import command_line, shareable_command_line
from wildkin.cli.progress import Display
from wildkin.cli.request import REPEAT_FOLDER
from wildkin.experiments.experiment import Findings, Reproduction
from wildkin.experiments.files import CLAIMS, FILES, REPORT, write_files
from wildkin.experiments.kept import KeptRuns
from wildkin.experiments.runs import run_arms
from wildkin.lab.checkpoint import FOLDER, checkpoint_in, job_of
from wildkin.lab.folder import prepared
from wildkin.lab.output_dir import earlier_results
from wildkin.lab.progress import counting
from wildkin.lab.run_record import versions
from wildkin.lab.workers.processes import warm_up
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.interrupts import deferred_interrupt
from wildkin.runtime.seals import require_own


def carry_out(
    name: str,
    reproduction: Reproduction,
    seeds: range,
    workers: int | None,
    out: Path | None,
    replace: bool,
    as_json: bool,
) -> None:
    """Ctrl-C abandons the runs under way, but waits once all are done and being written."""
    display, words = (
        Display(),
        ("reproduce", name, "--replicates", len(seeds), "--seed", seeds.start),
    )
    with ExitStack() as stack:
        claim = checkpoint = None
        if out:
            claim = stack.enter_context(prepared(out, FILES))
            command, job = command_line(*words, "--out", out), job_of(name, versions())
            checkpoint = stack.enter_context(checkpoint_in(out / FOLDER, job, command))
            if not checkpoint.is_of_this_job:
                checkpoint.give_way(replace)
            _require_no_other_results(out, replace)
        kept = KeptRuns(checkpoint)
        with display.compiling():
            warm_up()
        done = sum(key in kept.tables for key in product(seeds, reproduction.arms))
        with counting(len(seeds) * len(reproduction.arms), done) as count_one:
            runs = run_arms(reproduction.arms, seeds, workers, count_one, kept)
        findings = Findings(name, reproduction, seeds, runs)
        if claim and checkpoint:
            with deferred_interrupt(), display.writing():
                with claim.all_or_none() as waiting:
                    write_files(
                        waiting, findings, shareable_command_line(*words, "--out", REPEAT_FOLDER)
                    )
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
