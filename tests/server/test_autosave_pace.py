"""A large autosave is written less often."""

from contextlib import closing

import pytest

from wildkin.server.library.autosaves import AutosaveStore
from wildkin.server.play import game_room

GAME = "0123456789ab"


@pytest.mark.parametrize(("times_too_large", "seconds"), [(0.5, 15), (3, 45), (100, 120)])
def test_the_wait_follows_the_size_within_bounds(
    garden, tmp_path, monkeypatch, times_too_large, seconds
):
    store = AutosaveStore(tmp_path)
    with closing(game_room.GameRoom(GAME, garden, store)) as room:
        room.wait_for_autosave()
        size = store.path(GAME).stat().st_size
        monkeypatch.setattr(game_room, "AUTOSAVE_BYTES", size / times_too_large)
        room.submit(lambda: room.rename("Elsewhere")).result()
        room.wait_for_autosave()
        assert room.autosave_seconds == pytest.approx(seconds, rel=0.05)
