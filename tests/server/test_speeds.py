"""How a game is watched, and how fast, has no say in it."""

from itertools import count

import pytest

from tests.hosting import client_of, eventually, hosted
from tests.staging import game_of, meadow, valley
from tests.test_cases import FERTILE
from wildkin.server.clock import Clock
from wildkin.server.play import game_room

SMALL = {"map.width": 24, "map.height": 24}
END = 2000


@pytest.fixture(scope="module")
def expected():
    world = valley(SMALL)
    world.step(END)
    assert world.population
    return world.digest()


@pytest.mark.parametrize("way", ["normal speed", "top speed", "single steps", "hidden tab"])
def test_tick_2000_is_the_same_however_it_is_reached(way, expected, tmp_path, monkeypatch):
    looks = count()  # each look at the clock finds it a twentieth of a second later
    monkeypatch.setattr(game_room, "Clock", lambda tick: Clock(tick, lambda: next(looks) / 20))
    game, digests = game_of(valley(SMALL)), []
    world = game.world
    step = world.step

    def step_and_note():
        step()
        if world.tick == END:
            digests.append(world.digest())

    monkeypatch.setattr(world, "step", step_and_note)
    with hosted(game, tmp_path) as address, client_of(address) as player:
        player.ask("join")
        if way == "single steps":
            for _ in range(END):
                player.ask("step")
        else:
            player.ask("speed", speed="top" if way == "top speed" else 1)
            # A hidden tab asks for nothing.
            eventually(lambda: digests or (way != "hidden tab" and not player.ask("frame")))
    assert digests == [expected]


def test_a_full_world_at_top_speed_shows_its_cap_and_pauses_and_its_food_still_grows(tmp_path):
    world = meadow(FERTILE | {"limits.population": 80})
    with hosted(game_of(world), tmp_path) as address, client_of(address) as player:
        player.ask("join")
        player.apply("set_abundance", level=10)
        player.ask("speed", speed="top")
        eventually(lambda: player.ask("status")["refused_births"])
        paused, grown = player.ask("speed", speed=0), world.ledger()["grown"]
        assert paused["population"] <= paused["population_limit"] == 80
        assert player.ask("step", ticks=100)["tick"] == paused["tick"] + 100
        assert world.ledger()["grown"] > grown
