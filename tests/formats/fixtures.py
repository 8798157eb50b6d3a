"""Writes the fixtures that the present formats lack.

python -m tests.formats.fixtures [--replace saves fauna]
"""

import argparse
import json
import lzma
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.formats import accounts, layouts, samples
from wildkin import __version__
from wildkin.scenario import fauna
from wildkin.scenario.loader import shipped_names
from wildkin.server.library.autosaves import AutosaveStore
from wildkin.server.library.cards import card_of
from wildkin.storage import migration

ROOT = Path(__file__).parent
SAVES, FAUNA = ROOT / f"saves-{migration.FORMAT}", ROOT / f"fauna-{fauna.FORMAT}"
LAYOUT, GAME, EVERYTHING = "layout.json", "game", "everything"
GAME_ID = "0123456789ab"


def names():
    return [*shipped_names(), EVERYTHING, GAME]


def read_account(save):
    return json.loads(lzma.decompress(save.with_suffix(".json.xz").read_bytes()))


def write_save(path):
    """With its account beside it."""
    if path.stem == GAME:
        game = samples.game()
        with TemporaryDirectory() as folder:
            AutosaveStore(Path(folder)).write(card_of(GAME_ID, game.snapshot()), game.snapshot())
            shutil.copy(Path(folder) / f"{GAME_ID}.wildkin", path)
        account = accounts.of_game(game)
    else:
        is_shipped = path.stem != EVERYTHING
        world = samples.lived_in(path.stem) if is_shipped else samples.everything()
        world.save(path)
        account = accounts.of_world(world, () if is_shipped else samples.SYSTEMS)
    path.with_suffix(".json.xz").write_bytes(lzma.compress(json.dumps(account).encode()))


def write_fauna():
    world = samples.lived_in("habitats", {"map.scale": 2, "map.origin": [-10, 5]})
    pack = world.fauna()
    for species in pack["species"]:
        del species["genomes"][3:]
    _write_json(FAUNA / "pack.json", pack)
    _write_json(FAUNA / "creature.json", world.export(world.creatures()["id"][0]))


def _write_json(path, data, **options):
    path.write_bytes(f"{json.dumps(data, **options)}\n".encode())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--replace", nargs="+", default=(), choices=("saves", "fauna"), help="If never released."
    )
    replaced = parser.parse_args().replace
    for sort, folder, layout in (
        ("saves", SAVES, layouts.of_saves),
        ("fauna", FAUNA, layouts.of_fauna),
    ):
        if sort in replaced and folder.exists():
            shutil.rmtree(folder)
        if not folder.exists():
            folder.mkdir()
            _write_json(folder / LAYOUT, layout(), indent=0, sort_keys=True)
        elif json.loads((folder / LAYOUT).read_bytes()) != layout():  # the format has gained things
            _write_json(folder / f"layout-{__version__}.json", layout(), indent=0, sort_keys=True)
    if not (FAUNA / "pack.json").exists():
        write_fauna()
    for path in (SAVES / f"{name}.wildkin" for name in names()):
        if not path.exists():
            write_save(path)
            print(f"{path.name}: {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
