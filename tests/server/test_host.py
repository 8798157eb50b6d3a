"""`wildkin serve`'s world, over a real socket, against the same calls in Python."""

import json
import math

import numpy as np
import pytest
from websockets.exceptions import InvalidStatus

import wildkin
from tests.hosting import RefusedError, client_of, eventually, fetch, hosted, served
from tests.staging import valley
from wildkin import commands as c
from wildkin.game import files
from wildkin.server.host import answers
from wildkin.sim.body.settings import FEATURES
from wildkin.world import simulation_of

UNITS = {"map.scale": 2, "map.origin": [-50, 20]}
AREA = [-40, 30, 20, 90]
RULES = {
    "genes": {"restraint": {"range": [0.1, 0.9]}},
    "needs": {"hunger": {}},
    "actions": {"eat": {"need": "hunger", "threshold": "restraint"}, "wander": {}},
}


@pytest.fixture
def twin():
    """The same world as the served one, in Python."""
    return valley(UNITS, seed=7)


@pytest.fixture
def address(twin):
    with served(twin.fork()) as address:
        yield address


@pytest.fixture
def host(address):
    with client_of(address) as client:
        yield client


def on_the_wire(*commands):
    return [command.model_dump(mode="json") for command in commands]


def lines(frame):
    return frame["text"]["byte"].tobytes().decode().split("\n")


def save_of(host, address):
    return fetch(f"{address}api/games/{host.ask('setting')['game']}/save")[1]


def load(address, data):
    return json.loads(fetch(f"{address}api/saves", data)[1])


def test_lock_step_gives_the_frames_and_the_digest_that_python_does(host, twin):
    setting, happenings, actors = host.ask("setting"), set(), set()
    twin.advance(0)  # events are told from the first frame on
    for number in range(240):
        commands = [c.PlaceActor(name="Zoë", x=-40 + number / 4, y=60)]
        commands += [c.Hurt(id=3, amount=2, by="Zoë")] * (number == 9)
        commands += [c.Hurt(id=id, amount=0.4) for id in range(4, 40)] * (number == 0)
        commands += [c.RaiseLand(x=0, y=60, amount=0.2)] * (number == 50)
        sent = host.ask("advance", seconds=1 / 24, area=AREA, commands=on_the_wire(*commands))
        for command in commands:
            twin.apply(command)
        frame = twin.advance(1 / 24, AREA, budget=math.inf)

        creatures, events = sent["creatures"], sent["events"]
        for name in ("id", "x", "y", "heading", "speed", "height", "species"):
            assert np.allclose(creatures[name], getattr(frame, name), 1e-6)
        assert [setting["poses"][code] for code in creatures["pose"]] == frame.pose.tolist()
        assert all(np.allclose(creatures[it] / 255, frame.looks[it], 0, 0.002) for it in FEATURES)
        assert np.allclose(creatures["health"], frame.health)
        assert np.allclose(sent["things"]["x"], frame.things.x)
        assert [setting["events"][code] for code in events["event"]] == frame.events.event.tolist()
        assert events["other"].tolist() == frame.events.other.tolist()
        assert [lines(sent)[line] for line in events["actor"]] == frame.events.actor.tolist()
        assert np.allclose(events["tick"] * setting["tick"], frame.events.time)
        happenings |= set(frame.events.event)
        actors |= set(frame.events.actor)
    assert {"ate", "died", "attacked"} <= happenings
    assert "Zoë" in actors
    assert 0 < len(frame) < twin.population
    assert host.ask("digest") == {"tick": 100, "digest": twin.digest()}


def test_a_frame_has_every_column_that_pythons_has(host, twin):
    sent, frame = host.ask("advance"), twin.advance(0)
    assert set(frame._columns) - set(sent["creatures"]) == {"looks"}
    assert set(frame.things._columns) <= set(sent["things"])
    assert set(frame.events._columns) - set(sent["events"]) == {"time"}


def test_a_frame_has_genes_stages_owners_carcasses_and_what_was_taken(host, twin):
    commands = [c.PlaceActor(name=name, x=0, y=60) for name in ("Zoë", "Al")]
    commands += [c.Tame(id=1, by="Al"), c.Tame(id=2, by="Zoë"), c.Hurt(id=3, amount=1, by="Al")]
    for command in commands:
        twin.apply(command)
    commands.append(c.Harvest(id=twin.food()["id"].max(), energy=5))
    taken = twin.apply(commands[-1]).taken
    sent = host.ask("advance", seconds=0, commands=on_the_wire(*commands), genes=["size", "speed"])
    frame, words = twin.advance(0), host.ask("setting")["words"]
    creatures, things = sent["creatures"], sent["things"]

    genes = twin.creatures()["gene_size", "gene_speed"].to_numpy()
    assert np.array_equal(sent["genes"]["value"].reshape(-1, 2), genes)
    assert np.array_equal(frame.genes["speed"], genes[:, 1])
    stages = twin.creatures()["stage"].to_list()
    assert [words["stage"][code] for code in creatures["stage"]] == frame.stage.tolist() == stages
    assert [lines(sent)[line] for line in creatures["owner"][:3]] == ["", "Al", "Zoë"]
    assert [lines(sent)[line] for line in things["killer_actor"][-2:]] == ["", "Al"]
    assert things["creature"][-2:].tolist() == [-1, 3]
    assert things["creature_upper"][-2:].tolist() == [-1, 0]
    took = {name: column.tolist() for name, column in sent["taken"].items()}
    assert (took["command"], took["energy"], took["creature"]) == ([5], [5], [3])
    assert (words["thing"][took["thing"][0]], words["kind"][took["kind"][0]]) == taken[::3]

    removal = c.RemoveThing(id=commands[-1].id)
    reply = host.ask("apply", command=on_the_wire(removal)[0])
    assert reply["taken"] == twin.apply(removal).taken._asdict()
    with pytest.raises(RefusedError, match="'sise' is not a gene"):
        host.ask("advance", genes=["sise"])


def test_a_malformed_command_is_refused_alone(host, twin):
    healing = {"command": "hurt", "id": 1, "amount": -0.1}
    commands = [healing, *on_the_wire(c.Remove(id=0)), {"command": "hirt"}, 7]
    frame = host.ask("advance", seconds=0.1, commands=commands)
    assert frame["refused"]["command"].tolist() == [0, 2, 3]
    negative, misspelt, _ = (lines(frame)[line] for line in frame["refused"]["reason"])
    assert "amount must be from 0" in negative
    assert "Did you mean hurt?" in misspelt
    twin.apply(c.Remove(id=0))
    twin.step()
    assert host.digest() == twin.digest()


def test_a_refused_command_stops_neither_the_others_nor_the_frame(host, twin):
    spawn = c.Spawn(kind="grazer", x=0, y=60, count=2)
    commands = on_the_wire(c.Hurt(id=10**9, amount=1), spawn, c.Move(id=0, x=-51, y=60))
    frame = host.ask("advance", seconds=0.1, commands=commands)
    assert frame["added"]["id"].tolist() == twin.apply(spawn)
    assert frame["added"]["command"].tolist() == [1, 1]
    assert frame["refused"]["command"].tolist() == [0, 2]
    unknown, outside = (lines(frame)[line] for line in frame["refused"]["reason"])
    assert "No creature has had" in unknown
    assert "off the map" in outside
    twin.step()
    assert host.digest() == twin.digest()


def test_each_bad_request_gets_its_own_error_and_changes_nothing(host, twin):
    kill = on_the_wire(c.Remove(id=0))
    bad = {
        "left <= right": {"ask": "advance", "seconds": 1, "area": [9, 0, 0, 9], "commands": kill},
        "area ": {"ask": "advance", "area": [0, 0, 9]},
        "seconds must be from 0 to 60": {"ask": "advance", "seconds": -1, "commands": kill},
        "commands must be": {"ask": "advance", "commands": kill[0]},
        "Did you mean hurt?": {"ask": "apply", "command": {"command": "hirt"}},
        "No creature has had": {"ask": "explain", "id": 10**9},
        "not a table": {"ask": "table", "table": "save"},
        "has no ids": {"ask": "table", "table": "history", "id": 1},
        "wildkin play": {"ask": "undo"},
        "not the scenario that is served": {"ask": "start", "scenario": "tests/meadow.toml"},
        "no mind named": {"ask": "founder", "id": 1},
        "actions is missing": {"ask": "mind", "rules": {}},
        "at most 2,097,152 bytes": {"ask": "table", "table": "x" * 2**21},
    }
    for cause, request in bad.items():
        assert cause in host.send(json.dumps(request))["error"]
    assert host.digest() == twin.digest()


def test_a_client_can_not_name_a_file(host, twin, tmp_path):
    pack = tmp_path / "pack.json"
    pack.write_text(json.dumps(twin.fauna()), "utf-8")
    for key in ("fauna", "extends", "map.heightmap"):
        with pytest.raises(RefusedError):
            host.apply("configure", overrides={key: str(pack)})
    assert host.digest() == twin.digest()


def test_each_client_is_told_every_event_once(address, host, twin):
    with client_of(address) as watcher:
        watcher.ask("advance")
        heard = [host.ask("advance", seconds=4)["events"]["id"] for _ in range(4)]
        seen, again = (watcher.ask("advance")["events"]["id"] for _ in range(2))
    twin.step(160)
    assert len(seen) > 64
    assert seen.tolist() == np.concatenate(heard).tolist() == twin.events()["id"].to_list()
    assert not len(again)


def test_a_load_repeats_no_event_that_came_before_the_save(address, host):
    frame = host.ask("advance", seconds=0, commands=on_the_wire(c.Hurt(id=3, amount=2)))
    assert frame["events"]["id"].tolist() == [3, 3]  # it was hit, and died
    load(address, save_of(host, address))
    assert not len(host.ask("advance")["events"]["id"])
    with client_of(address) as newcomer:
        frame = newcomer.ask("advance", commands=on_the_wire(c.Remove(id=4)))
    assert frame["events"]["id"].tolist() == [4]


def test_no_event_is_lost_between_a_new_world_and_the_next_frame(host, twin):
    host.ask("advance")
    host.ask("start", seed=7)
    host.ask("step", ticks=60)
    twin.step(60)
    assert host.ask("advance")["events"]["id"].tolist() == twin.events()["id"].to_list() != []


def test_only_a_client_that_fell_behind_misses_events_and_it_is_told_so():
    with (
        served(valley({"limits.events": 50})) as address,
        client_of(address) as host,
        client_of(address) as watcher,
    ):
        watcher.ask("advance")
        frame = host.ask("advance", seconds=30)
        assert len(frame["events"]["id"]) > 100
        assert not frame["moment"]["missed_events"]
        assert watcher.ask("advance")["moment"]["missed_events"]


def test_the_servers_own_clock_runs_with_no_client_until_the_host_takes_over(address, twin):
    with client_of(address) as host:
        assert host.ask("status")["speed"] == 0
        game = host.ask("speed", speed=50)["game"]

    def saved_tick():
        disposition = fetch(f"{address}api/games/{game}/save")[2]["Content-Disposition"]
        return int(disposition.rpartition("-")[2].partition(".")[0])

    eventually(lambda: saved_tick() >= 30)
    with client_of(address) as host:
        host.ask("advance")
        assert host.ask("status")["speed"] == 50
        tick = int(host.ask("advance", seconds=0)["moment"]["tick"][0])
        twin.step(tick)
        assert (host.ask("status")["speed"], host.digest()) == (0, twin.digest())


def test_a_budget_drops_time_and_says_so(host):
    moment = host.ask("advance", seconds=10, budget=0)["moment"]
    assert moment["tick"] == 1
    assert 9 < moment["dropped"] < 10


def test_a_save_goes_down_and_up_and_a_bad_one_changes_nothing(address, host, twin, tmp_path):
    era = host.ask("advance", seconds=1)["moment"]["era"]
    twin.step(10)
    (tmp_path / "kept.wildkin").write_bytes(data := save_of(host, address))
    assert wildkin.load(tmp_path / "kept.wildkin").digest() == twin.digest()

    assert host.ask("start", seed=8, ticks=3)["seed"] == "8"
    other = valley(UNITS, seed=8)
    other.step(3)
    assert "is damaged" in load(address, data[:500])["error"]
    other.add_system(lambda view: None, name="panic")
    other.save(tmp_path / "python.wildkin")
    assert "panic" in load(address, (tmp_path / "python.wildkin").read_bytes())["error"]
    assert host.digest() == other.digest()

    assert "game" in load(address, data)
    assert host.ask("advance", seconds=1)["moment"]["era"] != era
    twin.step(10)
    assert host.digest() == twin.digest()


def test_the_rules_of_the_players_game_do_not_bind_a_host(address, host, garden, tmp_path):
    valley({"map.width": 1030, "map.height": 8}).save(tmp_path / "long.wildkin")
    load(address, (tmp_path / "long.wildkin").read_bytes())
    assert len(host.ask("land")["tiles"]["terrain"]) == 1030 * 8

    load(address, files.to_bytes(garden.snapshot()))
    host.apply("pick_up", id=0)
    host.apply("pick_up", id=1)
    assert [row["held"] for row in host.ask("table", table="creatures")["rows"]].count(True) == 2


def test_a_frame_says_when_to_ask_again_for_the_land_or_the_setting(host):
    def versions(*commands):
        moment = host.ask("advance", commands=on_the_wire(*commands))["moment"]
        return np.array([moment["land_version"][0], moment["setting_version"][0]])

    first, same = versions(), versions(c.Feed(id=0, energy=1))
    flooded = versions(c.SetSeaLevel(level=0.3))
    changed = versions(c.Configure(overrides={"breeding.cost": 1}))
    assert (same == first).all()
    assert (flooded != first).tolist() == [True, False]
    assert changed[1] != flooded[1]


def test_reasons_tables_and_fauna_are_pythons(host, twin):
    host.ask("step", ticks=30)
    twin.step(30)
    id = twin.creatures()["id"][0]
    told = host.ask("explain", id=id)
    assert told["text"] == str(twin.explain(id))
    assert told["explanation"]["options"][0]["terms"] == twin.explain(id).options[0].terms
    for name in answers.TABLES:
        assert len(host.ask("table", table=name)["rows"]) == len(getattr(twin, name)())
    [row] = host.ask("table", table="creatures", id=id)["rows"]
    assert row == twin.creatures().row(0, named=True)
    assert np.allclose(np.sort(host.ask("land")["spawners"]["x"]), twin.spawners()["x"].sort())
    assert host.ask("fauna")["pack"] == twin.fauna()
    creature = host.ask("export", id=id)["creature"]
    added = host.apply("release", creature=creature, x=0, y=60)["added"]
    assert added == twin.apply(c.Release(creature=twin.export(id), x=0, y=60))
    assert host.digest() == twin.digest()


def test_a_mind_chooses_as_in_python_and_belongs_to_its_connection(address, host):
    mind = wildkin.Mind(RULES, seed=3)
    assert host.ask("mind", mind="folk", rules=RULES, seed=3) == {"minds": ["folk"]}
    a, b = (host.ask("founder", mind="folk", id=id)["character"] for id in (1, 2))
    child = host.ask("child", mind="folk", id=3, parent_a=a, parent_b=b)["character"]
    assert child == mind.child(3, mind.founder(1), mind.founder(2))
    situation = {"needs": {"hunger": 0}, "offers": ["wander", {"action": "eat", "target": "pie"}]}
    reply = host.ask("choose", mind="folk", character=child, **situation)
    assert reply == {"choice": mind.choose(child, **situation), "character": child}
    assert reply["character"]["target"] == "pie"
    with client_of(address) as other, pytest.raises(RefusedError, match="no mind named 'folk'"):
        other.ask("founder", mind="folk", id=1)


def test_a_fault_stops_the_world_until_another_takes_its_place(twin, caplog):
    simulation_of(twin).schedule.add("broken", "move", lambda: 1 / 0)
    with served(twin) as address, client_of(address) as host:
        host.ask("speed", speed="top")
        assert "Load a save" in eventually(lambda: host.ask("status")["warning"])
        for request in ("advance", "digest", "step"):
            with pytest.raises(RefusedError, match="Load a save"):
                host.ask(request)
        assert b"Load a save" in save_of(host, address)
        host.ask("start")
        assert host.ask("step")["warning"] is None
    assert "ZeroDivisionError" in caplog.text


def test_the_guard_keeps_out_pages_and_whoever_lacks_the_token(twin):
    with served(twin, token="sesame") as address:
        assert fetch(f"{address}api/saves", b"")[0] == 403
        with pytest.raises(InvalidStatus), client_of(address):
            pass
        with pytest.raises(InvalidStatus), client_of(f"{address}?token=sesame", origin="null"):
            pass
        with client_of(f"{address}?token=sesame") as host:
            assert host.digest() == twin.digest()


def test_the_players_server_says_where_a_hosts_requests_go(garden, tmp_path):
    with hosted(garden, tmp_path) as address, client_of(address) as player:
        player.ask("join")
        with pytest.raises(RefusedError, match="wildkin serve"):
            player.ask("advance", seconds=1)
        with pytest.raises(RefusedError, match="scenario is missing"):
            player.ask("start")
