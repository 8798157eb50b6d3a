"""The command `wildkin play`."""

from typing import Annotated

import typer

from wildkin.cli.arguments import Assignments, Host, NewSeed, scenario_unless_save

DEFAULT_PORT = 8642


def play(
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="[SCENARIO|SAVE]",
            help="A shipped name, a TOML file or a save. By default your last game, or the garden.",
        ),
    ] = None,
    seed: NewSeed = None,
    assignments: Assignments = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="Or the next free one.")
    ] = DEFAULT_PORT,
    host: Host = "127.0.0.1",
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
) -> None:
    """Play in your browser. Games are saved as you go."""
    scenario = save = None
    if source or seed is not None or assignments:
        scenario = scenario_unless_save(source or "garden", seed, assignments)
        save = None if scenario else source

    from wildkin.server.play.serve import host_game

    host_game(scenario, save, seed, host, port, not no_browser)
