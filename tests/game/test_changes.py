import pytest

import wildkin
from tests.formats.fixtures import EVERYTHING, ROOT
from tests.game.test_crashes import reopened
from tests.staging import game_of, valley
from wildkin import commands as c
from wildkin.game import files
from wildkin.game.changes import deed_of
from wildkin.server.protocol.requests import GetChart
from wildkin.server.views.charts import chart
from wildkin.server.views.status import chronicle
from wildkin.storage import saves
from wildkin.world import world_of

DROUGHT, RAIN = c.SetAbundance(level=0.25), c.SetAbundance(level=1)
DAB = c.RaiseLand(x=20, y=20, radius=1, amount=0.001)


def release(count, kind="grazer"):
    return c.Spawn(kind=kind, x=20, y=20, count=count)


def do(game, *commands):
    for command in commands:
        game.apply("me", command)


def drag(game, *commands, ticks=0):
    for number, command in enumerate(commands):
        game.apply("me", command, continues=number > 0)
        game.advance(ticks)


def marks(game):
    """The charts and the chronicle must agree."""
    found = chart(game, GetChart(ask="chart", chart="population")).changes
    told = [(it.time, it.text) for it in chronicle(game).entries if it.what == "change"]
    assert told == [(it.time, f"Your change: {it.about}.") for it in found]
    return [it.about for it in found]


def test_only_like_changes_merge_and_their_counts_add_up(wild):
    do(wild, release(50, "hunter"), release(1), DROUGHT, RAIN, release(10), release(10))
    assert wild.next_undo().about == "release 10 grazers"
    do(wild, DAB, c.RaiseLand(x=20, y=20, radius=1, amount=-0.1))
    assert marks(wild) == [
        *("release 50 hunters", "release 1 grazer", "food at 25%", "food at 100%"),
        *("release 20 grazers", "raise land", "lower land"),
    ]


def test_like_changes_far_apart_are_two(wild):
    for _ in range(3):
        do(wild, release(1))
        wild.advance(60)
    assert marks(wild) == ["release 2 grazers", "release 1 grazer"]


def test_a_drag_or_a_stroke_is_one_change_however_long_and_undo_says_all_of_it(wild):
    drag(wild, *(c.SetAbundance(level=level) for level in (0.9, 0.6, 0.5)), ticks=60)
    assert wild.next_undo().about == "food at 50%"
    creatures = world_of(wild.world).creatures()
    grazers, hunters = (creatures.filter(kind=kind)["id"] for kind in ("grazer", "hunter"))
    drag(wild, *(c.Remove(id=id) for id in grazers[:3]))
    assert wild.next_undo().about == "remove 3 grazers"
    do(wild, RAIN)
    drag(wild, c.Remove(id=grazers[3]), c.Remove(id=hunters[0]))
    do(wild, c.Remove(kind="hunter"))
    assert marks(wild) == [
        *("food at 50%", "remove 3 grazers", "food at 100%", "remove 2 creatures"),
        wild.next_undo().about,
    ]
    assert f"remove {len(hunters) - 1} hunter" in wild.next_undo().about
    drag(wild, DROUGHT, release(1))
    assert wild.next_undo().about == "several changes"


def test_a_drought_outlasts_later_changes_and_the_log_of_commands():
    game = game_of(valley({"limits.commands": 20}, seed=1))
    do(game, DROUGHT)
    drag(game, *[DAB] * 30)
    do(game, *[c.Move(id=0, x=20, y=20)] * 30, *[release(1), release(1, "hunter")] * 15)
    assert DROUGHT not in [command for _, command in world_of(game.world).commands()]
    for each in (game, reopened(game)):
        assert (marks(each)[:2], len(marks(each))) == (["food at 25%", "raise land"], 32)


@pytest.mark.parametrize("restart", [lambda game: game, reopened])
def test_undo_within_one_tick_takes_back_just_its_own_part(restart):
    def undone():
        game = game_of(valley(seed=1))
        do(game, DROUGHT, release(10), release(5), RAIN)
        game.undo()
        game.undo()
        return restart(restart(game))

    game = undone()
    assert marks(game) == ["food at 25%", "release 10 grazers"]
    game.seek(0)
    assert marks(game) == ["food at 25%", "release 15 grazers", "food at 100%"]
    do(game := undone(), release(1))
    assert marks(restart(game)) == ["food at 25%", "release 11 grazers"]


def test_a_future_that_undo_brings_back_has_its_changes(wild):
    wild.advance(10)
    do(wild, DROUGHT)
    wild.seek(5)
    do(wild, release(2))
    assert marks(wild) == ["release 2 grazers"]
    wild.undo()
    wild.seek(10)
    assert marks(wild) == ["food at 25%"]


def test_what_python_did_to_a_save_is_told_once(wild, tmp_path):
    do(wild, DROUGHT)
    (path := tmp_path / "a.wildkin").write_bytes(files.to_bytes(wild.snapshot()))
    world = wildkin.load(path)
    world.apply(release(3))
    world.step(20)
    world.apply(RAIN)
    world.save(path)
    world.save(alone := tmp_path / "alone.wildkin")
    for game in (files.read(path, path), files.read(alone, alone)):
        assert marks(reopened(game)) == ["food at 25%", "release 3 grazers", "food at 100%"]


def test_changes_are_in_a_players_words(garden):
    do(garden, *[c.PlaceSpawner(spawner="apple_tree", x=x, y=5) for x in (5, 7)])
    do(garden, c.Edit(id=0, genes={"size": 1}), c.Edit(id=1, genes={"size": 1}))
    garden.rename(0, "Mr_{Pip}")
    assert marks(garden) == [
        "plant 2 apple trees",
        "edit Mr_{Pip}'s genes",
        f"edit {garden.name_of(1)}'s genes",
    ]
    assert garden.next_undo().about == "edit genes"
    assert deed_of(release(2, "red_fox")).in_words() == "release 2 red foxes"


def test_no_command_shows_a_player_its_name_in_code():
    commands = [it for _, it in saves.read(ROOT / "saves-1" / f"{EVERYTHING}.wildkin").commands]
    assert len(set(map(type, commands))) == 28  # all that format 1 had
    for command in commands:
        assert "_" not in deed_of(command).in_words()
