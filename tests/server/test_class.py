"""A class on one server: the host's chart of every world, and no one holding up another."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from threading import Event

import pytest

import wildkin
from tests.hosting import PATIENCE, RefusedError, client_of, eventually
from tests.server.test_players import Browser, school
from wildkin.game import timeline
from wildkin.server import room
from wildkin.server.play import answers, comparison, lobby
from wildkin.server.play.opening import Opening, new_game
from wildkin.server.turns import Turns

LESSON = wildkin.load_scenario("lesson", overrides={"map.width": 32, "map.height": 32})
PALENESS = {"gene": "paleness", "guild": "grazer"}
OLD_GAME = Path(__file__).parents[1] / "formats" / "saves-1" / "game.wildkin"


def lesson_at(folder):
    return school(folder, Opening.of_scenario(LESSON, None))


def begin(client, seed):
    game = client.ask("start", scenario="lesson", seed=seed)["game"]
    client.ask("seek", tick=0)
    return game


def compared(address, **fields):
    with client_of(address) as host:
        reply = host.ask("compare", **fields)
    return reply | {"worlds": {world["game"]: world for world in reply["worlds"]}}


def files_in(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


def test_a_worlds_line_is_that_of_its_own_chart_whether_it_is_open_or_not(tmp_path):
    with lesson_at(tmp_path) as address, Browser(address).tab() as ann:
        game = begin(ann, seed=1)
        ann.ask("step", ticks=40)
        ann.ask("fork")
        place = {axis: ann.ask("roster")["creatures"][0][axis] for axis in "xy"}
        ann.apply("spawn", kind="hunter", count=10, **place)
        ann.ask("step", ticks=80)
        own, twin = ann.ask("chart", chart="gene", gene="paleness")["lines"][::2]
        grazers, hunters, _ = ann.ask("chart", chart="population")["lines"]
        live = compared(address, **PALENESS)
        line = live["worlds"][game]
        assert live["time"] == [0, 5, 10, 15, 20, 25, 30]
        assert (line["owner"], line["time"], line["playing"]) == ("Player 1", 30, True)
        assert line["values"] == own["values"] != twin["values"] == line["twin"]
        assert line["latest"] == own["values"][-1]
        everyone = [a + b for a, b in zip(grazers["values"], hunters["values"], strict=True)]
        assert compared(address)["worlds"][game]["values"] == everyone
        assert compared(address, guild="hunter")["worlds"][game]["values"] == hunters["values"]

    with lesson_at(tmp_path) as address:
        before = files_in(tmp_path / game), (tmp_path / f"{game}.wildkin").read_bytes()
        assert compared(address, **PALENESS)["worlds"][game] == line | {"playing": False}
        assert before == (files_in(tmp_path / game), (tmp_path / f"{game}.wildkin").read_bytes())


def test_only_the_host_may_compare(tmp_path):
    with lesson_at(tmp_path) as address, pytest.raises(RefusedError, match="Only the host"):
        Browser(address).ask("compare")


def test_the_chart_can_be_narrowed_and_says_what_is_past_its_limit(tmp_path, monkeypatch):
    with lesson_at(tmp_path) as address, Browser(address).tab() as ann:
        [hosts] = compared(address)["worlds"]
        first, second = begin(ann, seed=1), begin(ann, seed=2)
        garden = ann.ask("start", scenario="garden")["game"]
        everything = compared(address, **PALENESS)
        assert list(everything["worlds"]) == [garden, second, first, hosts]
        assert set(everything["worlds"][garden]["values"]) == {None}
        assert everything["scenarios"] == ["garden", "lesson"]
        assert list(compared(address, scenario="lesson")["worlds"]) == [second, first, hosts]
        assert list(compared(address, scenario="lesson", latest=True)["worlds"]) == [second, hosts]
        monkeypatch.setattr(comparison, "MAX_WORLDS", 3)
        assert compared(address)["left_out"] == 1
        with pytest.raises(RefusedError, match="Did you mean grazer"):
            compared(address, guild="grazr")


def test_an_old_autosave_has_a_line_and_a_damaged_one_is_listed_without(tmp_path):
    old, damaged = "a" * 12, "b" * 12
    shutil.copy(OLD_GAME, tmp_path / f"{old}.wildkin")
    content = bytearray(OLD_GAME.read_bytes())
    content[content.index(b"history/0.npy") + 100] ^= 0xFF
    (tmp_path / f"{damaged}.wildkin").write_bytes(content)
    with lesson_at(tmp_path) as address:
        reply = compared(address)
    history = wildkin.load(OLD_GAME).history()
    assert reply["worlds"][old]["latest"] == history["population"][-1]
    assert reply["worlds"][damaged]["latest"] is None
    assert len(reply["time"]) <= comparison.MAX_POINTS + 1


def test_a_world_that_is_slow_to_make_holds_up_no_other_player(tmp_path, monkeypatch):
    began, may_end = Event(), Event()

    def slow_game(scenario, seed, *more):
        if seed == 1:
            began.set()
            assert may_end.wait(PATIENCE)
        return new_game(scenario, seed, *more)

    monkeypatch.setattr(lobby, "new_game", slow_game)
    with lesson_at(tmp_path) as address, ThreadPoolExecutor() as pool:
        slow = pool.submit(Browser(address).ask, "start", scenario="lesson", seed=1)
        assert began.wait(PATIENCE)
        assert Browser(address).ask("start", scenario="lesson", seed=2)["seed"] == "2"
        assert not slow.done()
        may_end.set()
        assert slow.result()["seed"] == "1"


def test_a_command_goes_ahead_of_others_polls_with_those_in_front_of_it(tmp_path, monkeypatch):
    done = []

    def answer(its_room, session, request, answer=answers.answer):
        done.append(request.ask)
        return (yield from answer(its_room, session, request))

    with lesson_at(tmp_path) as address, ExitStack() as stack:
        ann, bob = tabs = [stack.enter_context(Browser(address).tab()) for _ in range(2)]
        for tab in tabs:
            begin(tab, seed=1)
        monkeypatch.setattr(room, "_URGENT_HEAD_START", PATIENCE)
        monkeypatch.setattr(room, "TURNS", turns := Turns(PATIENCE))
        monkeypatch.setattr("wildkin.server.play.session.answer", answer)
        with turns.take():
            ann.socket.send(json.dumps({"ask": "digest"}))
            eventually(lambda: turns.waiting >= 1)
            bob.socket.send(json.dumps({"ask": "tree"}))
            bob.socket.send(json.dumps({"ask": "fork"}))
            eventually(lambda: any(waiter._head_start() == PATIENCE for waiter in turns._waiters))
        eventually(lambda: len(done) == 3)
    assert done.index("tree") < done.index("digest")


def test_open_games_share_the_memory_for_checkpoints_and_can_still_rewind(monkeypatch):
    alone, *games = (new_game(LESSON, seed=1) for _ in range(4))
    alone.advance(1000)
    size = alone.timeline._bytes()
    alone.seek(150)
    monkeypatch.setattr(timeline, "_sizes", {})
    monkeypatch.setattr(timeline, "SHARED_BYTES", 2 * size)
    for _ in range(10):
        for game in games:
            game.advance(100)
    assert 1.5 * size < sum(game.timeline._bytes() for game in games) <= 2 * size
    games[0].seek(150)
    assert games[0].world.digest() == alone.world.digest()
