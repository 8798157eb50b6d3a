"""wildkin replay."""

from pathlib import Path
from typing import Annotated

import typer

from wildkin.cli.printing import print_facts


def replay(save: Annotated[Path, typer.Argument(metavar="SAVE", help="A game's save.")]) -> None:
    """Play a saved game again from its seed and its commands, and compare the two worlds.

    The exit status is 1 if they differ, as they may on another version or platform.
    """
    from wildkin.cli.progress import Display
    from wildkin.server.game import files, replay

    with Display().compiling():
        game = files.read(save, save)
        played, replayed = game.world, replay.replay(game)
    print_facts(
        {
            "scenario": game.story.origin.name,
            "seed": str(played.seed),
            "ticks": f"{played.tick:,}",
            "commands": f"{len(played.commands()):,}",
            "saved": played.digest(),
            "replayed": replayed.digest(),
        }
    )
    if played.digest() != replayed.digest():
        raise typer.Exit(1)
