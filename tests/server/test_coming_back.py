"""What a player finds on coming back to a world: its pause, its speed, and what was set aside."""

import json
from contextlib import closing, contextmanager

import pytest

from tests.hosting import client_of, eventually, fetch, hosted
from tests.staging import game_of, valley
from wildkin import commands as c
from wildkin.game import branches, files
from wildkin.game.referee import Ending
from wildkin.server.library.autosaves import AutosaveStore
from wildkin.server.play.game_room import GameRoom

GAME = "0123456789ab"


@contextmanager
def room_of(folder, game=None):
    """With no game, as a restart opens it."""
    store = AutosaveStore(folder)
    with closing(GameRoom(GAME, game or store.read(GAME), store)) as room:
        yield room


def test_a_pause_is_saved_at_once_and_goes_with_a_download(wild, tmp_path):
    with hosted(wild, tmp_path) as address, client_of(address) as player:
        game = player.ask("join")["game"]
        player.ask("speed", speed=5)
        player.ask("speed", speed=0)
        autosave = tmp_path / f"{game}.wildkin"
        eventually(lambda: autosave.exists() and files.read(autosave, "it").story.paused)
        for speed in (0, 5):
            player.ask("join", game=game)
            player.ask("speed", speed=speed)
            save = fetch(f"{address}api/games/{game}/save")[1]
            player.ask("join", game=json.loads(fetch(f"{address}api/saves", save)[1])["game"])
            assert player.ask("status")["speed"] == min(speed, 1)


@pytest.mark.parametrize(("left_at", "found_at"), [(0, 0), (1, 1), ("top", 1)])
def test_a_restart_keeps_a_pause_and_no_haste(wild, tmp_path, left_at, found_at):
    with room_of(tmp_path, wild) as room:
        room.submit(lambda: room.set_speed(left_at)).result()
    with room_of(tmp_path) as room:
        assert room.clock.speed == found_at


def test_a_challenge_that_was_saved_as_it_ended_opens_paused(wild, tmp_path):
    wild.story.referee.ending = Ending(tick=0, outcome="lost")
    with room_of(tmp_path, wild) as room:
        assert room.clock.speed == 0


def test_a_world_left_at_top_is_found_at_1x_unless_someone_is_watching_it(wild, tmp_path):
    with hosted(wild, tmp_path) as address, client_of(address) as first:
        game = first.ask("join")["game"]
        first.ask("speed", speed="top")
        first.ask("join")
        with client_of(address) as second:
            second.ask("join", game=game)
            assert second.ask("status")["speed"] == "top"
            second.ask("start", scenario="garden")
        first.ask("start", scenario="garden")
        first.ask("join", game=game)
        assert first.ask("status")["speed"] == 1


def test_a_world_runs_only_while_someone_watches_and_then_goes_on_as_before(wild, tmp_path):
    def stands_still():
        """A running room takes a turn at the top speed between any two requests."""
        return len({hidden.ask("status")["tick"] for _ in range(5)}) == 1

    with hosted(wild, tmp_path) as address, client_of(address) as hidden:
        hidden.ask("watch", watching=False)
        game = hidden.ask("join")["game"]
        hidden.ask("speed", speed="top")
        assert stands_still()
        hidden.ask("watch", watching=True)
        assert hidden.ask("status")["speed"] == "top"
        assert not stands_still()
        with client_of(address) as other:
            other.ask("join", game=game)
            hidden.ask("watch", watching=False)
            assert not stands_still()
        eventually(stands_still)


def test_the_nearest_branches_outlive_a_restart_in_files_that_are_written_once(tmp_path):
    game = game_of(valley(seed=1))
    game.advance(120)
    game.fork()
    game.rename(0, "Pip")
    game.advance(30)
    end = game.world.digest()
    game.seek(50)
    game.apply("me", c.SetAbundance(level=0))
    game.advance(20)
    with room_of(tmp_path, game):
        pass
    [aside] = (tmp_path / GAME).glob("undo-*")
    written = aside.stat().st_mtime_ns

    with room_of(tmp_path) as room:
        room.submit(lambda: room.game.advance(10)).result()
        later = room.game.world.digest()
    assert aside.stat().st_mtime_ns == written
    with room_of(tmp_path) as room:
        room.submit(room.game.undo).result()
        room.submit(lambda: room.game.seek(150)).result()
        assert (room.game.world.digest(), room.game.twin.digest()) == (end, end)
    assert not aside.exists()
    with room_of(tmp_path) as room:
        room.submit(room.game.redo).result()
        assert (room.game.world.digest(), room.game.twin) == (later, None)


def test_the_longest_future_outlasts_later_slips_a_want_of_memory_and_a_restart(
    wild, tmp_path, monkeypatch
):
    monkeypatch.setattr(branches, "MAX_BYTES", 0)
    wild.advance(100)
    end = wild.world.digest()
    for ticks in (5, 6, 7):
        wild.seek(10)
        wild.advance(ticks)
    with room_of(tmp_path, wild):
        pass
    game = AutosaveStore(tmp_path).read(GAME)
    assert [it.label.until for it in game.branches] == [100, 16]
    game.undo()
    game.undo()
    game.seek(100)
    assert game.world.digest() == end


def test_a_damaged_branch_costs_only_itself(wild, tmp_path, caplog):
    wild.fork()
    wild.unfork()
    with room_of(tmp_path, wild):
        pass
    [aside] = (tmp_path / GAME).glob("undo-*")
    aside.write_bytes(b"PK")
    with room_of(tmp_path) as room:
        assert (room.game.world.digest(), room.game.next_undo()) == (wild.world.digest(), None)
    assert f"{aside.name}: is damaged" in caplog.text
