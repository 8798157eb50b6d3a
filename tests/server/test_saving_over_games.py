"""What `world.save` and `wildkin run` may replace, and what they keep of it."""

import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

import wildkin
from tests.cli.conftest import _in_a_folder_with_a_tiny_scenario, cli
from tests.cli.test_resuming import _a_short_report
from tests.staging import game_of
from wildkin.game import files
from wildkin.server.library.autosaves import AutosaveStore
from wildkin.server.library.cards import card_of

__all__ = ["_a_short_report", "_in_a_folder_with_a_tiny_scenario", "cli"]

GAME = "0123456789ab"
PATH = Path(f"{GAME}.wildkin")


def autosave(game):
    store, snapshot = AutosaveStore(Path()), game.snapshot()
    store.write(card_of(GAME, snapshot), snapshot)
    store.release(GAME)


@pytest.fixture
def game():
    game = game_of(wildkin.World("tiny.toml"))
    game.advance(100)
    game.rename(1, "Pip")
    game.fork()
    autosave(game)
    return game


def assert_refused(world, path, words):
    before = path.read_bytes()
    with pytest.raises(wildkin.WildkinError, match=words):
        world.save(path)
    assert path.read_bytes() == before


def test_a_save_replaces_only_a_save_even_one_cut_short():
    world, path = wildkin.World("tiny.toml"), Path("a.wildkin")
    with ZipFile(path, "w") as archive:
        archive.writestr("thesis.txt", "mine")
    assert_refused(world, path, "is not a save")
    path.write_text("mine", "utf-8")
    assert_refused(world, path, "is not a save")
    assert_refused(world, Path("tiny.toml").rename("TINY.TOML"), "named like a scenario")
    path.write_bytes(b"")
    world.save(path)
    path.write_bytes(path.read_bytes()[:500])
    world.save(path)
    assert wildkin.load(path).digest() == world.digest()


def test_a_game_keeps_its_story_its_card_and_a_twin_that_catches_up(game):
    with ZipFile(PATH, "a") as archive:
        archive.writestr("notes.txt", "mine")
    world = wildkin.load(PATH)
    for _ in range(2):
        world = world.fork()
        world.step(15)
        world.save(PATH)
    with ZipFile(PATH) as archive:
        assert archive.read("notes.txt") == b"mine"
    [card], opened = AutosaveStore(Path()).survey().cards, files.read(PATH, PATH)
    assert (card.time, card.population) == (pytest.approx(13), world.population)
    assert opened.story.model_dump() == game.story.model_dump()
    assert (opened.name_of(1), bool(opened.story.chronicle)) == ("Pip", True)
    assert (opened.world.digest(), opened.twin.digest()) == (world.digest(), game.twin.digest())
    opened.advance(20)
    assert opened.twin.digest() == opened.world.digest()


def test_a_game_is_not_saved_over_where_a_part_would_be_lost(game):
    assert_refused(wildkin.World("tiny.toml"), PATH, "was not loaded from")
    world, store = wildkin.load(PATH), AutosaveStore(Path())
    store.claim(GAME)
    assert_refused(world, PATH, "is open in Wildkin")
    store.release(GAME)
    world.add_system(lambda view: None)
    assert_refused(world, PATH, "can't run your systems")
    world = wildkin.load(PATH)
    game.seek(50)
    autosave(game)
    assert_refused(world, PATH, "has changed since")
    assert_refused(wildkin.load(PATH), PATH, "has been rewound")


def test_a_run_keeps_the_game_that_it_carries_on_in_place(game, cli):
    Path("out").mkdir()
    save = shutil.copy(PATH, Path("out/world.wildkin"))
    for _ in range(2):
        assert cli("run", save, "--ticks", 5, "--out", "out").status == 0
    opened = files.read(save, save)
    assert (opened.world.tick, opened.name_of(1), opened.twin.tick) == (110, "Pip", 100)


def test_a_game_from_release_1_keeps_its_meaning_when_it_is_saved_over():
    fixture = Path(__file__).parents[1] / "formats/saves-1/game.wildkin"
    with ZipFile(fixture) as old, ZipFile(PATH, "w") as unrewound:
        for name in (name for name in old.namelist() if not name.startswith("future")):
            unrewound.writestr(name, old.read(name))
    before = files.read(PATH, PATH)
    wildkin.load(PATH).save(PATH)
    after = files.read(PATH, PATH)
    assert after.story.model_dump() == before.story.model_dump()
    assert after.twin.digest() == before.twin.digest()
