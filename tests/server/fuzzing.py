"""Sends invented messages to a server of this process, and judges what comes of each."""

import json
from collections import Counter
from contextlib import contextmanager
from random import Random

import numpy as np

import wildkin
from tests.hosting import client_of, decode, fetch, hosted, served
from tests.server.inventing import MIND, Inventor
from tests.staging import game_of
from wildkin.server.protocol.calls import REQUESTS
from wildkin.server.protocol.host_requests import HostRequest
from wildkin.server.protocol.limits import MAX_ERROR_LETTERS

SERVERS = ("play", "serve")
_SMALL = {"map.width": 24, "map.height": 24, "limits.population": 300}
_CHECK_EVERY = 100  # messages


@contextmanager
def _started(server, world, folder):
    with hosted(game_of(world), folder) if server == "play" else served(world) as address:
        yield address


def fuzz(server, seed, messages, folder):
    """Returns how often each request got a reply. It raises at the first fault."""
    random = Random(seed)
    world = wildkin.World(("garden", "living-world")[seed % 2], seed, overrides=_SMALL)
    inventor, outcomes = Inventor(random, world), Counter()
    with (
        _started(server, world, folder) as address,
        client_of(address) as first,
        client_of(address) as second,
    ):
        # The second client joins, or makes a mind, only by chance.
        if server == "play":
            first.ask("join")
        else:
            first.ask("mind", rules=MIND)
            inventor.learn(first.ask("founder", id=0))
        for number in range(1, messages + 1):
            client, message = (
                random.choice([*[first] * 5, second]),
                inventor.message(_ask(random, server)),
            )
            try:
                outcomes[_judge(client, message, inventor)] += 1
                if number % _CHECK_EVERY == 0:
                    _check_world(first, address, folder)
            except Exception as fault:
                fault.add_note(f"{server}, seed {seed}, message {number}: {message[:2000]!r}")
                raise
    return outcomes


def _ask(random, server):
    """Mostly what that server answers, and commands above all."""
    of_hosts = [ask for ask, request in REQUESTS.items() if issubclass(request, HostRequest)]
    likely = [*of_hosts, *["advance"] * 5] if server == "serve" else [*REQUESTS, "undo", "seek"]
    return random.choice(random.choice([list(REQUESTS), likely, likely, ["apply"], ["apply"]]))


def _judge(client, message, inventor):
    before = client.send('{"ask": "digest"}')
    answer = client.send(message)
    if isinstance(answer, dict) and "error" in answer:
        assert 0 < len(answer["error"]) <= MAX_ERROR_LETTERS
        assert "met a fault" not in answer["error"]
        assert answer["ref"] is None or 0 <= answer["ref"] < 2**32
        assert client.send('{"ask": "digest"}') == before, "A refusal changed the world."
        return "refused"
    request = json.loads(message)
    ask, ref = request["ask"], request.get("ref", 0)
    if isinstance(answer, bytes):
        assert int.from_bytes(answer[:4], "little") == ref
        tables = decode(client.hello["layouts"][ask], answer).values()
        assert all(np.isfinite(column).all() for table in tables for column in table.values())
    else:
        assert answer["ref"] == ref
        REQUESTS[ask].reply.model_validate(answer["reply"])  # a NaN would have come as null
        inventor.learn(answer["reply"])
    if ask in ("speed", "skip", "start", "join"):  # or the digest would move by itself
        client.ask("speed", speed=0)
    return ask


def _check_world(client, address, folder):
    status = client.ask("step")
    assert status["warning"] is None
    save = folder / "fuzzed.wildkin"
    save.write_bytes(fetch(f"{address}api/games/{status['game']}/save")[1])
    world = wildkin.load(save)
    world.check()
    assert world.digest() == client.digest()
