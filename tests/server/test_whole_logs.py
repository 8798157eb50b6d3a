"""A game keeps every row of its logs, in chunks beside its autosave."""

import gc
import io
import json
import shutil
from pathlib import Path
from zipfile import ZipFile

import polars as pl
import pytest

import wildkin
from tests.disks import room_for
from tests.formats.fixtures import GAME_ID, ROOT
from tests.hosting import eventually, fetch, hosted
from tests.staging import game_of, valley
from wildkin import WildkinError
from wildkin import commands as c
from wildkin.game import files
from wildkin.records import backlog
from wildkin.server.library.autosaves import AutosaveStore
from wildkin.server.library.cards import card_of
from wildkin.server.views.portrait import portrait
from wildkin.server.views.spreadsheets import Sheet
from wildkin.world import world_of

OFTEN = {"time.history_interval": 0.5}
LOGS = ("history", "census", "births", "deaths")
SMALL = {"limits.history": 8, "limits.census": 20, "limits.births_and_deaths": 8}
NEW_GENE = c.Configure(overrides={"genes.venom": {"range": [0, 1]}})
FLOOD = c.SetSeaLevel(level=0.6)


class Played:
    """A game with small limits on a store, beside a world that forgets nothing."""

    def __init__(self, folder):
        self.game, self.store = game_of(valley(OFTEN | SMALL, seed=1)), AutosaveStore(folder)
        self.whole = valley(OFTEN, seed=1)
        self.path, self.logs = self.store.path(GAME_ID), self.store.folder_of(GAME_ID) / "logs"

    def play(self, ticks):
        self.game.advance(ticks)
        self.whole.step(ticks)
        self.save()

    def apply(self, command):
        self.game.apply("me", command)
        self.whole.apply(command)

    def save(self):
        snapshot = self.game.snapshot()
        try:
            self.store.write(card_of(GAME_ID, snapshot), snapshot, self.game.branches.lasting())
        finally:
            self.store.release(GAME_ID)

    def reopen(self):
        self.game = None
        gc.collect()
        self.game = self.store.read(GAME_ID)
        self.store.release(GAME_ID)

    def chunks(self, log, save=None):
        with ZipFile(save or self.path) as archive:
            named = json.loads(archive.read("chunks.json"))[log]["chunks"]
        return [self.logs / f"{name}.zip" for name, _ in named]


@pytest.fixture
def played(tmp_path):
    played = Played(tmp_path)
    for _ in range(4):
        played.play(100)
    return played


def downloaded(game, name, of_twin=False):
    """The time from which it says that it is whole, and its rows."""
    sheet = Sheet(game, name, of_twin)
    return sheet.check(), pl.concat(sheet.frames()).drop("name", "species_name", strict=False)


def assert_whole(game, world, of_twin=False):
    for name in LOGS:
        start, rows = downloaded(game, name, of_twin)
        assert start == 0, name
        assert rows.equals(getattr(world, name)()), name


def assert_truthful(game, world):
    """Returns the time from which each log is whole."""
    starts = {}
    for name in LOGS:
        (starts[name], rows), everything = downloaded(game, name), getattr(world, name)()
        late = pl.col("time") >= starts[name]
        assert rows.filter(late).equals(everything.filter(late)), name
        assert rows["time"].is_sorted()
        assert not rows.is_duplicated().any()
    return starts


def test_every_table_is_whole_before_and_after_a_restart_though_the_autosave_has_few_rows(played):
    assert_whole(played.game, played.whole)
    played.reopen()
    played.play(50)
    assert_whole(played.game, played.whole)
    with ZipFile(played.path) as archive:
        assert archive.getinfo("births/0.npy").file_size < 1000 < 42 * len(played.whole.births())


def test_each_chunk_is_written_once_and_small_limits_do_not_make_many(played):
    before = {path: path.stat().st_mtime_ns for path in played.logs.iterdir()}
    played.reopen()
    played.play(100)
    assert {path: path.stat().st_mtime_ns for path in before} == before
    assert 1 < len(played.chunks("births")) <= 5


def test_a_long_dead_creature_keeps_its_page_and_its_family(played):
    played.reopen()
    dead = played.whole.deaths()["id"]
    child = played.whole.births().filter(pl.col("id").is_in(dead.implode())).row(0, named=True)
    assert child["id"] not in world_of(played.game.world).births()["id"]
    twin = game_of(played.whole)
    for creature in (child["id"], child["parent_a"], dead[0]):
        page, expected = (portrait(game, creature) for game in (played.game, twin))
        assert page.death == expected.death
        assert (page.child_count, page.is_partial) == (expected.child_count, False)
        for side in ("parents", "children"):
            assert [it.id for it in getattr(page, side)] == [
                it.id for it in getattr(expected, side)
            ]
    assert portrait(played.game, child["id"]).genes[0].value == pytest.approx(child["gene_speed"])


def test_a_new_future_a_twin_and_a_future_that_undo_brings_back_each_have_their_own_rows(played):
    first, played.whole = played.whole, valley(OFTEN, seed=1)
    played.game.seek(150)
    played.whole.step(150)
    played.save()
    played.game.fork()
    twin = played.whole.fork()
    played.apply(FLOOD)
    for _ in range(8):  # until no backup names the first future
        played.play(20)
    twin.step(160)
    played.reopen()
    assert_whole(played.game, played.whole)
    assert_whole(played.game, twin, of_twin=True)
    played.game.undo()
    played.game.seek(400)
    assert_whole(played.game, first)


def test_a_rewound_game_keeps_the_rows_of_its_future_through_a_restart(played):
    played.game.seek(30)
    played.save()
    played.reopen()
    played.game.seek(400)
    assert_whole(played.game, played.whole)


def test_rows_from_before_a_gene_have_no_value_for_it(played):
    played.apply(c.Configure(overrides={"kinds.hunter.genes.venom": {"range": [0, 1]}}))
    played.play(100)
    played.apply(NEW_GENE)
    played.play(100)
    played.reopen()
    assert_whole(played.game, played.whole)


def test_chunks_that_nothing_names_are_deleted_but_those_of_a_backup_stay(played):
    old = {path for log in LOGS for path in played.chunks(log)}
    shutil.copy(played.path, played.logs.with_name("earlier-1.wildkin"))
    played.game = game_of(valley(OFTEN | SMALL, seed=2))
    gc.collect()
    for _ in range(2):
        played.play(50)
    assert all(path.exists() for path in old)
    for backup in played.logs.parent.glob("earlier-*"):
        backup.unlink()
    played.play(1)
    assert not any(path.exists() for path in old)
    assert all(path.exists() for log in LOGS for path in played.chunks(log))


def test_a_checkpoint_keeps_its_chunks_while_no_file_names_them(played):
    kept, played.game = played.game, game_of(valley(OFTEN | SMALL, seed=2))
    played.save()
    for backup in played.logs.parent.glob("earlier-*"):
        backup.unlink()
    played.save()
    assert_whole(kept, played.whole)


def test_a_backup_opens_with_whole_logs(played):
    played.path.write_bytes(b"spoiled")
    played.reopen()
    then = valley(OFTEN, seed=1)
    then.step(played.game.world.tick)
    assert then.tick > 100
    assert_whole(played.game, then)


@pytest.mark.parametrize("spoil", [Path.unlink, lambda it: it.write_bytes(it.read_bytes()[:-1])])
def test_with_a_lost_chunk_the_game_opens_and_says_from_when_it_is_whole(played, spoil):
    for log in LOGS:
        spoil(played.chunks(log)[0])
    played.reopen()
    played.play(20)
    assert all(assert_truthful(played.game, played.whole).values())
    assert downloaded(played.game, "history")[1]["time"][0] == 0
    assert portrait(played.game, played.whole.deaths()["id"][-9]).is_partial
    saved = world_of(files.read_world(io.BytesIO(files.to_bytes(played.game.snapshot())), "it"))
    assert all(saved.complete_from()[log] for log in LOGS)


def test_a_download_breaks_off_if_a_chunk_goes_missing_after_it_began(played):
    played.apply(FLOOD)  # so that no other test has left its last chunk in the cache
    played.play(20)
    start = (sheet := Sheet(played.game, "history", False)).check()
    played.chunks("history")[-1].unlink()
    with pytest.raises(OSError, match="lost during its download"):
        list(sheet.csv(start))


def test_a_full_disk_loses_no_row(played):
    with room_for(100), pytest.raises(WildkinError, match="can't be written"):
        played.play(100)
    assert_whole(played.game, played.whole)
    played.save()
    played.reopen()
    assert_whole(played.game, played.whole)


def test_a_copied_autosave_opens_alone_and_says_from_when_it_is_whole(played, tmp_path):
    copy = shutil.copy(played.path, tmp_path / "copy.wildkin")
    world, game = wildkin.load(copy), files.read(copy, copy)
    assert world.digest() == played.whole.digest()
    assert world.history()["time"][0] == 0
    starts = assert_truthful(game, played.whole)
    assert starts == {name: world.complete_from()[name] for name in LOGS}
    assert all(starts.values())


def test_a_downloaded_save_is_whole_in_python_and_as_a_new_game(played, tmp_path):
    played.game.fork()
    (save := tmp_path / "mine.wildkin").write_bytes(files.to_bytes(played.game.snapshot()))
    world, game = wildkin.load(save), files.read(save, save)
    for name in LOGS:
        assert getattr(world, name)().equals(getattr(played.whole, name)())
        assert world.complete_from()[name] == 0
    assert_whole(game, played.whole)
    assert_whole(game, played.whole, of_twin=True)


def test_a_save_too_large_to_be_whole_has_no_less_than_python_keeps(played, monkeypatch):
    monkeypatch.setattr(files, "MAX_LOG_BYTES", 1)
    saved = world_of(files.read_world(io.BytesIO(files.to_bytes(played.game.snapshot())), "it"))
    alone = valley(OFTEN | SMALL, seed=1)
    alone.step(saved.tick)
    for name in LOGS:
        assert 0 < saved.complete_from()[name] <= alone.complete_from()[name]
    assert set(saved.census()["time"]) <= set(saved.history()["time"])
    assert_truthful(game_of(saved), played.whole)


def test_python_opens_an_autosave_or_a_backup_with_the_rows_beside_it_up_to_its_limits(played):
    played.apply(c.Configure(overrides=dict.fromkeys(SMALL, 10_000)))
    played.save()
    backup = shutil.copy(played.path, played.logs.with_name("earlier-9.wildkin"))
    for world in map(wildkin.load, (played.path, backup)):
        for name in LOGS:
            assert getattr(world, name)().equals(getattr(played.whole, name)())


@pytest.mark.parametrize(("limit", "ticks"), [(20, 0), (60, 3), (10_000, 100), (8, 200)])
def test_python_can_save_over_a_game_and_only_rows_that_it_drops_are_lost(played, limit, ticks):
    played.game.apply("me", c.Configure(overrides=dict.fromkeys(SMALL, limit)))
    played.save()
    world = wildkin.load(played.path)
    for each in (world, played.whole):
        each.apply(NEW_GENE)
        each.step(ticks)
    world.save(played.path)
    played.reopen()
    played.play(50)
    played.reopen()
    if ticks < 200:
        assert_whole(played.game, played.whole)
    else:
        assert all(start > 40 for start in assert_truthful(played.game, played.whole).values())
        early = pl.col("time") < 30
        births = downloaded(played.game, "births")[1]
        assert births.filter(early).equals(played.whole.births().filter(early))


def test_a_game_of_release_1_is_not_rewritten_on_opening_and_loses_no_row(tmp_path, monkeypatch):
    monkeypatch.setattr("wildkin.records.log.Log.HELD_BYTES", 1)
    monkeypatch.setattr("wildkin.records.sample_log.SampleLog.HELD_BYTES", 1)
    monkeypatch.setattr(backlog, "_MAX_BYTES", 100)
    played, old = Played(tmp_path), ROOT / "saves-1" / "game.wildkin"
    shutil.copy(old, played.path)
    played.reopen()
    assert (played.path.read_bytes(), played.logs.exists()) == (old.read_bytes(), False)
    played.save()
    played.reopen()
    then = wildkin.load(old)
    assert any(played.logs.iterdir())
    for name in LOGS:
        start, rows = downloaded(played.game, name)
        assert (start, rows.rows()) == (then.complete_from()[name], getattr(then, name)().rows())


def test_the_server_sends_whole_tables_and_marks_a_partial_one(played, tmp_path):
    played.chunks("deaths")[0].unlink()
    with hosted(played.game, tmp_path / "other") as address:
        [card] = eventually(lambda: AutosaveStore(tmp_path / "other").survey().cards)
        folder = f"{address}api/games/{card.game}"
        starts = json.loads(fetch(f"{folder}/tables")[1])["complete_from"]
        assert [name for name, start in starts.items() if start] == ["deaths"]
        for name in ("births", "deaths"):
            _, content, headers = fetch(f"{folder}/{name}.csv")
            assert float(headers["Wildkin-Complete-From"]) == starts[name]
            assert ("-partial.csv" in headers["Content-Disposition"]) == (name == "deaths")
            everyone = getattr(played.whole, name)()["id"]
            assert pl.read_csv(content)["id"].equals(everyone) == (name == "births")
