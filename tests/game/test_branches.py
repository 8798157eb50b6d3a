"""Undo and Redo bring back whatever a game has dropped, and its twin is always a true one."""

import io
from dataclasses import replace

import polars as pl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.replaying import replay
from tests.staging import game_of, valley
from wildkin import WildkinError, World, load
from wildkin import commands as c
from wildkin.game import branches, files
from wildkin.game.game import Game
from wildkin.server.protocol.requests import GetChart
from wildkin.server.views.charts import chart
from wildkin.server.views.spreadsheets import Sheet
from wildkin.world import world_of

DROUGHT, FLOOD = c.SetAbundance(level=0), c.SetSeaLevel(level=0.4)
RELEASE = c.Spawn(kind="grazer", x=12, y=12, count=3)
SMALL = {"map.width": 24, "map.height": 24}
GOING_ON = {
    "command": lambda game: game.apply("me", RELEASE),
    "step": lambda game: game.advance(1),
    "fork": lambda game: game.fork(),
}


def account(game):
    """All that can be seen of it now, and at the end of its timeline."""
    future, twin = game.timeline.future(), game.twin
    return (
        game.world.digest(),
        game.story.model_dump(),
        twin and twin.digest(),
        game.is_forked,
        future and (future.commands, future.end.state.creatures.tobytes()),
    )


def reopened(snapshot):
    return files.read(io.BytesIO(files.to_bytes(snapshot)), "it")


@pytest.mark.parametrize("way", GOING_ON)
def test_undo_brings_back_a_dropped_future_with_its_story_twin_and_changes(wild, way):
    start = wild.world.digest()
    wild.apply("me", FLOOD)
    wild.advance(150)
    wild.fork()
    before_release = wild.world.digest()
    wild.rename(wild.apply("me", RELEASE)[0], "Newt")
    wild.advance(150)
    end = account(wild)
    wild.seek(20)
    GOING_ON[way](wild)
    assert (wild.timeline.last.tick < 30, wild.story.names) == (True, {})

    wild.undo()
    assert (wild.world.tick, wild.timeline.last.tick) == (20, 300)
    wild.seek(300)
    assert account(wild) == end
    for digest in (before_release, start):
        wild.undo()
        assert wild.world.digest() == digest
    assert wild.next_undo() is None


def test_a_name_follows_its_creature_into_another_branch_but_not_a_stranger_with_its_id(wild):
    wild.rename(0, "Old")
    wild.advance(2)
    newt = wild.apply("me", RELEASE)[0]
    wild.rename(newt, "Newt")
    wild.seek(1)
    stranger, another, _ = wild.apply("me", RELEASE.model_copy(update={"kind": "hunter"}))
    assert stranger == newt
    for id, name in {0: "New", 1: "Pip", stranger: "Fang", another: "Claw"}.items():
        wild.rename(id, name)
    wild.undo()
    assert wild.story.names == {0: "New", 1: "Pip", newt: "Newt"}
    wild.rename(1, "Pop")
    wild.redo()
    assert wild.story.names == {0: "New", 1: "Pop", stranger: "Fang", another: "Claw"}


@pytest.mark.parametrize("drop", [Game.unfork, Game.fork])
def test_undo_brings_back_a_twin_and_a_second_click_adds_nothing(wild, drop):
    wild.fork()
    wild.apply("me", DROUGHT)
    wild.advance(30)
    before = account(wild)
    drop(wild)
    drop(wild)
    wild.apply("me", FLOOD)
    wild.undo()
    assert account(wild) != before
    wild.undo()
    assert account(wild) == before


def test_redo_brings_back_each_course_that_undo_has_left(wild):
    wild.advance(10)
    wild.seek(5)
    courses = []
    for change in (FLOOD, DROUGHT):
        wild.apply("me", change)
        wild.advance(20)
        courses.append(account(wild))
        wild.undo()
    for course in reversed(courses):
        wild.redo()
        assert account(wild) == course
    wild.undo()
    wild.undo()
    assert (wild.world.tick, wild.timeline.last.tick) == (5, 10)


def test_a_carry_while_rewound_is_one_undo_even_of_what_was_left_in_the_air(garden):
    garden.apply("me", c.PickUp(id=0))
    garden.advance(10)
    garden.seek(5)
    before = account(garden)
    garden.apply("me", c.PickUp(id=0))
    garden.apply("me", c.Drop(id=0, x=5, y=5))
    garden.undo()
    assert account(garden) == before


def test_past_the_limits_the_branches_with_least_play_go_first_and_never_the_latest(
    wild, monkeypatch
):
    monkeypatch.setattr(branches, "MAX_BRANCHES", 3)
    wild.advance(900)
    end = wild.world.digest()
    for _ in range(5):
        wild.seek(10)
        wild.advance(5)
    assert [branch.label.until for branch in wild.branches] == [900, 15, 15]
    for _ in range(3):
        wild.undo()

    monkeypatch.setattr(branches, "MAX_BYTES", 0)
    wild.advance(1)
    kept = wild.branches.nearest("undo")
    assert (len(list(wild.branches)), len(kept.past.checkpoints)) == (2, 4)
    wild.undo()
    wild.seek(899)
    wild.advance(1)
    assert wild.world.digest() == end


def test_a_twin_with_a_change_that_was_undone_does_not_outlive_a_restart(wild):
    wild.apply("me", DROUGHT)
    wild.fork()
    wild.undo()
    game = reopened(wild.snapshot())
    assert not game.is_forked
    game.advance(1)
    assert game.twin is None
    game.undo()
    game.seek(0)
    assert (game.is_forked, game.twin.digest()) == (True, game.world.digest())


def test_a_saved_twin_of_another_past_is_not_taken_for_one(wild):
    """Release 1 could save such a game."""
    untouched = wild.snapshot().world
    wild.apply("me", DROUGHT)
    wild.fork()
    game = reopened(replace(wild.snapshot(), world=untouched))
    assert (game.twin, game.story.forked) == (None, None)


def test_a_change_from_python_in_the_tick_of_the_fork_leaves_the_twin_untouched(wild, tmp_path):
    wild.apply("me", FLOOD)
    wild.fork()
    (path := tmp_path / "a.wildkin").write_bytes(files.to_bytes(wild.snapshot()))
    world = load(path)
    world.apply(DROUGHT)
    world.save(path)
    game = files.read(path, path)
    assert game.is_forked
    assert game.twin.digest() == wild.world.digest() != game.world.digest()
    game.fork()
    assert game.twin.digest() == game.world.digest()


def test_a_fork_leaves_nothing_in_the_twins_air(garden):
    garden.apply("me", c.PickUp(id=0))
    garden.fork()
    assert not world_of(garden.twin).creatures()["held"].any()
    assert garden.twin.digest() == garden.world.digest()


def test_before_its_fork_a_game_has_no_twin_to_chart_or_download(wild):
    wild.apply("me", DROUGHT)
    wild.fork()
    wild.undo()
    assert not any(
        line.twin for line in chart(wild, GetChart(ask="chart", chart="population")).lines
    )
    with pytest.raises(WildkinError, match="no twin at this moment"):
        Sheet(wild, "history", of_twin=True)


@pytest.mark.parametrize("table", ["history", "creatures"])
def test_a_twins_table_is_of_the_moment_that_its_world_shows(wild, table):
    def assert_untouched(game, tick):
        sheet, untouched = Sheet(game, table, of_twin=True), valley(seed=1)
        untouched.step(tick)
        sheet.align()
        rows = pl.concat(sheet.frames()).drop("species_name", strict=False)  # the game's own
        assert rows.equals(getattr(untouched, table)())
        assert sheet.title.endswith(f"tick-{tick}")

    wild.advance(10)
    wild.fork()
    lagging = wild.snapshot().twin
    wild.advance(60)
    wild.apply("me", FLOOD)
    wild.advance(100)
    assert_untouched(reopened(replace(wild.snapshot(), twin=lagging)), 170)
    for tick in (120, 65):
        wild.seek(tick)
        assert_untouched(wild, tick)
    wild.seek(120)
    assert_untouched(reopened(wild.snapshot()), 170)  # whose timeline begins after the fork


def untouched_since_the_fork(game):
    """The twin made afresh: the game's own first commands, as many as the twin has had."""
    commands, world = world_of(game.twin).commands(), World(game.story.origin, game.world.seed)
    assert world_of(game.world).commands()[: len(commands)] == commands
    assert all(
        tick >= game.story.forked for tick, _ in world_of(game.world).commands()[len(commands) :]
    )
    for tick, command in commands:
        world.step(tick - world.tick)
        world.apply(command)
    world.step(game.twin.tick - world.tick)
    return world


WORDS = ["undo", "redo", "fork", "unfork", "reopen"]
MOVES = st.sampled_from([*WORDS, "undo", "fork", DROUGHT, FLOOD, RELEASE, 1, 60, 0.0, 0.5, 1.0])


@settings(max_examples=12)
@given(st.lists(MOVES, min_size=8, max_size=16))
@example([FLOOD, DROUGHT, "fork", RELEASE, "undo", "reopen", 1, "undo", 0.0])
@example([1, FLOOD, "fork", DROUGHT, 60, 0.0, "reopen", "unfork", "undo", 0.5, "fork", "undo"])
def test_any_move_can_be_taken_back_and_leaves_a_true_twin(moves):
    game = game_of(valley(SMALL, seed=2))
    for move in moves:
        before, aside, fork = account(game), game.branches.latest, game.story.forked
        was_rewound = game.timeline.is_rewound
        if isinstance(move, int):
            game.advance(move)
        elif isinstance(move, float):
            first, last = game.timeline.first.tick, game.timeline.last.tick
            game.seek(first + round(move * (last - first)))
        elif move == "reopen":
            game = reopened(game.snapshot())
            assert account(game) == before
            continue
        elif move not in WORDS:
            game.apply("me", move)
        elif {"undo": game.next_undo(), "redo": game.branches.nearest("redo")}.get(move, True):
            getattr(game, move)()

        if game.branches.latest is not aside:
            after, (back, forth) = (
                account(game),
                (game.undo, game.redo)[:: -1 if move == "undo" else 1],
            )
            while back == game.undo and not isinstance(game.next_undo(), branches.Branch):
                game.undo()  # the changes of the course that Redo has brought back
                after = account(game)
            back()
            assert account(game) == before
            forth()
            assert account(game) == after
        elif not isinstance(move, float) and move != "undo":
            assert game.timeline.is_rewound == was_rewound
            assert fork in (None, game.story.forked)
        if game.is_forked:
            assert game.twin.digest() == untouched_since_the_fork(game).digest()
    assert replay(game).digest() == game.world.digest()
