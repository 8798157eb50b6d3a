"""`play` on a games folder that has been played before, or is being played."""

import os
import socket
import stat
from pathlib import Path

import pytest

from tests.hosting import client_of, played


@pytest.mark.slow
def test_a_restart_keeps_the_addresses_and_a_second_play_leads_to_the_first(
    cli, tmp_path, monkeypatch
):
    monkeypatch.setenv("WILDKIN_GAMES", str(folder := tmp_path / "games"))
    monkeypatch.setattr("webbrowser.open", (opened := []).append)
    with played(folder, "tiny.toml") as (_, before):
        pass
    with played(folder, "tiny.toml") as (_, address), client_of(address) as host:
        assert (address, address.for_host) == (before, before.for_host)
        [first] = host.ask("library")["games"]  # the first start's, which no one had joined

        status, out, err = cli("play", "--port", 0)
        assert [line.split()[-1] for line in out.splitlines()] == [address, address.for_host]
        assert (status, "already running" in err, opened) == (0, True, [address.for_host])
        assert len(host.ask("library")["games"]) == 1

        garden = host.ask("start", scenario="garden")
        host.ask("join", game=first["game"])
        host.ask("step")
        host.ask("join", game=garden["game"])  # so the world that it left is saved last
    with played(folder) as (_, address), client_of(address) as host:
        assert host.ask("join")["game"] == garden["game"]
    if os.name != "nt":
        secrets = (Path(folder, name) for name in ("keys.json", "server.json"))
        assert {stat.S_IMODE(path.stat().st_mode) for path in secrets} == {0o600}


@pytest.mark.slow
def test_a_second_play_that_asks_for_something_else_is_a_server_of_its_own(tmp_path):
    with played(tmp_path) as (_, first), client_of(first) as at_first:
        garden = at_first.ask("join")
        with played(tmp_path, "lesson") as (_, second), client_of(second) as at_second:
            assert second != first
            assert at_second.ask("join")["scenario"] == "lesson"
            assert at_first.ask("join")["game"] == garden["game"]
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        at_first.ask("join", game=garden["game"])  # which is the last game again
        with played(tmp_path, "--port", port) as (_, third), client_of(third) as at_third:
            assert f":{port}/" in third
            assert at_third.ask("join")["seed"] != garden["seed"]
