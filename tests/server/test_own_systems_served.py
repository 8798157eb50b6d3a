"""`play` and `serve` run the systems of the file on their command line."""

import asyncio
import io
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

import wildkin
from tests.cli.conftest import _in_a_folder_with_a_tiny_scenario
from tests.hosting import KEY, RefusedError, client_of, eventually, fetch, on_a_thread
from wildkin.commands import Configure, PaintTerrain, Remove
from wildkin.game import files
from wildkin.lab.runs.opening import open_world
from wildkin.server.host import app as host_app
from wildkin.server.host.room import HostRoom
from wildkin.server.identity import HOST
from wildkin.server.library.autosaves import AutosaveStore
from wildkin.server.play.app import make_app
from wildkin.server.play.lobby import Lobby
from wildkin.server.play.opening import Opening, new_game, saved_game
from wildkin.server.systems import ServedSystems

__all__ = ["_in_a_folder_with_a_tiny_scenario"]

# Its system keeps hold of its world, so a twin that shared the function would go wrong.
RULES = """\
import sys

def stray(view):
    raise AssertionError("add_systems never added this")

def add_systems(world):
    def crowding(view):
        view["stress"] += world.population
        view.state["ticks"] += 1
        if view.tick == 30:
            {failure}

    world.add_column("stress")
    world.add_system(crowding, state={{"ticks": 0}})
"""


def systems_of(failure="pass"):
    Path("rules.py").write_text(RULES.format(failure=failure), "utf-8")
    return ServedSystems(Path("rules.py"))


def tiny():
    return wildkin.load_scenario("tiny.toml")


def digest_of_run(ticks):
    world = open_world(tiny(), 1, {}, 1, Path("rules.py"))
    world.step(ticks)
    return world.digest()


@contextmanager
def playing(systems):
    opening = Opening.of_scenario(tiny(), 1, systems)
    store = AutosaveStore(Path("games"), systems)
    with closing(Lobby(store, opening.make(), None, opening)) as lobby:
        lobby.rooms[lobby.first].clock.set(0)
        yield lobby


@contextmanager
def serving(systems):
    with (
        closing(HostRoom(systems.new_world(tiny(), 1), systems)) as room,
        on_a_thread(host_app.make_app(room, None)) as address,
        client_of(address) as client,
    ):
        yield address, client


def test_a_world_reopens_though_none_could_begin_from_its_scenario():
    systems, lake = systems_of(), {"colour": "#5588cc", "share": 0, "depth": 2, "walkable": False}
    small = {"map.width": 32, "map.height": 32, "terrain.lake": lake}
    world = systems.new_world(wildkin.load_scenario("wild", small), 1)
    world.apply(PaintTerrain(terrain="lake", x=4, y=4, width=3, height=3))
    world.apply(Configure(overrides={"terrain.water.salt": True}))
    world.step(2)
    again = systems.revive(world.snapshot())
    for it in (world, again):
        it.step(2)
    assert again.digest() == world.digest()


def test_rewind_twin_and_reopening_give_the_worlds_of_run():
    with playing(systems := systems_of()) as lobby:
        game = lobby.rooms[lobby.first].game
        game.advance(10)
        game.fork()
        game.apply("me", Remove(id=0))
        game.advance(10)
        assert game.twin.digest() == digest_of_run(20) != game.world.digest()
        game.seek(15)
        assert game.twin_maker()().digest() == digest_of_run(15)
        game.seek(5)
        assert game.world.digest() == digest_of_run(5)
        game.advance(1)  # which sets the twin and the future aside
    again = AutosaveStore(Path("games"), systems).read(lobby.first)
    assert again.world.digest() == digest_of_run(6)
    again.undo()
    again.seek(20)
    again.advance(5)
    assert again.twin.digest() == digest_of_run(25)
    with pytest.raises(wildkin.WildkinError, match=r"needs the Python systems crowding.*--systems"):
        files.read(io.BytesIO(files.to_bytes(again.snapshot())), "it")


def test_only_worlds_of_the_named_scenario_get_the_systems():
    with playing(systems_of()) as lobby:
        for name, expected in (("tiny", ["crowding"]), ("garden", [])):
            room = lobby.rooms[asyncio.run(lobby.start(HOST, name, 1, 0))]
            assert list(room.game.world.systems.functions) == expected


def test_a_save_without_systems_gains_them_unless_it_has_a_twin():
    game, systems = new_game(tiny(), 1), systems_of()
    opened = saved_game(io.BytesIO(files.to_bytes(game.snapshot())), "it", systems)
    opened.advance(5)
    opened.seek(3)
    assert opened.world.digest() == digest_of_run(3)
    game.fork()
    with pytest.raises(wildkin.WildkinError, match="has a twin"):
        saved_game(io.BytesIO(files.to_bytes(game.snapshot())), "it", systems)


@pytest.mark.parametrize(
    ("failure", "told"), [("1 / 0", "rules.py, line 11: ZeroDivision"), ("sys.exit()", "exit")]
)
def test_a_system_that_fails_pauses_the_game_with_one_message(caplog, failure, told):
    with (
        playing(systems_of(failure)) as lobby,
        on_a_thread(make_app(lobby, None, KEY)) as address,
        client_of(address) as client,
    ):
        client.ask("join")
        client.ask("speed", speed="top")
        eventually(lambda: client.ask("status")["warning"])
        status = client.ask("status")
        assert (status["tick"], status["speed"], told in status["warning"]) == (31, 0, True)
        assert client.ask("step", ticks=9)["warning"] is None
        digest = client.digest()
        client.ask("seek", tick=35)
        client.ask("step", ticks=5)
        assert client.digest() == digest
    assert caplog.messages == [status["warning"]]


def test_a_host_is_told_of_a_failure_and_can_go_on(caplog):
    with serving(systems_of("1 / 0")) as (_, client):
        with pytest.raises(RefusedError, match="'crowding' failed in tick 30"):
            client.ask("advance", seconds=5)
        assert client.ask("step", ticks=1)["tick"] == 32
        client.ask("start", seed=1)
        client.ask("speed", speed="top")
        assert "ZeroDivisionError" in eventually(lambda: client.ask("status")["warning"])
        assert client.ask("status")["tick"] == 31
    assert len(caplog.messages) == 2  # one for each world


def test_a_hosts_save_has_its_systems_but_cannot_choose_other_code():
    other = wildkin.World("tiny.toml")
    other.add_system(lambda view: None, name="stray")
    other.save("other.wildkin")
    with serving(systems_of()) as (address, client):
        game = client.ask("step", ticks=5)["game"]
        save = fetch(f"{address}api/games/{game}/save")[1]
        client.ask("step", ticks=2)
        assert b"error" not in fetch(f"{address}api/saves", save)[1]
        client.ask("step", ticks=5)
        assert client.digest() == digest_of_run(10)
        refusal = fetch(f"{address}api/saves", Path("other.wildkin").read_bytes())[1]
        assert b"needs the system 'stray', which rules.py does not add" in refusal
