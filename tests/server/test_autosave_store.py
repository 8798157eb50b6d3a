import shutil
import tracemalloc
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from wildkin import WildkinError
from wildkin.server.library.autosaves import AutosaveStore
from wildkin.server.library.cards import card_of
from wildkin.world import world_of

GAME, OTHER = "0123456789ab", "ba9876543210"


@pytest.fixture
def store(wild, tmp_path):
    store, snapshot = AutosaveStore(tmp_path), wild.snapshot()
    store.write(card_of(GAME, snapshot), snapshot)
    store.release(GAME)
    return store


def games(store):
    return [card.game for card in store.survey().cards]


@pytest.mark.parametrize("method", [ZIP_DEFLATED, ZIP_BZIP2])
def test_a_huge_card_is_passed_over_without_being_unpacked(store, method):
    [card] = store.survey().cards
    with ZipFile(store.folder / f"{OTHER}.wildkin", "w", method) as archive:
        archive.writestr("card.json", card.model_dump_json() + " " * 2**24)
    tracemalloc.start()
    try:
        assert games(store) == [GAME]
        assert tracemalloc.get_traced_memory()[1] < 2**22
    finally:
        tracemalloc.stop()


def test_a_damaged_card_hides_neither_its_own_game_nor_the_others(store):
    content = bytearray((store.folder / f"{GAME}.wildkin").read_bytes())
    content[content.index(b"card.json") + len("card.json")] = 0xFF  # not a deflated block
    (store.folder / f"{OTHER}.wildkin").write_bytes(content)
    assert games(store) == [GAME, OTHER]


def test_forgetting_a_game_leaves_the_copies_beside_it(store):
    copies = {store.folder / f"{GAME}.{ending}" for ending in ("wildkin.bak", "old.wildkin")}
    for copy in copies:
        shutil.copy(store.folder / f"{GAME}.wildkin", copy)
    store.remove(GAME)
    assert set(store.folder.iterdir()) == copies


def test_a_game_that_will_not_open_is_left_free_for_another_wildkin(store):
    store.path(OTHER).write_bytes(b"")
    with pytest.raises(WildkinError, match="is damaged"):
        store.read(OTHER)
    AutosaveStore(store.folder).claim(OTHER)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: content[: len(content) // 2], "cut short"),
        (lambda content: content.replace(b"card.json", b"card.jsom", 1), "is damaged"),
    ],
)
def test_a_damaged_autosave_with_no_backup_is_named_and_left(store, player, tmp_path, spoil, cause):
    content = spoil(store.path(GAME).read_bytes())
    (path := tmp_path / "games" / f"{GAME}.wildkin").write_bytes(content)
    [stray] = player.ask("library")["strays"]
    assert stray["note"].startswith(f"{path}: ")
    assert cause in stray["note"]
    assert (stray["game"], path.read_bytes()) == (None, content)


def test_a_renamed_autosave_opens_as_a_new_game_and_is_left(store, wild, player, tmp_path):
    path = store.path(GAME).rename(tmp_path / "games" / "my valley.wildkin")
    content = path.read_bytes()
    [stray] = player.ask("library")["strays"]
    assert stray["note"].startswith(f"{path}: was renamed")
    player.ask("join", game=stray["game"])
    assert player.digest() == wild.world.digest()
    player.ask("step")
    assert player.ask("library")["strays"] == []
    player.ask("join", game=player.game)
    assert player.ask("forget", game=stray["game"])["strays"] == [stray]
    assert path.read_bytes() == content


def test_a_plain_save_among_the_autosaves_opens_too(wild, tmp_path):
    world_of(wild.world).save(tmp_path / f"{GAME}.wildkin")
    [stray] = AutosaveStore(tmp_path).survey().strays
    assert "is not an autosave" in stray.note
    assert AutosaveStore(tmp_path).read(stray.game).world.digest() == wild.world.digest()
