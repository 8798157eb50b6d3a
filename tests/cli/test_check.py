"""What `wildkin check` passes starts with any seed, and it says how much memory that takes."""

import re
import warnings
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wildkin
from tests.exports import advice_in
from tests.staging import engine_of
from wildkin import WildkinError, load_scenario
from wildkin.engine.layout import owned_by
from wildkin.scenario.footprint import creature_bytes
from wildkin.scenario.ground import check_ground
from wildkin.scenario.schema import Scenario
from wildkin.sim.land import terrain
from wildkin.tick import State

SMALL = {"map.width": 24, "map.height": 24}
SLOPE = np.tile(np.linspace(0, 0.7, 24), (24, 1))
TREE = "spawners.apple_tree"
NO_GROUND = [
    ("wild", {f"{TREE}.terrain": "water"}, "water, is not walkable"),
    ("wild", {f"{TREE}.terrain": "blocked"}, "blocked, is not walkable"),
    ("wild", {f"{TREE}.terrain": "rock", f"{TREE}.elevation": [0.2, 0.3]}, "no rock lies at"),
    ("wild", {f"{TREE}.terrain": "thicket", "terrain.thicket.share": 0}, "no thicket lies at"),
    ("wild", {f"{TREE}.elevation": [0.5, 0.5]}, "no walkable terrain lies at"),
    ("wild", {f"{TREE}.elevation": [0.8, 1], "map.heightmap": SLOPE}, "no walkable terrain"),
    ("wild", {f"{TREE}.terrain": "rock", "map.heightmap": SLOPE}, "no rock lies at"),
    ("wild", {"terrain.lava": {"colour": "#ff0000", "walkable": False}}, "no terrain on the map"),
    ("living-world", {"fungi.soil": ["rock"], "map.heightmap": SLOPE}, "no terrain in fungi.soil"),
]


@pytest.mark.parametrize(("name", "overrides", "cause"), NO_GROUND)
def test_what_has_no_ground_is_refused_with_advice_that_mends_it(name, overrides, cause):
    with pytest.raises(WildkinError, match=f"has no land to stand on: .*{cause}") as refusal:
        wildkin.World(name, overrides=SMALL | overrides)
    assert wildkin.World(name, overrides=SMALL | overrides | advice_in(str(refusal.value)))


def test_check_refuses_it_too_in_a_scenario_and_in_any_setting_of_an_experiment(refused):
    assert "not walkable" in refused("check", "wild", "--set", f"{TREE}.terrain=water")
    plan = 'scenario = "tiny.toml"\nvary."spawners.tree.terrain" = ["grass", "water"]'
    Path("plan.toml").write_text(plan, "utf-8")
    assert "not walkable" in refused("check", "plan.toml")


def test_check_names_the_file_or_the_override_that_took_the_ground_away(refused):
    assert f"override: {TREE}" in refused("check", "wild", "--set", f"{TREE}.terrain=water")
    Path("my.toml").write_text(f'extends = "wild"\n{TREE}.terrain = "water"', "utf-8")
    assert f"my.toml: {TREE}" in refused("check", "my.toml", "--set", f"{TREE}.interval=9")


def test_walls_may_be_the_first_terrain_only_if_some_tile_is_sure_to_be_open():
    def with_grass(share):
        given = load_scenario("wild", SMALL | {"map.sea_level": 0}).model_dump()
        rows = {name: given["terrain"][name] for name in ("blocked", "water", "grass")}
        rows["grass"]["share"] = share
        return Scenario(**given | {"terrain": rows})

    check_ground(with_grass(0.5))
    with pytest.raises(WildkinError, match=r"terrain\.blocked is the first terrain"):
        check_ground(with_grass(1e-6))


def test_check_notes_a_spawn_in_a_wall_that_nothing_has_opened(cli):
    np.save("walls.npy", SLOPE > 0.6)
    kind = next(iter(load_scenario("wild").kinds))

    def said(*commands):
        rows = "".join(f"[[interventions]]\nminute = 0\ny = 3\n{it}\n" for it in commands)
        Path("my.toml").write_text(f'extends = "wild"\nmap.blocked = "walls.npy"\n{rows}', "utf-8")
        return cli("check", "my.toml").out

    spawn = f'command = "spawn"\nkind = "{kind}"\nx = '
    assert "interventions.1 will fail" in said(f"{spawn}3", f"{spawn}23")
    assert "interventions.0 will fail" not in said(f"{spawn}3", f"{spawn}23")
    assert "will fail" not in said('command = "unblock"\nx = 23', f"{spawn}23")


def test_check_refuses_a_place_in_a_heightmaps_lake(refused):
    np.save("land.npy", SLOPE)
    sets = ("--set", "map.heightmap=land.npy", "--set", f"{TREE}.at=[[20, 3], [1, 3]]")
    assert "at [1.0, 3.0] is water" in refused("check", "wild", *sets)


def test_a_place_that_only_this_seed_has_flooded_moves_to_the_nearest_land():
    is_water = wildkin.World("wild", 4, overrides=SMALL).terrain() == "water"
    place = np.argwhere(is_water)[0] + 0.5
    alone = {TREE: {"per_1000_tiles": 0, "at": [place[::-1]]}}
    with pytest.warns(RuntimeWarning, match="with seed 4, .* is water, so it was moved"):
        world = wildkin.World("wild", 4, overrides=SMALL | alone)
    tile = world.spawners().select("y", "x").to_numpy().astype(int)[0]
    nearest = np.hypot(*(np.argwhere(~is_water) + 0.5 - place).T).min()
    assert not is_water[tuple(tile)]
    assert np.hypot(*(tile + 0.5 - place)) == nearest


BANDS = st.sampled_from([[0, 1], [0, 0.3], [0.3, 0.31], [0.5, 0.75], [0.75, 1], [0.99, 1]])
CHANGES = {
    "map.heightmap": st.just(SLOPE),
    "map.blocked": st.sampled_from([SLOPE > 0.1, SLOPE.T > 0.3]),
    "map.sea_level": st.sampled_from([0, 0.28, 0.6]),
    f"{TREE}.terrain": st.sampled_from(["water", "grass", "thicket", "rock"]),
    f"{TREE}.elevation": BANDS,
    f"{TREE}.at": st.lists(st.tuples(*[st.floats(0, 23.9)] * 2), max_size=2),
    "terrain.water.walkable": st.booleans(),
}
for _name in ("grass", "thicket", "rock"):
    CHANGES[f"terrain.{_name}.walkable"] = st.booleans()
for _name in ("thicket", "rock"):
    CHANGES[f"terrain.{_name}.share"] = st.sampled_from([0, 1e-6, 0.5, 0.999, 1])
    CHANGES[f"terrain.{_name}.elevation"] = CHANGES[f"terrain.{_name}.across"] = BANDS


@settings(max_examples=60)
@given(st.fixed_dictionaries({}, optional=CHANGES), st.integers(0, 2**32))
def test_what_check_passes_starts_and_what_it_refuses_has_no_ground_on_the_real_map(changes, seed):
    try:
        scenario = load_scenario("wild", SMALL | changes)
    except WildkinError:
        return  # by the one loader, for check and World alike
    try:
        check_ground(scenario)
    except WildkinError:
        with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings(record=True) as said:
            warnings.simplefilter("always")
            patch.setattr(terrain, "check_ground", lambda scenario: None)
            wildkin.World(scenario, seed)
        assert any(f"with seed {seed}" in str(it.message) for it in said)
    else:
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
            world = wildkin.World(scenario, seed)
        world.step(2)
        world.check()


@pytest.mark.parametrize("name", ["wild", "living-world", "garden"])
def test_the_estimate_of_a_creature_follows_the_tables(name):
    world = wildkin.World(name)
    tables = [getattr(engine_of(world).state, table) for table in owned_by(State, "creatures")]
    actual = sum(rows[0].nbytes for rows in tables)
    assert creature_bytes(world.scenario) == pytest.approx(actual, rel=0.1)


def test_check_says_when_a_world_will_not_fit(cli, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=2**30))
    small = cli("check", "wild").out
    assert re.search(r"Memory +about 1\d0 MiB", small)
    assert "This machine" not in small
    huge = cli("check", "wild", "--set", "map.width=6000", "--set", "map.height=6000").out
    assert re.search(r"(?s)Memory +about 2\.\d GiB.*has 1.0 GiB of memory.*will not fit", huge)
