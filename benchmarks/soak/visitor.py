"""A client that joins a game, plays for a while as a person might, and goes."""

import json
import random
import socket
import time
from collections import Counter
from contextlib import suppress
from typing import Any

from tests.hosting import EVERYWHERE, RefusedError, client_of

FRAMES_A_SECOND = 4
STAY_SECONDS = (2, 12)
SPEEDS = (1, 4, 4, 16, 16, 32)
MAX_REWOUND_TICKS = 300
SHARE_WITH_OWN_GAME = 0.1
SHARE_OF_FRAMES_WITH_DEED = 0.3


def visit(address: str, game: str, seed: int) -> Counter[str]:
    """Counts what it did."""
    dice, done = random.Random(seed), Counter(visits=1)
    with client_of(address, close_timeout=1) as client:
        if dice.random() < SHARE_WITH_OWN_GAME:
            client.ask("start", scenario="garden", seed=seed)
            done["new games"] += 1
        else:
            client.ask("join", game=game)
        client.ask("land")
        end = time.monotonic() + dice.uniform(*STAY_SECONDS)
        while time.monotonic() < end:
            creatures = client.ask("frame", **EVERYWHERE)["creatures"]
            done["frames"] += 1
            if dice.random() < SHARE_OF_FRAMES_WITH_DEED:
                try:
                    done[act(client, creatures, dice)] += 1
                except RefusedError as refusal:  # as when its creature has just died
                    done["faults" if "fault" in str(refusal) else "refusals"] += 1
            time.sleep(1 / FRAMES_A_SECOND)
        if dice.random() < 0.5:
            vanish(client, int(dice.choice(creatures["id"])))
            done["abrupt exits"] += 1
    return done


def act(client: Any, creatures: dict[str, Any], dice: random.Random) -> str:
    row = dice.randrange(len(creatures["id"]))
    who, place = int(creatures["id"][row]), {axis: float(creatures[axis][row]) for axis in "xy"}
    [deed] = dice.choices(["commands", "looks", "rewinds", "forks"], [10, 10, 2, 1])
    match deed, dice.randrange(3):
        case "commands", 0:
            client.apply("place_food", food="apple", **place)
        case "commands", 1:
            client.apply("pick_up", id=who)
            client.apply("drop", id=who, **place)
        case "commands", _:
            client.ask("rename", id=who, name=f"Number {who}")
        case "looks", 0:
            client.ask("inspect", id=who)
        case "looks", 1:
            client.ask("chart", chart=dice.choice(["population", "species", "deaths"]))
        case "looks", _:
            client.ask(dice.choice(["tree", "chronicle", "roster", "library"]))
        case "rewinds", 0:
            client.apply("raise_land", amount=0.2, **place)
            client.ask("undo")
        case "rewinds", _:
            now = client.ask("status")
            back = now["tick"] - dice.randrange(MAX_REWOUND_TICKS)
            client.ask("seek", tick=max(now["first_tick"], back))
        case "forks", _:
            client.ask("fork")
    client.ask("speed", speed=dice.choice(SPEEDS))
    return deed


def vanish(client: Any, creature: int) -> None:
    """With a creature in its hand, replies unread, and no farewell."""
    with suppress(RefusedError):
        client.apply("pick_up", id=creature)
    for _ in range(5):
        client.socket.send(json.dumps({"ask": "frame", **EVERYWHERE}))
    client.socket.socket.shutdown(socket.SHUT_RDWR)
