"""`play` on a games folder that has been played before, or is being played."""

import os
import stat
from pathlib import Path

import pytest

from tests.hosting import client_of, played
from wildkin.server.shelf import Shelf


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

        status, out, err = cli("play")
        assert [line.split()[-1] for line in out.splitlines()] == [address, address.for_host]
        assert (status, "already running" in err, opened) == (0, True, [address.for_host])
        assert len(host.ask("library")["games"]) == 1

        assert cli("play", "garden", "--seed", 4)[0] == 0
        garden = host.ask("join")
        assert opened[1] == f"{address.for_host}&world={garden['game']}"
        cookie = {"Cookie": "wildkin_player=ann"}
        with client_of(address, additional_headers=cookie) as pupil:
            own = pupil.ask("join")
        assert own["game"] != garden["game"]
        assert (own["scenario"], own["seed"]) == (garden["scenario"], "4") == ("garden", "4")

        assert cli("play", Shelf(folder).path(first["game"]))[0] == 0
        assert host.ask("join")["seed"] == first["seed"]
        host.ask("join", game=garden["game"])
        host.ask("join", game=first["game"])
        host.ask("step")
        host.ask("join", game=garden["game"])  # so the world that it left is saved last
    with played(folder) as (_, address), client_of(address) as host:
        assert host.ask("join")["game"] == garden["game"]
    if os.name != "nt":
        secrets = (Path(folder, name) for name in ("keys.json", "server.json"))
        assert {stat.S_IMODE(path.stat().st_mode) for path in secrets} == {0o600}
