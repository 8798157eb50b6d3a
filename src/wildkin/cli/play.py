"""The command `wildkin play`."""

from typing import Annotated

import typer

from wildkin.cli.arguments import (
    Assignments,
    Host,
    NewSeed,
    Systems,
    is_save,
    overrides_from,
    scenario_unless_save,
)
from wildkin.runtime.errors import WildkinError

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
    watch: Annotated[
        bool, typer.Option("--watch", help="Apply the scenario's changes as its file is saved.")
    ] = False,
    systems: Systems = None,
) -> None:
    """Play in your browser. Games are saved as you go."""
    if watch and (not source or is_save(source)):
        raise WildkinError("--watch needs a scenario's file, as in: play my-world.toml --watch")
    scenario = save = None
    if source or seed is not None or assignments:
        scenario = scenario_unless_save(source or "garden", seed, assignments)
        save = None if scenario else source

    from wildkin.server.play.serve import host_game
    from wildkin.server.play.watching import Watched

    watched = Watched(source, overrides_from(assignments or [])) if source and watch else None
    host_game(scenario, save, seed, host, port, not no_browser, systems, watched)
