"""The `wildkin` command, with a file for each of its commands.

A command checks its arguments, and only then imports the engine, which is slow to import.
"""

import atexit
import gc
import io
import re
import sys
import warnings
from contextlib import redirect_stderr, suppress
from typing import Annotated, Any, TextIO, cast

import typer
from typer.core import TyperCommand

import wildkin
from wildkin.cli import (
    bake,
    balance,
    check,
    fauna,
    native,
    new,
    play,
    reproduce,
    run,
    scenarios,
    serve,
    ship,
    sweep,
    web,
)
from wildkin.lab.words import command_line
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.interrupts import endings_as_interrupts

BAD_INPUT_STATUS = 2
_OUT_OF_MEMORY = (
    "Wildkin ran out of memory. Free some, or use a smaller map, fewer creatures or shorter logs."
)


class PlainCommand(TyperCommand):
    """Typer puts a Python type, such as <str>, after each argument, and has no setting for that."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        for title, kind in (("Arguments", "argument"), ("Options", "option")):
            params = (it for it in self.get_params(ctx) if it.param_type_name == kind)
            if rows := [row for it in params if (row := it.get_help_record(ctx))]:
                with formatter.section(title):
                    formatter.write_dl([(re.sub(r" <\w+>$", "", name), on) for name, on in rows])


class _IgnoringErrors:
    """A closed terminal refuses progress and warnings, which must not cost the results."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with suppress(OSError):
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._stream.flush()


app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    play.play,
    run.run,
    scenarios.scenarios,
    new.new,
    check.check,
    balance.balance,
    sweep.sweep,
    reproduce.reproduce,
    fauna.fauna,
    serve.serve,
    bake.bake,
    native.native,
    web.web,
    ship.ship,
):
    app.command(cls=PlainCommand)(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"wildkin {wildkin.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Evolving wildlife whose creatures can say why they do what they do."""


def main(arguments: list[str] | None = None) -> None:
    # Starting makes some 250,000 lasting objects. Collecting among them, then or at exit, is waste.
    gc.set_threshold(300_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may not fit a pipe's encoding
    warnings.formatwarning = lambda message, *_, **__: f"Warning: {message}\n"
    try:
        with endings_as_interrupts(), redirect_stderr(cast(TextIO, _IgnoringErrors(sys.stderr))):
            app(arguments, prog_name=command_line())
    except WildkinError as error:
        print(error, file=sys.stderr)
        sys.exit(BAD_INPUT_STATUS)
    except MemoryError:
        print(_OUT_OF_MEMORY, file=sys.stderr)
        sys.exit(BAD_INPUT_STATUS)
