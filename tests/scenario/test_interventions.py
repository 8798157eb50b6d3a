import re

import polars as pl
import pytest

import wildkin
from tests.disks import recording
from tests.replaying import replay
from tests.staging import MEADOW, VALLEY, game_of
from wildkin import WildkinError, load_scenario
from wildkin import commands as c
from wildkin.lab.runs.summary import summarise
from wildkin.scenario.template import template
from wildkin.server.views.status import chronicle
from wildkin.world import simulation_of

TEXT = f"""
extends = '{VALLEY}'

[[interventions]]
name = "raid"
minute = 0.05
command = "spawn"
kind = "hunter"
x = 10
y = 10
count = 3

[[interventions]]
minute = 0
command = "set_abundance"
level = 0.5

[[interventions]]
name = "heat"
minute = 0.05
command = "configure"
overrides = {{ "body.upkeep" = 0.9 }}
"""
DUE = 30  # the tick of minute 0.05


@pytest.fixture
def path(tmp_path):
    (tmp_path / "timed.toml").write_text(TEXT, "utf-8")
    return tmp_path / "timed.toml"


@pytest.fixture
def digest():
    """Of the valley at tick 50, with the same commands given by hand."""
    world = wildkin.World(VALLEY, 1)
    world.apply(c.SetAbundance(level=0.5))
    world.step(DUE)
    world.apply(c.Spawn(kind="hunter", x=10, y=10, count=3))
    world.apply(c.Configure(overrides={"body.upkeep": 0.9}))
    world.step(50 - DUE)
    return world.digest()


@pytest.mark.parametrize("pause", [0, DUE - 1, DUE, DUE + 1])
def test_each_applies_once_however_the_world_is_saved_or_forked(path, digest, pause):
    world = wildkin.World(path, 1)
    world.step(pause)
    world.save(path.with_suffix(".wildkin"))
    for each in (world.fork(), wildkin.load(path.with_suffix(".wildkin")), world):
        each.step(50 - pause)
        assert (each.digest(), each.commands()) == (digest, [])


def test_a_game_shows_them_and_rewinds_and_replays_over_them(path, digest):
    game = game_of(wildkin.World(path, 1))
    setting = game.versions["setting"]
    game.advance(50)
    assert game.versions["setting"] != setting
    assert "Planned change: release 3 hunters." in [it.text for it in chronicle(game).entries]
    for tick in (DUE + 1, DUE, 0):
        game.seek(tick)
        game.advance(50 - tick)
        assert game.world.digest() == replay(game).digest() == digest


def test_tables_still_stream_to_disk_after_the_rules_change(path, tmp_path):
    world = wildkin.World(path, 1, overrides={"limits.history": 2, "time.history_interval": 1})
    with recording(world, tmp_path / "out", "parquet") as results:
        world.step(100)
        results.write(summarise(simulation_of(world)), [])
    assert pl.read_parquet(tmp_path / "out/history.parquet")["time"].to_list() == [*range(11)]


def test_one_is_changed_or_removed_by_name_or_by_place(path):
    changes = {
        "interventions.raid.count": 7,
        "interventions.1.minute": 2,
        "interventions.heat": False,
    }
    for source in (path, load_scenario(path)):
        raid, famine = load_scenario(source, changes).interventions
        assert (raid.change.count, raid.minute, famine.minute) == (7, 0.05, 2)
    with pytest.raises(WildkinError, match=r"interventions.riad does not exist. Did you mean raid"):
        load_scenario(path, {"interventions.riad.count": 7})
    with pytest.raises(WildkinError, match=r"override: interventions.raid \(10, 10\) is off"):
        load_scenario(path, {"map.width": 10})
    with pytest.raises(WildkinError, match="is fixed once a world has begun"):
        wildkin.World(path).apply(c.Configure(overrides={"interventions.raid.count": 7}))


def test_a_removal_never_sends_a_later_change_to_the_wrong_one(path):
    changes = {"interventions.raid": False, "interventions.1.minute": 2}
    with pytest.raises(WildkinError, match=r"interventions.1 is unclear, as an earlier one"):
        load_scenario(path, changes)
    changes = dict(reversed(changes.items())) | {"interventions.heat.minute": 3}
    assert [row.minute for row in load_scenario(path, changes).interventions] == [2, 3]


def test_they_are_written_out_whole(path):
    source = load_scenario(path)
    path.write_text(template(source), "utf-8")
    assert load_scenario(path).interventions == source.interventions


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("count", "cuont", "raid.cuont is not a setting of spawn. Did you mean count?"),
        ("minute = 0\n", "minutes = 0\n", "1.minute is missing. Add it: When, in"),
        ("minute = 0\n", "minute = -1\n", "1.minute must be from 0"),
        ("level = 0.5", "level = 50", "1.level must be from 0 to 10"),
        ('"spawn"', '"remove"', "not a command that can be timed"),
        ('"hunter"', '"huntre"', "not a kind. Did you mean hunter?"),
        ("x = 10", "x = 1000", "is off the map. x must be from 0 to under"),
        ("count = 3", "genes.speed = 99", "raid.genes.speed must be within"),
        ("count = 3", "needs.hungre = 1", "Did you mean hunger?"),
        ('"heat"', '"raid"', "interventions.raid is there twice"),
        ("body.upkeep", "body.upkep", "heat.overrides can't be applied: body.upkep is not a"),
        ('"body.upkeep" = 0.9', '"map.width" = 99', "map.width is fixed once a world has begun"),
        ('"body.upkeep" = 0.9', "genes.sped.range = [0, 1]", "heat.overrides adds genes.sped"),
        (TEXT[TEXT.index("[[") :], "[interventions]\nminute = 1", "with double brackets"),
    ],
)
def test_a_mistake_is_named_before_the_run(path, old, new, message):
    path.write_text(TEXT.replace(old, new), "utf-8")
    with pytest.raises(WildkinError, match=rf"timed\.toml: .*{re.escape(message)}"):
        load_scenario(path)


def test_one_that_the_land_refuses_is_reported_and_the_rest_apply():
    spot = {"minute": 0.01, "x": 3, "y": 3}
    rows = [
        {"command": "paint_terrain", "terrain": "water", **spot},
        {"command": "place_spawner", "spawner": "tree", **spot},
        {"command": "spawn", "kind": "grazer", **spot},
    ]
    world = wildkin.World(MEADOW, overrides={"interventions": rows})
    with pytest.warns(RuntimeWarning, match=r"interventions.1 was left out: .* is water"):
        world.step(10)
    assert (world.tick, world.population, len(world.spawners())) == (10, 1, 0)
