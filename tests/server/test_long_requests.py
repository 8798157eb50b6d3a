import json
from threading import Event

import wildkin
from tests.hosting import PATIENCE, client_of, hosted
from tests.staging import game_of
from wildkin.server.protocol import limits
from wildkin.simulation import Simulation


def test_pings_are_heard_while_requests_wait_behind_a_long_one(tmp_path, monkeypatch):
    """Either end closes a socket whose ping goes unanswered."""
    has_begun, may_end = Event(), Event()

    def slow_digest(_):
        has_begun.set()
        may_end.wait(PATIENCE)
        return "slow"

    monkeypatch.setattr(Simulation, "digest", slow_digest)
    with (
        hosted(game_of(wildkin.World("garden", 1)), tmp_path) as address,
        client_of(address) as client,
    ):
        client.ask("join")
        try:
            client.socket.send('{"ask": "digest"}')
            assert has_begun.wait(PATIENCE)
            for ref in (1, 2, 3):
                client.socket.send(json.dumps({"ask": "status", "ref": ref}))
                assert client.socket.ping().wait(PATIENCE / 10)
        finally:
            may_end.set()
        assert [json.loads(client.socket.recv(PATIENCE))["ref"] for _ in range(4)] == [0, 1, 2, 3]


def test_requests_past_the_limit_of_those_waiting_are_read_later(player, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WAITING_BYTES", 0)
    for ref in range(20):
        player.socket.send(json.dumps({"ask": "status", "ref": ref}))
    assert [json.loads(player.socket.recv(PATIENCE))["ref"] for _ in range(20)] == [*range(20)]
