import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.replaying import replay
from tests.staging import game_of, meadow, valley
from wildkin import WildkinError
from wildkin import commands as c
from wildkin.game import timeline
from wildkin.records import command_log
from wildkin.records.sample_log import SampleLog
from wildkin.world import world_of

CHANGES = [
    c.SetSeaLevel(level=0.4),
    c.SetAbundance(level=2),
    c.RaiseLand(x=10, y=10, amount=0.3),
    c.Spawn(kind="grazer", x=12, y=12, count=3),
    c.Configure(overrides={"genetics.mutation_rate": 0.5}),
]


def test_every_moment_is_remade_exactly_even_after_checkpoints_are_thinned(wild, monkeypatch):
    monkeypatch.setattr(timeline, "MAX_CHECKPOINTS", 4)
    digests = {}
    for change in CHANGES:
        for _ in range(2):
            digests[wild.world.tick] = wild.world.digest()
            wild.advance(67)
        wild.apply("me", change)
    digests[wild.world.tick] = wild.world.digest()
    assert len(wild.timeline._checkpoints) == 4
    for tick in [*sorted(digests, reverse=True), *digests]:
        wild.seek(tick)
        assert wild.world.digest() == digests[tick]


def test_the_future_is_kept_until_the_game_goes_on(wild):
    wild.advance(50)
    wild.apply("me", CHANGES[0])
    wild.advance(50)
    wild.seek(20)
    with pytest.raises(WildkinError, match="not a kind"):
        wild.apply("me", c.Spawn(kind="dragon", x=1, y=1))
    assert wild.timeline.last.tick == 100

    wild.advance(80)
    untouched = valley(seed=1)
    untouched.step(100)
    assert (wild.world.digest(), world_of(wild.world).commands()) == (untouched.digest(), [])
    assert wild.next_undo().label.until == 100


def test_a_tick_outside_the_timeline_is_refused(wild):
    wild.advance(5)
    with pytest.raises(WildkinError, match="from tick 0 to 5"):
        wild.seek(6)


def test_undo_takes_back_one_change_or_stroke_at_a_time(wild):
    wild.advance(10)
    start = wild.world.digest()
    wild.apply("me", CHANGES[0])
    flooded = wild.world.digest()
    for dab in range(3):
        wild.apply("me", CHANGES[2], continues=dab > 0)
        wild.advance(2)

    assert wild.next_undo().about == "raise land"
    wild.undo()
    assert wild.world.digest() == flooded
    wild.undo()
    assert wild.world.digest() == start
    with pytest.raises(WildkinError, match="nothing to undo"):
        wild.undo()


def test_checkpoints_stay_within_their_memory(wild, monkeypatch):
    wild.advance(600)
    budget = wild.timeline._bytes()
    monkeypatch.setattr(timeline, "MAX_BYTES", budget)
    wild.advance(1200)
    kept = wild.timeline._checkpoints
    assert wild.timeline._bytes() <= budget or len(kept) == timeline.MIN_CHECKPOINTS
    assert len(kept) < 12
    assert wild.timeline.first.tick == 0


def test_each_moment_keeps_its_own_rows_through_rewinds(wild):
    births = {}
    for _ in range(5):
        wild.advance(110)
        wild.seek(wild.world.tick - 10)
        births[wild.world.tick] = world_of(wild.world).births()
    assert len({len(rows) for rows in births.values()}) > 2
    for tick, rows in births.items():
        wild.seek(tick)
        assert world_of(wild.world).births().equals(rows)


def test_long_logs_neither_crowd_out_checkpoints_nor_cut_the_timeline_short(monkeypatch):
    """Its history is far larger than its state, and than the timeline's memory."""
    monkeypatch.setattr(SampleLog, "HELD_BYTES", 2**13)
    game = game_of(meadow({"time.history_interval": 0.1}))
    game.advance(900)
    monkeypatch.setattr(timeline, "MAX_BYTES", 2 * game.timeline._bytes())
    game.advance(2000)
    assert len(game.timeline._checkpoints) > 15
    assert game.timeline.first.tick == 0
    history = game.world.journal.logs["history"]
    assert sum(len(rows) for rows, *_ in history.pieces()) == game.world.tick + 1


def test_the_timeline_begins_later_once_it_has_too_many_commands():
    game = game_of(valley({"limits.commands": 3}))
    for _ in range(5):
        game.apply("me", CHANGES[1])
        game.advance(100)
    assert game.timeline.first.tick == 200
    assert world_of(game.world).complete_from()["commands"] > 0


def test_it_begins_later_too_once_its_commands_are_too_large(wild, monkeypatch):
    levelling = c.SetElevation(x=0, y=0, elevation=[[0.6] * 20] * 20)
    monkeypatch.setattr(command_log, "MAX_BYTES", 100_000)  # room for ten
    digests = []
    for _ in range(30):
        digests.append(wild.world.digest())
        wild.apply("me", levelling)
        wild.advance(1)
    assert wild.timeline.now.applied - wild.timeline.first.applied == 10
    wild.seek(25)
    wild.undo()
    assert wild.world.digest() == digests[25]

    for _ in range(5):  # those that were ahead no longer count
        wild.apply("me", levelling)
    assert wild.timeline.first.applied == 20


def test_the_first_moment_can_be_sought_however_many_commands_came_after_it():
    game = game_of(valley({"limits.commands": 3}))
    start = game.world.digest()
    for _ in range(5):
        game.advance(1)
        game.apply("me", CHANGES[1])
    game.seek(game.timeline.first.tick)
    assert game.world.digest() == start


def test_a_twin_goes_on_untouched_and_ends_if_the_game_goes_on_from_before_it(wild):
    wild.advance(20)
    wild.fork()
    wild.apply("me", CHANGES[0])
    wild.advance(40)
    wild.seek(30)
    wild.advance(50)
    untouched = valley(seed=1)
    untouched.step(80)
    assert wild.twin.digest() == untouched.digest() != wild.world.digest()

    wild.seek(10)
    assert wild.twin
    wild.advance(1)
    assert (wild.twin, wild.story.forked) == (None, None)


def test_a_twin_ends_with_the_undoing_of_a_change_that_it_shares(wild):
    wild.apply("me", CHANGES[0])
    wild.fork()
    wild.undo()
    wild.advance(1)
    assert wild.twin is None


@settings(max_examples=20)
@given(st.lists(st.integers(1, 120) | st.floats(0, 1) | st.sampled_from([*CHANGES, "undo"])))
def test_any_game_replays_from_its_seed_and_commands(moves):
    game = game_of(valley(seed=2))
    for move in moves[:12]:
        if isinstance(move, int):
            game.advance(move)
        elif isinstance(move, float):
            game.seek(round(move * game.timeline.last.tick))
        elif move != "undo":
            game.apply("me", move)
        elif game.next_undo():
            game.undo()
    assert replay(game).digest() == game.world.digest()
