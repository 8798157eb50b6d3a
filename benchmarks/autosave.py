"""What a game writes and holds as it ages: python -m benchmarks.autosave"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import wildkin
from wildkin.game import files
from wildkin.game.game import Game
from wildkin.server.library.autosaves import AutosaveStore
from wildkin.server.library.cards import card_of
from wildkin.server.play.game_room import seconds_between
from wildkin.server.views.portrait import portrait
from wildkin.server.views.spreadsheets import Sheet
from wildkin.world import simulation_of

GAME = "0123456789ab"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", default="wild")
    parser.add_argument("--hours", type=int, default=2)
    options = parser.parse_args()
    game = Game(simulation_of(wildkin.World(options.scenario, seed=1001)))
    with TemporaryDirectory() as folder:
        store = AutosaveStore(Path(folder))
        for half_hours in range(1, 2 * options.hours + 1):
            game.advance(game.world.scenario.ticks(1800))
            snapshot = game.snapshot()
            store.write(card_of(GAME, snapshot), snapshot)
            size = store.path(GAME).stat().st_size
            chunks = [it.stat().st_size for it in store.folder_of(GAME).glob("logs/*")]
            print(
                f"{half_hours / 2:g} h, {game.world.population:,} alive: autosave {size / 1e6:.2f} "
                f"MB, or {size * 3600 / seconds_between(size) / 1e9:.2f} GB an hour; "
                f"{len(chunks)} chunks of {sum(chunks) / 1e6:.1f} MB in all"
            )
        jobs = {
            "the page of the first creature": lambda: portrait(game, 0),
            "births.csv": lambda: sum(map(len, Sheet(game, "births", False).csv(0))),
            "a whole save": lambda: files.to_bytes(snapshot),
        }
        for name, job in jobs.items():
            began = process_time()
            job()
            print(f"{name}: {process_time() - began:.3f} s")
        store.release(GAME)


if __name__ == "__main__":
    main()
