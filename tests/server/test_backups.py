"""Damage to an autosave costs little or no play, and opening a game changes no file."""

import os
import shutil
from contextlib import closing, contextmanager
from itertools import pairwise

import pytest

import wildkin
from tests.formats.fixtures import ROOT
from wildkin.server.library.autosaves import AutosaveStore
from wildkin.server.library.backups import MAX_BACKUPS, Backups
from wildkin.server.library.cards import card_of, read_card
from wildkin.server.play.game_room import GameRoom
from wildkin.storage import migration

GAME = "0123456789ab"


@pytest.fixture
def store(garden, tmp_path):
    """As a kill leaves it, with autosaves at 10 and 25 seconds."""
    store = AutosaveStore(tmp_path)
    for ticks in (50, 75):
        garden.advance(ticks)
        store.write(card_of(GAME, garden.snapshot()), garden.snapshot())
    store.release(GAME)
    return store


@contextmanager
def entered(store, game=None):
    with closing(GameRoom(GAME, game or store.read(GAME), store)) as room:
        room.clock.set(0)
        room.submit(lambda: room.enter("a player")).result()
        yield room
        room.submit(lambda: room.leave("a player")).result()


def flip(path, at=None, bits=0x40):
    content = bytearray(path.read_bytes())
    content[content.index(b"state/creatures") + 200 if at is None else at] ^= bits
    path.write_bytes(content)


def saves_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.wildkin")}


def last_entry(path, name):
    return path.read_bytes().rindex(name) - 46  # where its entry in the zip's index begins


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (flip, "at 0:10. It had reached 0:25, so 0:15 is lost."),
        (lambda path: os.truncate(path, 5000), "was damaged, so it opened from a backup, at 0:10."),
        (lambda path: flip(path, -22), "Any play after that is lost."),
        (lambda path: flip(path, last_entry(path, b"world.json") + 27), "0:15 is lost."),
        (lambda path: flip(path, last_entry(path, b"commands.json") + 33), "was damaged"),
        (lambda path: path.unlink(), "was missing"),
    ],
    ids=["a table", "cut short", "the index's end", "a size", "a comment's length", "gone"],
)
def test_a_damaged_autosave_gives_way_to_a_backup_and_is_kept_aside(store, spoil, told):
    spoil(store.path(GAME))
    before = saves_in(store.folder)
    cards, strays = store.survey()
    assert ([card.game for card in cards], strays) == ([GAME], [])
    with entered(store) as room:
        assert room.game.world.tick == 50
        assert told in room.warning
    assert set(before.values()) <= set(saves_in(store.folder).values())
    with entered(store) as room:
        assert (room.game.world.tick, room.warning) == (50, None)


def test_a_damaged_card_costs_no_play(store):
    path = store.path(GAME)
    flip(path, path.read_bytes().index(b"card.json") + 20)
    assert [card.time for card in store.survey().cards] == [25]
    assert (store.read(GAME).world.tick, store.losses) == (125, {})
    store.release(GAME)


def test_a_game_that_was_left_loses_nothing(garden, tmp_path):
    store = AutosaveStore(tmp_path)
    with entered(store, garden) as room:
        room.submit(lambda: garden.advance(7)).result()
    flip(store.path(GAME))
    with entered(store) as room:
        assert room.game.world.digest() == garden.world.digest()
        assert room.warning.endswith("Nothing is lost.")


def test_even_a_first_autosave_has_a_backup(garden, tmp_path):
    store = AutosaveStore(tmp_path)
    store.write(card_of(GAME, garden.snapshot()), garden.snapshot())
    flip(store.path(GAME))
    assert store.read(GAME).world.digest() == garden.world.digest()
    store.release(GAME)


def test_a_damaged_backup_is_passed_over_too(store):
    store.back_up(GAME)
    flip(store.path(GAME))
    flip(store.folder_of(GAME) / "earlier-2.wildkin")
    assert store.read(GAME).world.tick == 50
    store.release(GAME)


def test_a_newer_autosave_is_not_taken_for_damage(store, garden, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(migration, "FORMAT", 99)
        store.write(card_of(GAME, garden.snapshot()), garden.snapshot())
    before = saves_in(store.folder)
    with pytest.raises(wildkin.WildkinError, match="Upgrade Wildkin"):
        store.read(GAME)
    assert saves_in(store.folder) == before


def test_a_game_from_release_1_is_left_alone_until_it_changes_and_then_kept(tmp_path):
    store = AutosaveStore(tmp_path)
    shutil.copy(ROOT / "saves-1" / "game.wildkin", store.path(GAME))
    before = saves_in(tmp_path)
    [card] = store.survey().cards
    with entered(store) as room:
        assert room.card.name == card.name == room.game.story.name != ""
    assert saves_in(tmp_path) == before

    game = store.read(GAME)
    for _ in range(MAX_BACKUPS + 2):
        store.write(card_of(GAME, game.snapshot()), game.snapshot())
    store.release(GAME)
    assert read_card(store.path(GAME)).name == card.name
    assert before[store.path(GAME)] in saves_in(tmp_path).values()


@pytest.mark.parametrize("has_links", [True, False])
def test_a_few_backups_are_kept_and_are_spread_in_age(tmp_path, monkeypatch, has_links):
    def refuse(*_):
        raise PermissionError

    if not has_links:
        monkeypatch.setattr(os, "link", refuse)
    autosave, count = tmp_path / "autosave", 240 if has_links else 40
    backups = Backups(autosave, tmp_path / "game")
    for number in range(count + 1):
        for _ in range(2):  # as after a kill or a failed write
            backups.keep_outgoing()
        autosave.unlink(missing_ok=True)
        autosave.write_text(str(number))
        backups.thin()
    ages = [count - int(path.read_text()) for path in backups.paths()]
    assert (len(ages), ages[0], ages[-1]) == (MAX_BACKUPS, 1, count)
    assert all(younger < older <= 12 * younger for younger, older in pairwise(ages))


def test_a_deleted_game_leaves_nothing(store):
    store.remove(GAME)
    assert list(store.folder.iterdir()) == []


def test_a_backup_is_an_ordinary_save(store):
    [backup] = store.folder_of(GAME).iterdir()
    assert wildkin.load(backup).tick == 50
