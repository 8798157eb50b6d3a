"""The columns that users see: one declaration reaches every table, view and frame."""

import inspect

import numpy as np
import pytest

import wildkin
from tests.hosting import decode
from tests.staging import game_of
from wildkin import tick
from wildkin.engine.columns import Computed
from wildkin.records.user_state import TAKEN
from wildkin.server.frames import browser_frame
from wildkin.server.protocol.requests import GetFrame
from wildkin.server.protocol.tables import ADVANCE, FRAME
from wildkin.server.views.world_info import world_info
from wildkin.sim.body.settings import FEATURES
from wildkin.world import simulation_of


@pytest.fixture
def world():
    world = wildkin.World("living-world", 3, overrides={"map.width": 48, "map.height": 48})
    world.step(200)
    return world


def viewed(world):
    """Step once, and return what a system sees at the end of the latest tick, in order of id."""
    seen = {}
    world.add_system(
        lambda view: seen.update({name: view[name][view.ids.argsort()] for name in view.columns}),
        after="record",
    )
    world.step()
    return seen


@pytest.mark.parametrize("name", ["emotion", "call"])
def test_a_features_words_are_the_same_in_the_table_the_view_and_both_frames(world, name):
    view = viewed(world)
    while not view[name].any() and world.tick < 2000:
        world.step()
    words = world.creatures()[name].fill_null("").to_list()
    assert "" in words
    assert len(set(words)) > 1
    assert view[name].tolist() == getattr(world.advance(0), name).tolist() == words
    game = game_of(world)
    sent = decode(FRAME, browser_frame(game, GetFrame(ask="frame")).encode(0))["creatures"]
    known = np.array(world_info("", game.world).words[name])
    felt = sent["intensity"] > 0 if name == "emotion" else True
    assert np.where(felt, known[sent[name].view(np.int8)], "").tolist() == words


def test_a_creatures_emotion_is_the_strongest_in_the_table_of_emotions(world):
    strongest = world.emotions().unique("id", keep="first", maintain_order=True)
    feeling = world.creatures().drop_nulls("emotion")
    columns = ("id", "emotion", "intensity")
    assert len(feeling)
    assert feeling.select(columns).equals(strongest.select(columns))


def test_a_users_column_hides_a_features_and_is_saved(world, tmp_path):
    world.add_column("emotion", start=7)
    world.save(tmp_path / "own.wildkin")
    world = wildkin.load(tmp_path / "own.wildkin")
    assert set(world.creatures()["emotion"]) == set(viewed(world)["emotion"]) == {7}


def test_the_names_that_a_user_cannot_take_are_all_in_use_in_any_world():
    assert set(TAKEN) <= set(viewed(wildkin.World("lesson")))


def test_the_columns_of_release_1_keep_their_places_on_the_wire():
    browser = (
        "id id_upper x y height species kind guild heading pose action growth fade mood emotion "
        "intensity call ready tint"
    )
    host = "id id_upper x y heading speed height health species kind guild action pose fade"
    for layout, first in ((FRAME, browser), (ADVANCE, host)):
        expected = [*first.split(), *FEATURES]
        assert list(layout["creatures"])[: len(expected)] == expected


def test_a_feature_that_is_off_has_no_column_in_tables_and_a_blank_one_in_frames():
    world = wildkin.World("lesson")
    assert {"emotion", "intensity"}.isdisjoint({*world.creatures().columns, *viewed(world)})
    frame = world.advance(0)
    assert set(frame.emotion) == {""}
    assert frame.intensity.dtype == float
    assert not frame.intensity.any()


def test_a_computed_column_keeps_out_of_the_empty_tables_of_a_feature_that_is_off():
    engine = simulation_of(wildkin.World("lesson")).engine
    given = {"model": engine.model, "state": engine.state, "row": 0, "share": 1.0}
    given["me"] = engine.state.creatures[0]
    off = [it for each in tick.FEATURES if each not in engine.enabled for it in each.columns]
    computed = [it for it in off if isinstance(it.source, Computed)]
    assert len(computed) > 3
    for column in computed:
        function, _, part = column.source
        # As Python, which checks bounds.
        value = function(*(given[name] for name in inspect.signature(function).parameters))
        assert (value if part is None else value[part]) == column.blank, column.name
