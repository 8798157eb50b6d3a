"""The command `wildkin sweep`."""

import re
import sys
import tomllib
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from wildkin.cli.arguments import (
    AsJson,
    Assignments,
    Code,
    Format,
    is_save,
    minutes_from,
    overrides_from,
    value_of,
)
from wildkin.lab.sweep.experiment import SPAN, read_experiment
from wildkin.runtime.errors import WildkinError
from wildkin.scenario.problems import DECIMAL_POINT, show

# Numbers such as 0,05 or 0,1;0,2 or 0,1, 0,2 or 0,1..0,5, which are no list of values.
_DECIMAL_COMMAS = re.compile(r"(?=.*\d,\d)(?=.*(,0\d|;|\d,?\s+-?\d+,\d|\.\.))[-+\d.,;\s]+")


def _option(metavar: str, about: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=about, show_default=False)


def sweep(
    source: Annotated[
        str,
        typer.Argument(metavar="SCENARIO", help="A shipped name, a scenario or an experiment."),
    ],
    out: Annotated[Path, _option("DIR", "Write tables and a report here.")],
    vary: Annotated[
        list[str] | None,
        _option("KEY=A,B,C", "A key's values, or LOW..HIGH with --samples. May be repeated."),
    ] = None,
    samples: Annotated[int | None, _option("N", "A Latin hypercube, not a grid.")] = None,
    replicates: Annotated[int | None, _option("N", "Runs of each setting.  [default: 10]")] = None,
    minutes: Annotated[str | None, _option("M", "Simulated minutes a run.  [default: 10]")] = None,
    seed: Annotated[int | None, _option("N", "Picks the runs' seeds.  [default: 0]")] = None,
    paired: Annotated[
        bool, typer.Option("--paired", help="Run all settings on the same seeds.")
    ] = False,
    assignments: Assignments = None,
    stop_on_extinction: Annotated[
        str | None, _option("WHO", "all, grazers, scavengers, hunters or a kind.")
    ] = None,
    measures: Annotated[
        list[str] | None,
        _option(
            "[NAME=]MEASURE",
            "What to report on: a column, such as hunters or grazer_gene_size; a window, such as "
            "'mean(hunters, since=120)'; or a built-in measure, such as 'fst(kind=grazer)'. "
            "May be repeated.  [default: head counts and genetic_diversity]",
            "--measure",
        ),
    ] = None,
    log: Annotated[
        list[str] | None,
        _option("[NAME=]MEASURE", "Add a creatures' column or a built-in measure to history."),
    ] = None,
    code: Code = None,
    workers: Annotated[int | None, _option("N", "Local processes.  [default: the cores]")] = None,
    scheduler: Annotated[str | None, _option("ADDRESS", "Or a Dask cluster's scheduler.")] = None,
    table_format: Annotated[
        Format,
        typer.Option("--format", metavar="parquet|csv", help="csv adds tables for spreadsheets."),
    ] = Format.PARQUET,
    as_json: AsJson = False,
) -> None:
    """Run a scenario under each setting of some keys, many times, and compare the results.

    If it is interrupted, repeat the command: it does only what is missing.
    """
    if is_save(source):
        raise WildkinError(
            f"{source}: is a save, and a sweep starts new worlds. "
            "Write its scenario out with `new FILE --from`, and sweep that."
        )
    options = {
        "vary": _varied(vary or []),
        "samples": samples,
        "overrides": overrides_from(assignments or []),
        "replicates": replicates,
        "minutes": None if minutes is None else minutes_from(minutes),
        "seed": seed,
        "paired": paired or None,
        "stop_on_extinction": stop_on_extinction,
        "measures": measures or None,
        "log": log or None,
    }

    from wildkin.lab.code.functions import CodeFile
    from wildkin.lab.sweep.design import Design

    asked = read_experiment(source, options)
    with redirect_stdout(sys.stderr):  # what the file prints would spoil --json
        design = Design(*asked, code=CodeFile(code) if code else None)

    from wildkin.lab.sweep.running import run_sweep

    run_sweep(design, out, workers, scheduler, table_format.value, as_json)


def _varied(assignments: list[str]) -> dict[str, Any]:
    varied: dict[str, Any] = {}
    for assignment in assignments:
        key, equals, text = (part.strip() for part in assignment.partition("="))
        if not (key and equals and text):
            raise WildkinError(
                f"--vary needs KEY=A,B,C, as in map.width=64,128, not {show(assignment)}."
            )
        if key in varied:
            raise WildkinError(f"--vary gives {key} twice. List its values together.")
        if _DECIMAL_COMMAS.fullmatch(text):
            raise WildkinError(f"--vary {key}: {show(text)} has a decimal comma. {DECIMAL_POINT}")
        varied[key] = text if SPAN.fullmatch(text) else list(_values(text, f"--vary {key}"))
    return varied


def _values(text: str, where: str) -> Iterator[Any]:
    """Split at the commas that are not inside a list, a table or quotes."""
    held: list[str] = []
    for piece in text.split(","):
        held.append(piece)
        value = ",".join(held).strip()
        if not value:
            raise WildkinError(f"{where}: has an empty value. Remove the spare comma.")
        if value[0] not in "[{\"'" or _is_toml(value):
            held.clear()
            yield value_of(value, where)
    if held:
        yield value_of(",".join(held).strip(), where)  # which says what is wrong with it


def _is_toml(value: str) -> bool:
    with suppress(ValueError, RecursionError):
        return bool(tomllib.loads(f"value = {value}"))
    return False
