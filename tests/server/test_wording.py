"""A player reads no keys, raw numbers or wrong plurals, and their own names stay as typed."""

import re

import pytest

import wildkin
from tests.hosting import RefusedError, client_of, hosted
from tests.staging import game_of
from wildkin.engine.codes import Source
from wildkin.features.calls.explain import heard_words
from wildkin.features.memory.explain import place_words
from wildkin.server.views.portrait import portrait
from wildkin.world import world_of

RAW = re.compile(r"_|\d\.\d{3}|(?<![\d.])1 (tile|degree)s|\(\)")
KEYED = {
    "map": {"width": 32, "height": 32, "sea_level": 0.2},
    "foods.sour_plum": {"energy": 30, "per_1000_tiles": 80},
    "needs.fresh_air": {"law": "linear", "decay": 0.05},
    "actions.take_air": {"verb": "stay", "need": "fresh_air", "fulfils": {"fresh_air": 0.2}},
    "scents.wet_fur": {},
    "kinds.grazer.smell.emits.wet_fur": 1,
}
OWN_NAME = "take_air-1.2345"


@pytest.fixture
def game():
    return game_of(wildkin.World("living-world", 1, overrides=KEYED))


def test_why_and_plans_are_in_words(game):
    said = set()
    for _ in range(3):
        game.advance(60)
        ids = world_of(game.world).creatures()["id"].to_list()
        for id in ids:
            game.rename(id, OWN_NAME)
        for who in (portrait(game, id) for id in ids):
            why = who.why
            said |= {why.summary, why.note, *why.stomach, *why.passed_over, *why.smell}
            said |= {*(it.reason for it in why.options), *(it.cause for it in why.emotions)}
            said |= {*who.now.plan, who.now.unready or ""}
    assert [words for words in said if RAW.search(words.replace(OWN_NAME, ""))] == []
    for words in (
        "sour plum",
        "fresh air",
        "take air",
        "wet fur",
        f"tiles to {OWN_NAME}",
    ):
        assert words in " ".join(said)


def test_one_tile_is_not_plural(game):
    game.advance(10)
    engine = game.world.engine
    option = engine.state.considered[0, 0]
    option.distance, option.source = 1.2, Source.GUESSED
    assert place_words(engine, 0, option).reason.endswith(" 1 tile away")
    option.source = Source.CALLED
    assert heard_words(engine, 0, option).reason.endswith(" 1 tile away")


def test_a_click_is_refused_without_ids_coordinates_or_python(game, tmp_path):
    with hosted(game, tmp_path) as address, client_of(address) as player:
        setting, land = player.ask("join"), player.ask("land")["tiles"]
        y, x = divmod(int(land["elevation"].argmin()), setting["width"])
        player.apply("remove", id=0)
        for command, fields, words in (
            ("place_spawner", {"spawner": "apple_tree", "x": x + 1 / 7, "y": y + 2 / 7}, "water"),
            ("pick_up", {"id": 0}, "dead"),
            ("drop", {"id": 1, "x": 1, "y": 1}, "not held"),
        ):
            with pytest.raises(RefusedError, match=rf"^That[a-z ]* is {words}[\w ,.]*$") as refusal:
                player.apply(command, **fields)
            assert not re.search(r"\d", str(refusal.value))
