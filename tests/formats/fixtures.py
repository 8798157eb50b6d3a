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
from tests.native.baking import baked
from wildkin import __version__
from wildkin.native.bake import USUAL_LOGS
from wildkin.scenario import fauna
from wildkin.scenario.loader import shipped_names
from wildkin.server.library.autosaves import AutosaveStore
from wildkin.server.library.cards import card_of
from wildkin.storage import migration

ROOT = Path(__file__).parent
SAVES, FAUNA = ROOT / f"saves-{migration.FORMAT}", ROOT / f"fauna-{fauna.FORMAT}"
BAKED = ROOT / "baked-1" / f"{__version__}.xz"
LAYOUT, GAME, EVERYTHING, DIPLOIDS = "layout.json", "game", "everything", "diploids"
GAME_ID = "0123456789ab"


def names():
    return [*shipped_names(), EVERYTHING, DIPLOIDS, GAME]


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
        own = {EVERYTHING: samples.everything, DIPLOIDS: samples.diploids}
        world = own[path.stem]() if path.stem in own else samples.lived_in(path.stem)
        world.save(path)
        account = accounts.of_world(world, samples.SYSTEMS if path.stem == EVERYTHING else ())
    _write_account(path, account)


def write_baked():
    world = samples.diploids()
    limits = world.scenario.limits
    logs = {name: getattr(limits, name) for name in USUAL_LOGS}
    BAKED.write_bytes(lzma.compress(baked(world, limits.population, **logs)))
    account = accounts.of_world(world)
    del account["commands"], account["complete_from"]["commands"]  # it has no log of them
    _write_account(BAKED, account)


def write_fauna(world, prefix=""):
    pack = world.fauna()
    for species in pack["species"]:
        for samples_of_it in ("genomes", "genotypes"):
            del species.get(samples_of_it, [])[3:]
    _write_json(FAUNA / f"{prefix}pack.json", pack)
    _write_json(FAUNA / f"{prefix}creature.json", world.export(world.creatures()["id"][0]))


def _write_account(path, account):
    path.with_suffix(".json.xz").write_bytes(lzma.compress(json.dumps(account).encode()))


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
        write_fauna(samples.lived_in("habitats", {"map.scale": 2, "map.origin": [-10, 5]}))
    if not (FAUNA / f"{DIPLOIDS}-pack.json").exists():
        write_fauna(samples.diploids(), f"{DIPLOIDS}-")
    if not BAKED.exists():
        write_baked()
    for path in (SAVES / f"{name}.wildkin" for name in names()):
        if not path.exists():
            write_save(path)
            print(f"{path.name}: {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
