"""Skipping ahead, and the chronicle's news of kills."""

import pytest

from tests.hosting import client_of, eventually, hosted
from tests.staging import game_of, meadow, spawn
from wildkin import commands as c
from wildkin.game import skip
from wildkin.game.skip import Skip
from wildkin.server.views.status import chronicle

QUICK_SPECIES = {"interval": 1, "confirmations": 1, "least_crosses": 0}


def turning():
    """Of 60 grazers, 8 have become meat-eaters. They get hungry at once, far from the herd."""
    world = meadow({"species": QUICK_SPECIES, "actions.flee.range": 0})
    world.apply(c.Spawn(kind="grazer", x=5, y=5, count=52))
    for _ in range(8):
        id = spawn(world, "grazer", 18, 5, hunger=0.1)
        world.apply(c.Edit(id=id, genes={"plants": 0, "prey": 1, "hue": 1, "sight": 16}))
    return game_of(world)


def skipped(game):
    it = Skip(game)
    while not it.is_over:
        it.advance(10**6, lambda: False)
    return it.news


def test_each_skip_ends_soon_after_the_next_news(monkeypatch):
    monkeypatch.setattr(skip, "MAX_SECONDS", 30)
    game, found = turning(), []
    while news := skipped(game):
        assert 0 <= game.world.tick - news.tick <= 20
        found.append((news.what, news.species))
        ended = game.world.tick
    assert found[:2] == [("species", 1), ("kill", 1)]
    assert game.world.tick == ended + 300
    alone = turning()
    alone.advance(game.world.tick)
    assert alone.world.digest() == game.world.digest()


def test_the_first_kill_and_a_new_killer_are_told_once_and_alike_at_any_speed():
    def told(ticks):
        game = turning()
        for _ in range(300 // ticks):
            game.advance(ticks)
        return [it for it in chronicle(game).entries if it.what in ("kill", "killer")], game

    (kill, killer), game = told(300)
    prey, hunters = game.species_names([0, 1]).values()
    assert kill.creature >= 52
    assert killer.text == f"The {hunters} grazer has become a killer, and preys most on the {prey}."
    assert told(3)[0] == [kill, killer]


def test_a_founding_hunter_has_not_become_a_killer():
    world = meadow({"actions.flee.range": 0})
    spawn(world, "grazer", 5, 5)
    spawn(world, "hunter", 6, 5, hunger=0.1)
    game = game_of(world)
    game.advance(200)
    assert {it.what for it in game.story.chronicle} == {"kill", "extinction"}


def test_a_founder_that_turns_to_killing_is_news(monkeypatch):
    monkeypatch.setattr("wildkin.game.chronicle.DIET_MINUTES", 0.1)
    world = meadow({"actions.flee.range": 0})
    turncoat = spawn(world, "scavenger", 20, 20, hunger=0.1)
    world.apply(c.PlaceFood(food="carcass", x=20, y=20))
    game = game_of(world)
    game.advance(200)
    game.apply("me", c.Edit(id=turncoat, genes={"carrion": 0, "prey": 1}, needs={"hunger": 0.1}))
    x, y = world.creatures().select("x", "y").row(0)
    game.apply("me", c.Spawn(kind="grazer", x=x, y=y, count=5))
    game.advance(200)
    assert [it.kind for it in game.story.chronicle if it.what == "killer"] == ["scavenger"]


def test_what_the_player_has_just_done_is_no_news(monkeypatch):
    monkeypatch.setattr(skip, "MAX_SECONDS", 5)
    game = game_of(meadow())
    [grazer] = game.apply("me", c.Spawn(kind="grazer", x=5, y=5))
    game.apply("me", c.Remove(id=grazer))
    assert skipped(game) is None
    assert [it.what for it in game.story.chronicle] == ["extinction"]


@pytest.mark.parametrize("stop", [{"ask": "speed", "speed": 2}, {"ask": "seek", "tick": 0}])
def test_a_client_sees_a_skip_end_at_1x_and_can_stop_one(tmp_path, monkeypatch, stop):
    with hosted(turning(), tmp_path) as address, client_of(address) as client:
        client.ask("join")
        assert client.ask("skip")["speed"] == "top"
        news = eventually(lambda: client.ask("status")["skip"]["news"])
        assert (news["what"], news["species"], client.ask("status")["speed"]) == ("species", 1, 1)
        monkeypatch.setattr(skip, "NEWS", ())
        assert not client.ask("skip")["skip"]["is_over"]
        assert client.ask(**stop)["skip"] is None
