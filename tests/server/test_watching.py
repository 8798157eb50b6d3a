"""`play --watch` carries a file's changes to the worlds that began from it."""

import asyncio
from contextlib import closing
from pathlib import Path

import pytest

from tests.cli.conftest import _in_a_folder_with_a_tiny_scenario, cli, refused
from wildkin.commands import Configure
from wildkin.runtime.errors import WildkinError
from wildkin.scenario.differences import overrides_between
from wildkin.scenario.loader import load_scenario
from wildkin.server.identity import HOST
from wildkin.server.library.autosaves import AutosaveStore
from wildkin.server.play.lobby import Lobby
from wildkin.server.play.opening import Opening
from wildkin.server.play.watching import Watched, Watcher

__all__ = ["_in_a_folder_with_a_tiny_scenario", "cli", "refused"]

HEAD, SET = 'extends = "tiny.toml"\n', {"breeding.cost": 6}


class Desk:
    """A designer's file and game. The test polls, in place of the watcher's thread."""

    def __init__(self, lobby, capsys):
        self.lobby, self.room, self._capsys = lobby, lobby.rooms[lobby.first], capsys
        self.game, self.watcher = self.room.game, Watcher(Watched("mine.toml", SET), lobby)
        assert self.told() == ""

    def told(self, polls=5):
        for _ in range(polls):
            self.watcher.poll()
        return self._capsys.readouterr().err

    def save(self, text, name="mine.toml"):
        Path("draft").write_text(HEAD * (name == "mine.toml") + text, "utf-8")
        Path("draft").replace(name)
        return self.told()

    def reopen(self):
        self.lobby.rooms.pop(self.room.id).close()
        self.watcher.poll()
        return asyncio.run(self.lobby.visit(HOST, self.room.id, lambda room: room))

    @property
    def rules(self):
        return self.game.world.scenario


@pytest.fixture
def desk(capsys):
    Path("mine.toml").write_text(HEAD, "utf-8")
    opening = Opening.of_scenario(load_scenario("mine.toml", SET), 1)
    with closing(Lobby(AutosaveStore(Path("games")), opening.make(), None, opening)) as lobby:
        yield Desk(lobby, capsys)


def test_a_change_is_one_step_of_undo_and_the_players_own_stay(desk):
    desk.game.apply("me", Configure(overrides={"body.mass": 30}))
    before = desk.game.world.digest()
    told = desk.save("body.life_span = 40\nbreeding = { interval = 9, cost = 1 }")
    assert told == "Applied mine.toml: body.life_span, breeding.interval\n"
    assert (desk.rules.body.life_span, desk.rules.body.mass, desk.rules.breeding.cost) == (
        40,
        30,
        6,
    )
    desk.game.undo()
    assert (desk.game.world.digest(), desk.told()) == (before, "")
    assert "body.life_span" in desk.save("body.life_span = 40\ncomfort.rise = 2")
    assert (desk.rules.body.life_span, desk.rules.breeding.interval) == (40, 4)


def test_an_undone_change_stays_undone_when_its_game_is_reopened(desk):
    desk.save("comfort.rise = 2")
    desk.game.undo()
    room = desk.reopen()
    assert (desk.told(), room.game.world.scenario.comfort.rise) == ("", 1)
    message = desk.save("map.width = 30").strip()
    room = desk.reopen()
    assert (desk.told(), room.warning) == ("", message)


@pytest.mark.parametrize(
    ("table", "row"),
    [
        ("seasons", "{ days = 1 }"),
        ("terrain", "{ colour = '#112233', share = 0 }"),
    ],
)
def test_rows_whose_order_matters_can_only_be_added_at_the_end(desk, table, row):
    def save(names):
        return desk.save("time.day = 60\n" + "".join(f"{table}.{it} = {row}\n" for it in names))

    assert save("ab").startswith("Applied")
    assert f"{table}.b can't take that place" in save("ba")
    assert f"{table}.c can't take that place" in save("acb")
    assert save("abc").startswith("Applied")
    assert [it for it in getattr(desk.rules, table) if len(it) == 1] == ["a", "b", "c"]


def test_plants_can_not_change_places():
    old, new = (
        load_scenario("tiny.toml", {"plants": {name: {"food": "apple"} for name in names}})
        for names in ("ab", "ba")
    )
    with pytest.raises(WildkinError, match=r"plants\.b can't take that place"):
        overrides_between(old, new, old)


def test_a_file_that_it_extends_is_watched_too(desk):
    desk.save(Path("tiny.toml").read_text("utf-8").replace("rise = 1", "rise = 3"), "tiny.toml")
    assert desk.rules.comfort.rise == 3


def test_a_file_is_not_read_while_it_is_being_written(desk):
    for text in ("", HEAD, f"{HEAD}body.life_span = 4", f"{HEAD}body.life_span = 40"):
        Path("mine.toml").write_text(text, "utf-8")
        assert desk.told(polls=1) == ""
    assert desk.told(polls=1) == "Applied mine.toml: body.life_span\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[body", "mine.toml"),
        ("body.sped = 1", "Did you mean speed?"),
        ("map.width = 30", "map.width is fixed once a world has begun"),
        ("kinds.vole.count = 3", "kinds.vole.count is fixed"),
        ('[[interventions]]\nminute = 1\ncommand = "set_abundance"\nfactor = 2', "interventions"),
    ],
)
def test_a_bad_save_is_told_once_and_changes_nothing(desk, text, cause):
    before = desk.game.world.digest()
    message = (desk.save(f"comfort.rise = 2\n{text}") + desk.told(polls=20)).strip()
    assert cause in message
    assert (desk.room.warning, desk.game.world.digest()) == (message, before)
    desk.save("comfort.rise = 2")
    assert (desk.room.warning, desk.rules.comfort.rise) == (None, 2)


def test_a_missing_file_is_taken_up_when_it_comes(desk):
    Path("mine.toml").write_text('extends = "later.toml"', "utf-8")
    assert "no such file" in desk.told()
    Path("later.toml").write_text(f"{HEAD}comfort.rise = 2", "utf-8")
    assert desk.told(polls=12) == "Applied mine.toml: comfort.rise\n"


def test_the_world_follows_the_file_as_settings_come_and_go(desk):
    nap = "{ verb = 'stay', fulfils = { hunger = 0.1 } }"
    for text in (
        "kinds.vole.body.mass = 50\nkinds.vole.actions.roam = false\neats.apple = 0.5",
        f"body.mass = 25\nactions.nap = {nap}",
        f"body.mass = 35\nactions.nap = {nap}\nkinds.vole.actions.nap.bias = 1",
        "body.mass = 45\nkinds.vole.body.mass = 35\nactions.nap.verb = 'stay'",
        "actions.nap.verb = 'stay'\nkinds.elk.about = 'New.'\nfoods.nut.energy = 5",
    ):
        assert desk.save(text).startswith("Applied")
        assert desk.rules.biologies == load_scenario("mine.toml", SET).biologies


def test_a_new_world_begins_from_the_saved_file_and_follows_it(desk):
    desk.save("kinds.vole.count = 3")
    assert asyncio.run(desk.lobby.usual_game(HOST)) == desk.room.id
    games = [asyncio.run(desk.lobby.start(HOST, name, 1, 0)) for name in ("mine", "garden")]
    new, garden = (desk.lobby.rooms[it] for it in games)
    assert new.game.world.population == 3
    desk.save("kinds.vole.count = 3\ncomfort.rise = 2")
    assert (new.game.world.scenario.comfort.rise, new.warning) == (2, None)
    assert not list(garden.game.world.journal.commands)


@pytest.mark.parametrize("words", [[], ["a.wildkin"]])
def test_watch_needs_a_scenario(refused, words):
    assert "--watch needs a scenario's file" in refused("play", "--watch", *words)
