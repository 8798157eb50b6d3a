"""A reproduction's findings, for a terminal of any width."""

from collections.abc import Iterable, Mapping

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from wildkin.experiments.claims import Claim, spread
from wildkin.experiments.experiment import Findings
from wildkin.experiments.rules import Verdict
from wildkin.lab.words import counts

_STYLES = {Verdict.HOLDS: "green", Verdict.FAILS: "red", Verdict.TOO_FEW: "yellow"}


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
        "Verdict": Text.assemble((verdict, f"bold {_STYLES[verdict]}"), f"\n{rule}: {evidence}"),
    }


def table_of(rows: Iterable[Mapping[str, str | Text]], lines: bool = False) -> Table:
    listed = list(rows)
    columns = (Column(heading, overflow="fold") for heading in listed[0])
    table = Table(*columns, box=box.HORIZONTALS, show_lines=lines, pad_edge=False)
    for row in listed:
        table.add_row(*row.values())
    return table
