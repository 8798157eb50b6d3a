import shutil
import tracemalloc
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from wildkin import WildkinError
from wildkin.server.shelf import Shelf, card_of

GAME, OTHER = "0123456789ab", "ba9876543210"


@pytest.fixture
def shelf(wild, tmp_path):
    shelf, keepsake = Shelf(tmp_path), wild.keepsake()
    shelf.write(card_of(GAME, keepsake), keepsake)
    shelf.release(GAME)
    return shelf


def games(shelf):
    return [card.game for card in shelf.cards()]


@pytest.mark.parametrize("method", [ZIP_DEFLATED, ZIP_BZIP2])
def test_a_huge_card_is_passed_over_without_being_unpacked(shelf, method):
    [card] = shelf.cards()
    with ZipFile(shelf.folder / f"{OTHER}.wildkin", "w", method) as archive:
        archive.writestr("card.json", card.model_dump_json() + " " * 2**24)
    tracemalloc.start()
    try:
        assert games(shelf) == [GAME]
        assert tracemalloc.get_traced_memory()[1] < 2**22
    finally:
        tracemalloc.stop()


def test_a_damaged_card_does_not_hide_the_other_games(shelf):
    content = bytearray((shelf.folder / f"{GAME}.wildkin").read_bytes())
    content[content.index(b"card.json") + len("card.json")] = 0xFF  # not a deflated block
    (shelf.folder / f"{OTHER}.wildkin").write_bytes(content)
    assert games(shelf) == [GAME]


def test_forgetting_a_game_leaves_the_copies_beside_it(shelf):
    copies = {shelf.folder / f"{GAME}.{ending}" for ending in ("wildkin.bak", "old.wildkin")}
    for copy in copies:
        shutil.copy(shelf.folder / f"{GAME}.wildkin", copy)
    shelf.remove(GAME)
    assert set(shelf.folder.iterdir()) == copies


def test_a_game_that_will_not_open_is_left_free_for_another_wildkin(shelf):
    (shelf.folder / f"{GAME}.wildkin").write_bytes(b"")
    with pytest.raises(WildkinError, match="is damaged"):
        shelf.read(GAME)
    Shelf(shelf.folder).claim(GAME)
