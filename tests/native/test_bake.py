"""Baking, and opening a baked file in Python. None of this needs the library."""

import json
import lzma
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest

import wildkin
from tests.cli.conftest import _in_a_folder_with_a_tiny_scenario, cli, refused
from tests.native.baking import baked, forged, parts_of, sealed
from tests.staging import MENAGERIE, engine_of, valley
from wildkin.commands import COMMANDS, Remove
from wildkin.native import interface, members
from wildkin.native.header import header
from wildkin.runtime.errors import WildkinError
from wildkin.storage.baked import unpacked

__all__ = ["_in_a_folder_with_a_tiny_scenario", "cli", "refused"]


def opened(content):
    Path("world.baked").write_bytes(content)
    return wildkin.load("world.baked")


def test_python_opens_a_baked_world_with_its_logs_and_goes_on_alike(busy):
    twin = opened(baked(busy))
    assert twin.scenario.limits.population == 20_000
    for name in ("history", "births", "deaths", "events"):
        assert len(getattr(busy, name)())
        assert getattr(twin, name)().equals(getattr(busy, name)())
    for world in (busy, twin):
        world.step(20)
    assert twin.digest() == busy.digest()


def test_short_logs_keep_their_latest_rows_and_say_from_when_they_are_whole(busy):
    twin = opened(baked(busy, events=40))
    assert 0 < len(twin.events()) <= 40
    assert twin.events().equals(busy.events().tail(len(twin.events())))
    assert twin.complete_from()["events"] > busy.complete_from()["events"]


def test_the_command_bakes_a_scenario_and_converts_its_own_file(cli):
    words = "--seed=4", "--capacity=30000", "--log=events=50"
    assert cli("bake", "tiny.toml", *words, "--out=first").status == 0
    assert cli("bake", "first", "--out=first").status == 0
    world = wildkin.load("first")
    assert world.digest() == wildkin.World("tiny.toml", 4).digest()
    assert world.scenario.limits.population == 30_000
    with Path("first").open("rb") as file:
        assert unpacked(file)[0]["log_sizes"]["events"] == 50


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("bake tiny.toml --out=tiny.toml", "is not a baked world"),
        ("bake tiny.toml --out=a --capacity=59", "must be from 60"),
        ("bake tiny.toml --out=a --log=event=5", "Did you mean events?"),
        ("bake tiny.toml --out=a --log=events=1", "from 2 to"),
        ("bake tiny.toml --out=a --log=events", "NAME=ROWS"),
        ("native --target=windwos --out=a", "Did you mean windows?"),
    ],
)
def test_bad_arguments_are_refused(refused, words, message):
    assert message in refused(*words.split())


def test_a_capacity_under_an_intervention_s_count_is_named():
    spawn = {"minute": 1, "command": "spawn", "kind": "grazer", "count": 500, "x": 5, "y": 5}
    with pytest.raises(WildkinError, match=r"(?s)capacity of 400 is too low.*count"):
        baked(valley({"interventions": [spawn]}), capacity=400)


def test_what_needs_python_is_refused_by_name():
    change = {"minute": 0.01, "command": "configure", "overrides": {"time.day": 60}}
    world = valley({"interventions": [change]})
    with pytest.raises(WildkinError, match=r"interventions.* is a configure"):
        baked(world)
    world.step(6)
    baked(world)  # now that it is past
    world.add_system(lambda view: None, name="panic")
    with pytest.raises(WildkinError, match=r"your own systems \(panic\)"):
        baked(world)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda it: it[:-1], "cut short"),
        (lambda it: it[:20], "cut short"),
        (lambda it: it[:-9] + bytes([it[-9] ^ 1]) + it[-8:], "checksum"),
        (lambda it: it[:8] + struct.pack("<I", 2) + it[12:], "Upgrade Wildkin"),
    ],
)
def test_python_refuses_a_damaged_or_newer_file(busy, spoil, message):
    with pytest.raises(WildkinError, match=message):
        opened(spoil(baked(busy)))


@pytest.mark.parametrize(
    ("path", "field", "value", "message"),
    [
        ("state.creatures", "x", 1e6, "on the map"),
        ("state.creatures", "kind", 99, "kind"),
        ("state.creatures", "id", -1, "no id is used twice"),
        ("state.counters", "creatures", 10**6, "counters do not match"),
        ("state.terrain", "", -1, "terrain"),
    ],
)
def test_python_refuses_a_forged_state(busy, path, field, value, message):
    with pytest.raises(WildkinError, match=f"is damaged.*{message}"):
        opened(forged(baked(busy), path, field, value))


def test_python_never_reads_the_model_in_a_file(busy):
    twin = opened(forged(baked(busy), "model.carcass", "", 10**9))
    assert engine_of(twin).model.carcass == engine_of(busy).model.carcass


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda it: it["tables"].update(again=it["tables"]["state/genes"]), "again is not where"),
        (lambda it: it["tables"].update(far=[10**6, 1, "'<i8'"]), "far is not where"),
        (lambda it: it.update(log_sizes=3), "no sizes"),
    ],
)
def test_python_refuses_a_forged_description(busy, spoil, message):
    content = baked(busy)
    old = parts_of(content)["host.about"][1].tobytes()
    spoil(about := json.loads(zlib.decompress(old)))
    new = zlib.compress(json.dumps(about).encode())
    entry = struct.pack("<6q32x", len(new), 0, 0, 0, len(new), len(new))
    rest = entry + new + bytes(-len(new) % 8) + content[144 + len(old) + -len(old) % 8 :]
    with pytest.raises(WildkinError, match=f"is damaged.*{message}"):
        opened(sealed(content[:16] + struct.pack("<q", 64 + len(rest)) + content[24:64] + rest))


def test_python_opens_a_file_of_another_layout(busy):
    content = baked(busy)
    assert opened(sealed(content[:24] + bytes(8) + content[32:])).digest() == busy.digest()


@pytest.mark.parametrize("scenario", [MENAGERIE, "woodland"])
def test_the_scratch_begins_as_the_zeros_that_the_library_gives_it(scenario, monkeypatch):
    engine = engine_of(wildkin.World(scenario))
    monkeypatch.setattr(np, "empty", np.zeros)
    engine.adopt(engine.state)  # as when its tables grow
    world = members.World(members.sample().host, engine.model, engine.state, engine.scratch)
    assert members.layout_of(world) == members.layout_of(members.sample())
    working = (it for it in members.members(world) if it.sort == members.Sort.WORKING)
    assert [it.path for it in working if any(it.rows.tobytes())] == []


def test_a_players_save_is_not_baked_over(refused, busy):
    Path("slot").write_bytes(content := baked(busy))
    assert "has been played" in refused("bake", "tiny.toml", "--out=slot")
    assert Path("slot").read_bytes() == content


def test_a_save_can_be_baked_again_over_its_own_bake_but_not_over_a_later_moment(
    cli, refused, busy
):
    busy.save("evolved.wildkin")
    for capacity in (900, 800):
        assert cli("bake", "evolved.wildkin", f"--capacity={capacity}", "--out=game").status == 0
    assert wildkin.load("game").scenario.limits.population == 800
    busy.apply(Remove(id=busy.creatures()["id"][0]))
    Path("game").write_bytes(baked(busy))
    assert "has been played" in refused("bake", "evolved.wildkin", "--out=game")


def test_a_file_in_the_way_that_cannot_be_read_is_not_taken_for_the_source(refused, busy):
    Path("slot").write_bytes(content := baked(busy)[:-8])
    assert "slot: would be replaced, and is damaged" in refused("bake", "tiny.toml", "--out=slot")
    assert "is cut short" in refused("bake", "slot", "--out=slot")
    assert Path("slot").read_bytes() == content


def test_a_save_that_a_library_of_another_layout_wrote_is_converted_whole(cli):
    old = lzma.decompress((Path(__file__).parents[1] / "formats/baked-1/save.xz").read_bytes())
    Path("old").write_bytes(old)
    assert cli("bake", "old", "--out=new").status == 0
    assert Path("new").read_bytes()[24:32] != old[24:32]
    world = wildkin.load("new")
    assert (world.tick, world.actors()["name"].to_list()) == (60, ["Zoë"])
    hurt, tame = (world.creatures().filter(id=id).row(0, named=True) for id in (1, 3))
    assert hurt["health"] < 1
    assert tame["owner"] == "Zoë"
    assert "hit" in world.events()["event"]
    world.step(20)
    world.check()


def test_every_intervention_but_configure_can_be_baked():
    timed = {name for name, it in COMMANDS.items() if it.timed and it not in interface.ORDERS}
    assert timed == {"configure"}


def test_the_header_gives_the_limits_of_a_radius_as_its_refusal_does_not():
    assert "In tiles, its limits are 0.5 and 256, and its default 3." in header()


def test_no_two_names_in_the_header_are_alike():
    columns = [f"{table.name}_{it.name}" for table in interface.TABLES for it in table.fields]
    constants = [it.name for enum in interface.ENUMS for it in enum.members]
    for names in (
        columns + [it.name for it in interface.FUNCTIONS],
        columns + constants + [it.name for it in interface.TABLES],
    ):
        assert len(set(names)) == len(names)
