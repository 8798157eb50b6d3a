"""wildkin play: its arguments."""

from typing import Annotated

import typer

from wildkin.cli.arguments import Assignments, is_save, overrides_from
from wildkin.core.errors import WildkinError
from wildkin.scenario.loader import load_scenario

DEFAULT_PORT = 8642


def play(
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="[SCENARIO|SAVE]",
            help="A shipped name, a TOML file or a save. By default your last game, or the garden.",
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="For a new world.  [default: a random one]")
    ] = None,
    assignments: Assignments = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="Or the next free one.")
    ] = DEFAULT_PORT,
    host: Annotated[
        str, typer.Option(metavar="H", help="Any but loopback needs the token that is printed.")
    ] = "127.0.0.1",
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
) -> None:
    """Play in your browser. Games are saved as you go."""
    scenario = save = None
    if source and is_save(source):
        if seed is not None or assignments:
            raise WildkinError(
                f"{source}: a save keeps its seed and its settings. Leave out --seed and --set."
            )
        save = source
    elif source or seed is not None or assignments:
        scenario = load_scenario(source or "garden", overrides_from(assignments or []))

    from wildkin.cli.playing import host_game

    host_game(scenario, save, seed, host, port, not no_browser)
