"""Past each of the protocol's limits a client is refused, and the others carry on."""

import http.client
import json
from contextlib import ExitStack, closing
from threading import Event
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.hosting import PATIENCE, RefusedError, client_of, eventually, fetch, hosted, served
from tests.staging import game_of, meadow
from wildkin import WildkinError
from wildkin import commands as c
from wildkin.game import timeline
from wildkin.server.net import session
from wildkin.server.net.limits import RateLimiter
from wildkin.server.protocol import limits
from wildkin.world import simulation_of, world_of

CONFIGURE = {"command": "configure", "overrides": {"breeding.cost": 1}}
FEED = {"command": "place_food", "food": "apple", "x": 1, "y": 1}


@pytest.fixture(params=["play", "serve"])
def start(request, tmp_path):
    """Starts each server in turn, once the test has set its limits."""
    with ExitStack() as stack:

        def started():
            is_play = request.param == "play"
            server = hosted(game_of(meadow()), tmp_path) if is_play else served(meadow())
            address = stack.enter_context(server)
            client = stack.enter_context(client_of(address))
            client.game = client.ask("join" if is_play else "setting")["game"]
            return address, client

        yield started


def begun_upload(address, **headers):
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=PATIENCE)
    connection.request("POST", "/api/saves", headers=headers)
    return closing(connection)


def test_a_rate_limiter_refills_with_time_but_holds_only_a_second_of_it():
    now = 0
    limiter = RateLimiter(10, lambda: now)
    for now, allowed in ((0, 10), (0.5, 5), (100, 10)):  # noqa: B007
        for _ in range(allowed):
            limiter.spend()
        with pytest.raises(WildkinError, match="Over 10 requests a second"):
            limiter.spend()


def test_a_flood_is_refused_in_order_but_a_client_that_waits_never_is(start, monkeypatch):
    monkeypatch.setattr(session, "RateLimiter", lambda _: RateLimiter(5, now=lambda: 0))
    _, client = start()
    for _ in range(30):
        client.ask("step")
    for ref in range(500):
        client.socket.send(json.dumps({"ask": "step", "ref": ref}))
    answers = [json.loads(client.socket.recv(PATIENCE)) for _ in range(500)]
    assert [answer["ref"] for answer in answers] == list(range(500))
    errors = [answer["error"] for answer in answers if "error" in answer]
    assert errors
    assert all("without waiting for replies" in error for error in errors)
    assert client.ask("status")["tick"] == 30 + 500 - len(errors)


def test_one_client_too_many_is_told_why_and_gets_in_once_another_leaves(start, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SOCKETS", 2)
    address, client = start()

    def greeting():
        with connect(f"{address.replace('http', 'ws')}ws", proxy=None) as socket:
            first = json.loads(socket.recv(PATIENCE))
            if "error" in first:
                with pytest.raises(ConnectionClosed, match="1013"):
                    socket.recv(PATIENCE)
            return first

    with client_of(address):
        assert "has 2 clients" in greeting()["error"]
        assert client.ask("step")["tick"] == 1
    eventually(lambda: "hello" in greeting())


def test_a_vast_upload_is_refused_before_it_is_sent_or_as_it_passes_the_limit(start, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UPLOAD_BYTES", 2**20)
    address, client = start()
    with begun_upload(address, **{"Content-Length": str(2**40)}) as upload:
        assert "over 1 MiB" in json.load(upload.getresponse())["error"]
    with begun_upload(address, **{"Transfer-Encoding": "chunked"}) as upload:
        upload.send(b"%x\r\n" % 2**40 + bytes(2**20 + 1))
        assert "over 1 MiB" in json.load(upload.getresponse())["error"]
    assert client.ask("step")["tick"] == 1


def test_an_upload_that_stalls_or_is_dropped_gives_up_its_turn(start, monkeypatch, caplog):
    monkeypatch.setattr(limits, "MAX_TRANSFERS", 1)
    monkeypatch.setattr(limits, "MAX_SILENT_SECONDS", 0.05)
    address, client = start()
    with begun_upload(address, **{"Content-Length": "9"}) as upload:
        assert "broke off" in json.load(upload.getresponse())["error"]
    monkeypatch.setattr(limits, "MAX_SILENT_SECONDS", 10 * PATIENCE)
    with begun_upload(address, **{"Content-Length": "9"}):
        client.ask("status")
    assert fetch(f"{address}api/games/{client.game}/save")[0] == 200
    assert not caplog.text


def test_an_error_that_quotes_a_vast_name_keeps_its_mend(start):
    with pytest.raises(RefusedError, match=r"xxx\.\.\.xxx.* Add one with PlaceActor") as refusal:
        start()[1].apply("remove_actor", name="x" * 50_000)
    assert len(str(refusal.value)) == limits.MAX_ERROR_LETTERS


def test_an_advance_that_asks_too_much_is_refused_whole():
    with served(meadow()) as address, client_of(address) as host:
        before = host.digest()
        for cause, commands in {
            "at most 32 of configure": [FEED, *[CONFIGURE] * 33],
            "at most 20,000 in one advance": [FEED, *[7] * 20_000],
            "at most 300,000 values": [FEED, [0] * 300_000],
        }.items():
            with pytest.raises(RefusedError, match=cause):
                host.ask("advance", seconds=1, commands=commands)
        assert host.digest() == before


@pytest.mark.parametrize(
    ("server", "long"),
    [
        ("play", {"ask": "step", "ticks": 50}),
        ("serve", {"ask": "step", "ticks": 50}),
        ("serve", {"ask": "advance", "seconds": 5}),
        ("serve", {"ask": "advance", "seconds": 5, "commands": [FEED] * 50}),
    ],
)
def test_others_are_answered_during_a_long_request_which_ends_as_it_would_have(
    server, long, monkeypatch, tmp_path
):
    monkeypatch.setattr(session, "TURN_SECONDS", 0)
    world, alone, begun, answered = meadow(), meadow(), Event(), Event()
    name = "apply" if "commands" in long else "step"
    work = getattr(simulation_of(world), name)

    def dawdle(*arguments):
        begun.set()
        answered.wait(0.5)
        return work(*arguments)

    monkeypatch.setattr(simulation_of(world), name, dawdle)
    with (
        hosted(game_of(world), tmp_path) if server == "play" else served(world) as address,
        client_of(address) as busy,
        client_of(address) as other,
    ):
        for client in (busy, other) * (server == "play"):
            client.ask("join")
        busy.socket.send(json.dumps(long))
        begun.wait(PATIENCE)
        assert other.ask("status")["tick"] < 50
        answered.set()
        busy.socket.recv(PATIENCE)
        for command in long.get("commands", []):
            alone.apply(c.PlaceFood(**command))
        alone.step(50)
        assert other.digest() == alone.digest()


def test_commands_given_while_paused_are_forgotten_past_the_limit(monkeypatch):
    monkeypatch.setattr(timeline, "CHECKPOINT_COMMANDS", 10)
    game = game_of(meadow({"limits.commands": 100}))
    for _ in range(305):
        game.apply(None, c.PlaceFood(**FEED))
    assert game.timeline.first.applied == 210  # the first checkpoint that leaves at most 100
    game.undo()
    assert len(world_of(game.world).food()) == 304
