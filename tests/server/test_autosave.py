"""When an autosave fails, the player is told, the game goes on, and nothing good is replaced."""

import asyncio
import signal
import tempfile

import pytest

import wildkin
from tests.disks import room_for
from tests.hosting import RefusedError, client_of, eventually, fetch, hosted
from wildkin.runtime.interrupts import endings_as_interrupts
from wildkin.server.identity import HOST
from wildkin.server.library.autosaves import AutosaveStore
from wildkin.server.play import game_room, lobby
from wildkin.storage import archive

GAME = "0123456789ab"


@pytest.fixture(autouse=True)
def _eager_and_with_its_own_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(game_room, "AUTOSAVE_SECONDS", 0.05)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


def warning(client):
    return client.ask("status")["warning"]


def ticks_saved(folder):
    return [wildkin.load(path).tick for path in folder.glob("*.wildkin")]


def test_a_paused_game_is_saved_as_soon_as_there_is_room_again(player, tmp_path):
    player.ask("step", ticks=10)
    eventually(lambda: ticks_saved(tmp_path / "games") == [10])
    with room_for(2000):
        player.ask("step", ticks=10)
        assert "Make room on that disk" in eventually(lambda: warning(player))
        assert player.ask("step", ticks=10)["tick"] == 30
        assert ticks_saved(tmp_path / "games") == [10]
    eventually(lambda: ticks_saved(tmp_path / "games") == [30] and not warning(player))


def test_a_folder_that_cannot_be_made_is_used_and_claimed_once_it_can(garden, tmp_path):
    (blocker := tmp_path / "file").touch()
    with hosted(garden, blocker / "games") as address, client_of(address) as client:
        game = client.ask("join")["game"]
        assert f"{blocker / 'games'}: can't be written" in eventually(lambda: warning(client))
        assert client.ask("step")["tick"] == 1
        blocker.unlink()
        eventually(lambda: not warning(client))
        with pytest.raises(wildkin.WildkinError, match="open in another Wildkin"):
            AutosaveStore(blocker / "games").read(game)


def test_games_that_cannot_be_saved_stay_open_up_to_the_limit(garden, tmp_path, monkeypatch):
    monkeypatch.setattr(lobby, "MAX_ROOMS", 3)
    monkeypatch.setattr(lobby, "MAX_IDLE_ROOMS", 1)
    (tmp_path / "file").touch()
    with hosted(garden, tmp_path / "file" / "games") as address, client_of(address) as client:
        first = client.ask("join")["game"]
        for _ in range(2):
            eventually(lambda: warning(client))
            client.ask("start", scenario="garden")
        with pytest.raises(RefusedError, match="3 games are being played or can't be saved"):
            client.ask("start", scenario="garden")
        assert client.ask("join", game=first)["game"] == first


def test_ctrl_c_while_the_games_close_waits_until_they_are_saved(garden, tmp_path, monkeypatch):
    def close(room, close=game_room.GameRoom.close):
        signal.raise_signal(signal.SIGTERM)
        close(room)

    monkeypatch.setattr(game_room, "AUTOSAVE_SECONDS", 1000)
    monkeypatch.setattr(game_room.GameRoom, "close", close)
    games = lobby.Lobby(AutosaveStore(tmp_path), garden)
    asyncio.run(games.visit(HOST, games.first, lambda room: room.game.advance(5)))
    with pytest.raises(KeyboardInterrupt), endings_as_interrupts():
        games.close()
    assert ticks_saved(tmp_path) == [5]


def test_a_game_that_was_never_saved_is_rescued_as_the_server_stops(garden, tmp_path, caplog):
    (tmp_path / "file").touch()
    with hosted(garden, tmp_path / "file" / "games") as address, client_of(address) as client:
        client.ask("join")
        client.ask("step", ticks=5)
        digest = client.digest()
    assert f"saved as {tmp_path / 'rescued-1.wildkin'}" in caplog.text
    assert wildkin.load(tmp_path / "rescued-1.wildkin").digest() == digest


@pytest.mark.parametrize("part", ["state", "log"])
def test_a_broken_world_does_not_replace_the_last_good_autosave(garden, player, tmp_path, part):
    player.ask("step", ticks=10)
    eventually(lambda: ticks_saved(tmp_path / "games") == [10])
    if part == "state":
        garden.world.engine.state.creatures["energy"][0] += 1000
    else:
        garden.world.journal.logs["census"].columns[0]["species"] = 10**6
    player.ask("step")
    assert "it is not true that" in eventually(lambda: warning(player))
    assert ticks_saved(tmp_path / "games") == [10]


def test_a_broken_game_is_offered_no_file_that_would_not_open(garden, tmp_path, caplog):
    with hosted(garden, tmp_path / "games") as address, client_of(address) as client:
        game = client.ask("join")["game"]
        eventually(lambda: ticks_saved(tmp_path / "games") == [0])
        garden.world.engine.state.creatures["energy"][0] += 1000
        client.ask("step")
        kept = f"last good autosave is kept as {tmp_path / 'games' / game}.wildkin"
        assert kept in eventually(lambda: warning(client))
        assert "download" not in warning(client)
        status, body, _ = fetch(f"{address}api/games/{game}/save")
        assert status == 404
        assert b"can't be saved" in body
    assert kept in caplog.messages[-1]
    assert (ticks_saved(tmp_path), ticks_saved(tmp_path / "games")) == ([], [0])


@pytest.mark.parametrize("beside", ["twin", "future"])
def test_nor_does_a_game_whose_twin_or_future_is_broken(garden, tmp_path, beside):
    garden.advance(10)
    garden.fork()
    room = game_room.GameRoom(GAME, garden, AutosaveStore(tmp_path / "games"))

    def spoil():
        garden.advance(10)
        broken = garden.twin if beside == "twin" else garden.world
        broken.engine.state.creatures["energy"][0] += 1000
        garden.seek(15)

    eventually(lambda: ticks_saved(tmp_path / "games") == [10])
    room.submit(spoil).result()
    room.close()
    assert "it is not true that" in room.save_failure
    assert AutosaveStore(tmp_path / "games").read(GAME).world.tick == 10


def test_a_game_too_large_to_save_does_not_keep_the_others_from_closing(
    garden, tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(archive, "MAX_JSON_BYTES", 10)
    with hosted(garden, tmp_path / "games") as address, client_of(address) as client:
        games = [client.ask("join")["game"], client.ask("start", scenario="garden")["game"]]
    for game in games:
        assert f"The last autosave of game {game} failed. The world can't be saved" in caplog.text
        AutosaveStore(tmp_path / "games").claim(game)
