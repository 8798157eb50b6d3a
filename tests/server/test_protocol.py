import io
import json
import re
import zipfile
from pathlib import Path

import polars as pl
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

import wildkin
from tests.hosting import EVERYWHERE, RefusedError, client_of, eventually, fetch, hosted
from tests.staging import game_of
from tests.test_docs import blocks
from wildkin.server import room
from wildkin.server.library.autosaves import AutosaveStore
from wildkin.server.play import game_room
from wildkin.server.protocol import VERSION, tables
from wildkin.server.protocol.calls import REQUESTS
from wildkin.server.protocol.limits import MAX_SOCKET_BYTES


def command(**fields):
    return json.dumps({"ask": "apply", "command": fields})


BAD_MESSAGES = {
    "must be JSON: EOF": "",
    "must be JSON: expected value": '{"ask": "speed", "speed": NaN}',
    "must be JSON: recursion": "[" * 5000,
    "one JSON object": "[]",
    "is binary": b"\0\1",
    "at most 65,536 bytes": json.dumps({"ask": "rename", "id": 0, "name": "x" * 2**20}),
    "Did you mean status?": '{"ask": "stats"}',
    "ask must name a request": '{"ask": {}}',
    "Did you mean ticks?": '{"ask": "step", "tick": 1}',
    "ticks must be from 1 to 1,000": '{"ask": "step", "ticks": 1e9}',
    "ref must be from": '{"ask": "land", "ref": -1}',
    'speed must be a number or "top"': '{"ask": "speed", "speed": "fast"}',
    "speed must be from 0 to 1,000": '{"ask": "speed", "speed": -1}',
    "can't go to 99": '{"ask": "seek", "tick": 99}',
    "at most 40 characters": json.dumps({"ask": "rename", "id": 0, "name": "x" * 41}),
    "Nothing is known": '{"ask": "rename", "id": 999, "name": "x"}',
    "not a gene": json.dumps({"ask": "frame", "tint": "wings", **EVERYWHERE}),
    "gene is missing": '{"ask": "chart", "chart": "gene"}',
    "should match pattern": '{"ask": "join", "game": "../mine"}',
    "There is no game": '{"ask": "join", "game": "000000000000"}',
    "not a scenario in the library": '{"ask": "start", "scenario": "tests/valley.toml"}',
    "Did you mean spawn?": command(command="spwan"),
    "off the map": command(command="move", id=0, x=1e300, y=0),
    "level must be from 0 to 1": command(command="set_sea_level", level=2),
    "No creature has had": command(command="pick_up", id=10**15),
    "extends is not a setting": command(command="configure", overrides={"extends": "wild"}),
}


def test_each_bad_message_gets_its_own_error_and_the_world_goes_on(player):
    before = player.digest()
    for cause, message in BAD_MESSAGES.items():
        assert cause in player.send(message)["error"]
    assert player.digest() == before
    assert player.ask("step")["tick"] == 1


def test_a_vast_message_closes_only_its_own_connection(address, player):
    with client_of(address) as other, pytest.raises(ConnectionClosed):
        other.send("x" * (MAX_SOCKET_BYTES + 1))
    assert player.ask("step")["tick"] == 1


def test_replies_carry_their_requests_ref(player):
    assert player.hello["protocol"] == VERSION
    assert player.send('{"ask": "status", "ref": 7}')["ref"] == 7
    assert player.send('{"ask": "glance", "ref": 8}')["ref"] == 8
    assert player.send('{"ask": "land", "ref": 9}')[:4] == b"\x09\0\0\0"


def test_a_world_can_not_be_asked_about_before_joining(address):
    with client_of(address) as client, pytest.raises(RefusedError, match="Join a game first"):
        client.ask("status")


def test_a_page_from_another_origin_is_refused(address, player):
    for origin in ("http://example.com", "null", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus, match="403"), client_of(address, origin=origin):
            pass
        assert fetch(f"{address}api/saves", b"x", Origin=origin)[0] == 403
    with client_of(address, origin=address.rstrip("/")) as own:
        assert own.ask("join")["game"] == player.game


def test_a_name_that_is_not_loopback_is_refused(address, player):
    save = f"{address}api/games/{player.game}/save"
    assert fetch(save, Host="example.com")[0] == 403
    assert fetch(save, Host="localhost:80")[0] == 200


def test_a_token_is_needed_once_and_is_then_a_cookie(garden, tmp_path):
    with hosted(garden, tmp_path, token="sesame") as address:
        with pytest.raises(InvalidStatus, match="403"), client_of(f"{address}?token=barley"):
            pass
        with client_of(f"{address}?token=sesame") as client:
            save = f"{address}api/games/{client.ask('join')['game']}/save"
        assert fetch(save)[0] == fetch(f"{save}?token=%C3%A9")[0] == 403
        assert fetch(f"{address}?token=sesame", Host="classroom")[0] == 200
        status, _, headers = fetch(f"{save}?token=sesame")
        assert status == fetch(save, Cookie=headers["Set-Cookie"].split(";")[0])[0] == 200


def test_every_speed_gives_the_same_world(player):
    for speed in (20, "top"):
        start = player.ask("speed", speed=speed)["tick"]
        eventually(lambda start=start: player.ask("status")["tick"] > start + 20)
        player.ask("frame", **EVERYWHERE)
    tick = player.ask("step", ticks=3)["tick"]
    alone = wildkin.World("garden", seed=1)
    alone.step(tick)
    assert player.digest() == alone.digest()


def test_a_client_that_reads_nothing_holds_up_no_one(address, player):
    with client_of(address, max_queue=1, close_timeout=0) as stalled:
        stalled.ask("join")
        for _ in range(2000):  # many times what the sockets' buffers hold
            stalled.socket.send('{"ask": "roster"}')
        player.ask("speed", speed="top")
        assert eventually(lambda: player.ask("status")["tick"] > 200)


def test_leaving_puts_down_what_was_held(address, player):
    with client_of(address) as other:
        other.ask("join")
        other.apply("pick_up", id=0)
        assert player.ask("glance", id=0)["pose"] == "held"
    eventually(lambda: player.ask("glance", id=0)["pose"] != "held")


def test_a_downloaded_save_opens_as_another_game_of_the_same_world(address, player):
    player.ask("step", ticks=60)
    player.ask("rename", id=2, name="Zoë")
    digest, save = player.digest(), fetch(f"{address}api/games/{player.game}/save")[1]
    player.ask("step", ticks=5)
    copy = json.loads(fetch(f"{address}api/saves", save)[1])["game"]
    assert player.ask("join", game=copy)["game"] != player.game
    player.ask("speed", speed=0)
    player.ask("seek", tick=60)
    assert (player.digest(), player.ask("inspect", id=2)["name"]) == (digest, "Zoë")


def replaced(save, member, content):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(save)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            new.writestr(name, content if name == member else old.read(name))
    return file.getvalue()


def test_a_bad_upload_leaves_everything_as_it_was(address, player):
    save = fetch(f"{address}api/games/{player.game}/save")[1]
    before = player.digest(), len(player.ask("library")["games"])
    for bad in (
        b"",
        b"a letter",
        save[: len(save) // 2],
        replaced(save, "game.json", "[]"),
        replaced(save, "state/genes.npy", ""),
    ):
        assert "is not a Wildkin save" in json.loads(fetch(f"{address}api/saves", bad)[1])["error"]
    assert (player.digest(), len(player.ask("library")["games"])) == before


def test_tables_download_as_csv(address, player):
    root = f"{address}api/games/{player.game}"
    assert "no twin" in json.loads(fetch(f"{root}/twin/history.csv")[1])["error"]
    assert fetch(f"{root}/save_.csv")[0] == fetch(f"{address}api/games/x/save")[0] == 404
    player.ask("fork")
    player.apply("remove", id=0)
    own, twin = (pl.read_csv(fetch(f"{root}/{at}creatures.csv")[1]) for at in ("", "twin/"))
    assert own["id"].to_list() == twin["id"].to_list()[1:]


def test_games_that_were_closed_to_make_room_go_on_from_their_autosaves(player):
    player.ask("step", ticks=7)
    digest = player.digest()
    others = [player.ask("start", scenario="garden", seed=seed)["game"] for seed in range(5)]
    player.ask("join", game=player.game)
    assert player.ask("speed", speed=0)["first_tick"] == 7
    player.ask("seek", tick=7)
    assert player.digest() == digest

    with pytest.raises(RefusedError, match="being played"):
        player.ask("forget", game=player.game)
    left = [card["game"] for card in player.ask("forget", game=others[0])["games"]]
    assert sorted(left) == sorted([player.game, *others[1:]])


def test_a_running_game_is_autosaved_without_being_asked(player, tmp_path, monkeypatch):
    assert game_room.AUTOSAVE_SECONDS <= 30
    monkeypatch.setattr(game_room, "AUTOSAVE_SECONDS", 0.05)
    player.ask("speed", speed=20)
    eventually(
        lambda: any(card.time > 5 for card in AutosaveStore(tmp_path / "games").survey().cards)
    )


@pytest.mark.parametrize("ask", [{"ask": "speed", "speed": "top"}, {"ask": "step", "ticks": 500}])
def test_a_fault_in_a_tick_takes_the_world_back_to_a_whole_one(garden, player, ask):
    def fail():
        if garden.world.tick == 150:
            raise MemoryError

    garden.world.schedule.add("fail", "move", fail)
    player.send(json.dumps(ask))
    assert "fault" in eventually(lambda: player.ask("status")["warning"])
    alone = wildkin.World("garden", seed=1)
    alone.step(160)
    assert player.ask("step", ticks=60)["tick"] == 160
    assert player.digest() == alone.digest()


def test_a_game_that_one_server_has_open_is_refused_to_another(player, wild, tmp_path):
    with hosted(wild, tmp_path / "games") as address, client_of(address) as other:
        eventually(lambda: len(other.ask("library")["games"]) == 2)
        for ask in ("join", "forget"):
            with pytest.raises(RefusedError, match="open in another Wildkin"):
                other.ask(ask, game=player.game)


def test_a_step_stops_at_a_win_which_outlasts_its_game(player, tmp_path, monkeypatch):
    monkeypatch.setattr(room, "SLICE_SECONDS", -1)  # a tick in each slice
    aims = {"some": {"about": "Some.", "measure": "count", "at_least": 1}}
    easy = wildkin.World(
        "challenge-giants", overrides={"challenge": {"aims": aims | {"giants": False}, "hold": 1}}
    )
    with hosted(game_of(easy), tmp_path / "games") as address, client_of(address) as winner:
        game = winner.ask("join")["game"]
        won = winner.ask("step", ticks=100)
        assert (won["challenge"]["outcome"], won["tick"] < 100) == ("won", True)
        winner.ask("seek", tick=0)
        assert winner.ask("step", ticks=100)["tick"] == won["tick"]
    assert player.ask("forget", game=game)["won"] == ["challenge-giants"]


def test_the_manual_names_every_request_and_column():
    docs = Path(__file__).parents[2] / "docs"
    manual = (docs / "reference/protocol.md").read_text("utf-8")
    layouts = [table for layout in tables.LAYOUTS.values() for table in layout.values()]
    fields = [name for request in REQUESTS.values() for name in request.model_fields]
    names = {*REQUESTS, *fields, *(column for layout in layouts for column in layout)}
    unnamed = names - set(re.findall(r"`(\w+)`", manual))
    # A feature's column of the creatures may be described on the feature's own page.
    pages = "".join(page.read_text("utf-8") for page in docs.rglob("*.md"))
    elsewhere = {name for name in tables.ADVANCE["creatures"] if f"`{name}`" in pages}
    assert unnamed - elsewhere == set()


def test_the_manuals_example_runs(address, capsys):
    [code] = blocks("docs/reference/protocol.md", "python")
    exec(code.replace("ws://127.0.0.1:8642/", address.replace("http", "ws")), {})
    world = wildkin.World("wild", seed=7)
    world.apply(wildkin.commands.SetSeaLevel(level=0.35))
    world.step(600)
    assert capsys.readouterr().out.split()[-1] == str(world.population)
