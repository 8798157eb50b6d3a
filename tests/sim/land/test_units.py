"""A host's units: the same world as in tiles, seen through a scale and an origin."""

import pytest

import wildkin
from wildkin import commands as c
from wildkin.game import files
from wildkin.scenario.in_tiles import command_in_tiles
from wildkin.server.play.opening import new_game
from wildkin.world import world_of

LAND = {"map.width": 32, "map.height": 32, "map.sea_level": 0}


def played(scale, left, top):
    def at(x, y):
        return {"x": left + x * scale, "y": top + y * scale}

    overrides = LAND | {
        "map.scale": scale,
        "map.origin": [left, top],
        "spawners.apple_tree.at": [list(at(3.5, 4.5).values())],
        "interventions": [{"minute": 0.05, "command": "block", "width": 3 * scale, **at(20, 3)}],
    }
    world = wildkin.World("wild", 5, overrides=overrides)
    for command in (
        c.PaintTerrain(terrain="water", width=3 * scale, height=7 * scale, **at(3, 7)),
        c.RaiseLand(amount=0.3, **at(20.5, 20.5)),
        c.RemoveSpawners(radius=5 * scale, **at(25, 25)),
        c.SetElevation(elevation=[[1, 1]], **at(29, 3)),
        c.Spawn(kind="grazer", **at(8.25, 9.5)),
        c.PlaceSpawner(spawner="apple_tree", **at(12.5, 1.5)),
        c.PlaceFood(food="apple", **at(1.5, 2.5)),
    ):
        world.apply(command)
    world.step(20)
    return world


@pytest.mark.parametrize("units", [(32, -512, 100_000_000), (0.1, 0.7, -0.3)])
def test_units_change_only_how_places_are_told(units):
    (scale, left, top), tiled, scaled = units, played(1, 0, 0), played(*units)
    seen = []
    scaled.add_system(lambda view: seen.append((view["x"].max(), view["y"].max())), after="record")
    for world in (tiled, scaled):
        world.step(20)
    assert scaled.digest() == tiled.digest()
    assert seen[-1] == (scaled.creatures()["x"].max(), scaled.creatures()["y"].max())
    assert (3.5, 4.5) in tiled.spawners().select("x", "y").rows()
    for table in ("creatures", "food", "spawners", "events"):
        ours, theirs = getattr(tiled, table)(), getattr(scaled, table)()
        assert len(ours)
        assert list((theirs["x"] - left) / scale) == pytest.approx(list(ours["x"]))
        assert list((theirs["y"] - top) / scale) == pytest.approx(list(ours["y"]))


def test_errors_are_in_the_hosts_units():
    units = LAND | {"map.scale": 10, "map.origin": [-160, 5]}
    world = wildkin.World("wild", overrides=units)
    bounds = (
        r"\(160, 6\) is off the map. x must be from -160 to under 160, and y from 5 to under 325"
    )
    with pytest.raises(wildkin.WildkinError, match=bounds):
        world.apply(c.Move(id=0, x=160, y=6))
    with pytest.raises(wildkin.WildkinError, match="radius must be from 5 to 2560, not 3"):
        world.apply(c.RaiseLand(x=0, y=6, radius=3, amount=1))
    with pytest.raises(wildkin.WildkinError, match=f"spawners.apple_tree.at {bounds}"):
        wildkin.load_scenario("wild", units | {"spawners.apple_tree.at": [[160, 6]]})


def test_a_spawner_in_a_wall_is_refused():
    walls = {"map.blocked": [[1, 0], [0, 0]], "spawners.apple_tree.at": [[20, 20], [2, 3]]}
    with pytest.raises(wildkin.WildkinError, match=r"apple_tree.at \[2.0, 3.0\] is blocked"):
        wildkin.World("wild", overrides=LAND | walls)


def test_the_browser_game_plays_a_scaled_world_in_tiles(tmp_path):
    tiled, scaled = played(1, 0, 0), played(32, -512, 64)
    assert new_game(scaled.scenario, 5).world.scenario == tiled.scenario
    scaled.save(tmp_path / "a.wildkin")
    game = files.read(tmp_path / "a.wildkin", "a")
    assert world_of(game.world).commands() == tiled.commands()
    game.advance(20)
    tiled.step(20)
    assert world_of(game.world).creatures().equals(tiled.creatures())


@pytest.mark.parametrize("scale", [0.1, 0.3])
def test_a_rectangle_on_the_edges_of_tiles_takes_just_those_far_from_the_origin(scale):
    left, top = 8_500_000.1, 9_200_000.7  # metres, as on a national grid
    land = wildkin.load_scenario("wild", LAND | {"map.scale": scale, "map.origin": [left, top]}).map
    plain = wildkin.load_scenario("wild", LAND).map
    for n in range(31):
        corner, tiles = {"x": left + n * scale, "y": top + n * scale}, (slice(n, n + 2),) * 2
        wall = c.Block(width=2 * scale, height=2 * scale, **corner)
        for command in (wall, c.SetElevation(elevation=[[1, 1], [1, 1]], **corner)):
            assert command.tiles(land) == tiles
            assert command_in_tiles(command, land).tiles(plain) == tiles


def test_a_point_a_hair_inside_the_far_corner_is_in_the_last_tile():
    land = wildkin.load_scenario("wild", LAND).map
    assert c.Block(x=32 - 1e-12, y=32 - 1e-12).tiles(land) == (slice(31, 32),) * 2
