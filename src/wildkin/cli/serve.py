"""The command `wildkin serve`."""

from typing import Annotated

import typer

from wildkin.cli.arguments import Assignments, Host, NewSeed, Source, Systems, scenario_unless_save

DEFAULT_PORT = 8643


def serve(
    source: Source,
    seed: NewSeed = None,
    assignments: Assignments = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="With 0, the system picks one.")
    ] = DEFAULT_PORT,
    host: Host = "127.0.0.1",
    child: Annotated[
        bool, typer.Option("--child", help="End when standard input closes, as if its parent dies.")
    ] = False,
    systems: Systems = None,
) -> None:
    """Serve one world to your own game, over the protocol."""
    scenario = scenario_unless_save(source, seed, assignments)

    from wildkin.server.host.serve import serve_world

    serve_world(scenario or source, seed, host, port, child, systems)
