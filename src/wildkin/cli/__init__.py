"""The `wildkin` command.

A command that needs the engine has two modules, such as `run` for its arguments and `running` for
its work. The first imports the second only once the arguments are good, as that is slow.
"""

import atexit
import gc
import io
import sys
import warnings
from typing import Annotated

import typer

import wildkin
from wildkin.cli import (
    check,
    fauna,
    new,
    play,
    reproduce,
    run,
    scenarios,
    serve,
    ship,
    sweep,
)
from wildkin.cli.help import PlainCommand
from wildkin.cli.printing import command_line
from wildkin.cli.streams import outlasting_the_terminal
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.interrupts import endings_as_interrupts

MISTAKE = 2
_OUT_OF_MEMORY = (
    "Wildkin ran out of memory. Free some, or use a smaller map, fewer creatures or shorter logs."
)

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
    sweep.sweep,
    reproduce.reproduce,
    fauna.fauna,
    serve.serve,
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
        with endings_as_interrupts(), outlasting_the_terminal():
            app(arguments, prog_name=command_line())
    except WildkinError as error:
        print(error, file=sys.stderr)
        sys.exit(MISTAKE)
    except MemoryError:
        print(_OUT_OF_MEMORY, file=sys.stderr)
        sys.exit(MISTAKE)
