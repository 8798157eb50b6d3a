import os
import re
import signal
import socket

import pytest

from tests.hosting import client_of, eventually, fetch, played
from wildkin.server.library.autosaves import AutosaveStore


@pytest.fixture(autouse=True)
def _with_its_own_autosaves(tmp_path, monkeypatch):
    monkeypatch.setenv("WILDKIN_GAMES", str(tmp_path / "games"))


def test_a_killed_game_is_continued_on_the_next_free_port(tmp_path):
    store = AutosaveStore(tmp_path / "games")
    with played(store.folder, "tiny.toml", "--seed", 5) as (process, address):
        assert b"Wildkin" in fetch(address)[1]
        with client_of(address) as client:
            game = client.ask("join")["game"]
            assert client.ask("start", scenario="tiny")["game"] != game
            client.ask("join", game=game)
            tick, digest = client.ask("step", ticks=30)["tick"], client.digest()
        eventually(lambda: max(store.survey().cards, key=lambda card: card.saved).time >= 3)
        process.kill()

    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with played(store.folder, "--port", port) as (process, address):
            assert port < int(address.strip("/").rpartition(":")[2]) < port + 100
            with client_of(address) as client:
                assert client.ask("join")["game"] == game
                client.ask("seek", tick=tick)
                assert client.digest() == digest
                client.ask("step", ticks=10)
                digest = client.digest()
                process.terminate()
                assert process.wait() == 0
    assert store.read(game).world.digest() == digest


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGHUP")
def test_closing_the_terminal_saves_the_game(tmp_path):
    usual = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # or nohup's deafness would be passed on
    with played(tmp_path, "tiny.toml") as (process, address), client_of(address) as client:
        signal.signal(signal.SIGHUP, usual)
        game = client.ask("join")["game"]
        client.ask("step", ticks=30)
        digest = client.digest()
        process.send_signal(signal.SIGHUP)
        assert process.wait() == 0
    assert AutosaveStore(tmp_path).read(game).world.digest() == digest


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["gardn"], "Did you mean garden?"),
        (["a.wildkin", "--seed", 1], "a save keeps its seed"),
        (["a.wildkin"], "can't be read"),
        (["tiny.toml", "--seed", -1], "seed must be"),
        (["tiny.toml", "--set", "map.width=2000"], "up to 1,024 tiles"),
    ],
)
def test_play_refuses(refused, words, cause):
    assert cause in refused("play", "--no-browser", "--port", 0, *words)


def test_scripts_are_served_as_scripts_whatever_the_system_calls_them(tmp_path, monkeypatch):
    """As on many a Windows machine."""
    slip = 'import mimetypes; mimetypes.add_type("text/plain", ".js")'
    (tmp_path / "sitecustomize.py").write_text(slip, encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with played(tmp_path / "games", "tiny.toml") as (_, address):
        script = re.search(r"assets/\S+\.js", fetch(address)[1].decode())[0]
        assert fetch(address + script)[2].get_content_type() == "text/javascript"


def test_an_autosave_that_was_cut_short_is_named_at_the_start(tmp_path, capfd):
    (path := tmp_path / "0123456789ab.wildkin").write_bytes(b"PK")
    with played(tmp_path, "tiny.toml"):
        assert f"{path}: is damaged" in capfd.readouterr().err
