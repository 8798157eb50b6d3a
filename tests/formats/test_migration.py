"""The way from an older format to a newer, tried on saves that are made to look old."""

import io
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from numpy.lib import recfunctions

import wildkin
from tests.formats import samples
from tests.formats.fixtures import ROOT
from tests.staging import valley
from tests.storage.test_saves import assert_refused, rewrite, rewrite_array
from wildkin import WildkinError
from wildkin.commands import Release, Spawn
from wildkin.game import files
from wildkin.records.backlog import Backlog
from wildkin.records.chunks import Content
from wildkin.runtime.tables import from_columns
from wildkin.scenario import fauna
from wildkin.storage import migration, saves
from wildkin.storage.archive import DamagedError
from wildkin.storage.migration import Change
from wildkin.world import simulation_of

NOW = migration.FORMAT


@pytest.fixture
def save(busy, tmp_path):
    busy.save(tmp_path / "old.wildkin")
    return tmp_path / "old.wildkin"


@pytest.fixture
def release(monkeypatch):
    """Become a later Wildkin, with a new format for each change."""

    def later(*changes):
        monkeypatch.setattr(migration, "FORMAT", NOW + len(changes))
        monkeypatch.setattr(migration, "CHANGES", dict(enumerate(changes, NOW + 1)))

    return later


def edit_json(path, member, edit):
    def edited(content):
        edit(document := json.loads(content))
        return json.dumps(document)

    rewrite(path, member, edited)


def without(*fields):
    return lambda rows: recfunctions.drop_fields(rows, fields, usemask=False)


def with_luck(rows):
    return from_columns({name: rows[name] for name in rows.dtype.names} | {"luck": rows["x"]})


def renamed(rows, **names):
    return recfunctions.rename_fields(rows, names)


def test_fields_may_be_in_any_order_and_either_way_round(busy, save):
    def turned(rows):
        backward = recfunctions.repack_fields(rows[list(reversed(rows.dtype.names))])
        return backward.astype(backward.dtype.newbyteorder(">"))

    for table in ("state/creatures", "state/counters", "state/considered", "deaths/0"):
        rewrite_array(save, table, turned)
    loaded = wildkin.load(save)
    assert loaded.digest() == busy.digest()
    assert loaded.deaths().equals(busy.deaths())


def test_a_new_field_has_its_declared_default(busy, save):
    rewrite_array(save, "state/creatures", without("comfort", "out_of_reach"))
    rewrite_array(save, "history/0", without("eggs", "mushroom_gene_toxin"))
    saved = saves.read(save)
    creatures, samples = saved.state.creatures, saved.logs["history"][0]
    assert set(creatures[["comfort", "out_of_reach"]].tolist()) == {(0, -1)}
    assert np.isnan(samples["mushroom_gene_toxin"]).all()
    assert not samples["eggs"].any()
    assert wildkin.load(save).creatures().drop("comfort").equals(busy.creatures().drop("comfort"))


def test_so_has_one_that_a_chunk_of_a_log_lacks(busy):
    history = simulation_of(busy).journal.logs["history"]
    rows, *others = history.columns
    old = Content([without("mushroom_gene_toxin")(rows), *others], np.zeros((0, 0), bool))
    history.keep_whole(Backlog().plus(old), old.genes)
    assert np.isnan(next(history.pieces())[0]["mushroom_gene_toxin"]).all()


def test_a_save_made_before_a_system_and_its_tables_were_added_opens_whole(tmp_path):
    world = samples.lived_in("living-world")
    world.save(path := tmp_path / "old.wildkin")
    for table in ("state/feelings", "state/scent", "state/actors", "state/felt", "census/0"):
        rewrite(path, f"{table}.npy", lambda _: None)
        assert_refused(path, f"it has no {table}")
        edit_json(path, "world.json", lambda it, table=table: it["tables"].pop(table))
    edit_json(path, "world.json", lambda manifest: manifest["complete_from"].pop("census"))
    loaded = wildkin.load(path)
    felt = ("emotion", "intensity")
    assert loaded.creatures().drop(felt).equals(world.creatures().drop(felt))
    assert [len(it) for it in (loaded.emotions(), loaded.scent(), loaded.census())] == [0, 0, 0]
    assert loaded.complete_from()["census"] > world.time
    loaded.step(100)
    loaded.check()
    assert all(len(it) for it in (loaded.emotions(), loaded.scent(), loaded.census()))


def test_a_matrix_may_gain_columns_and_a_number_may_widen(busy, save):
    rewrite_array(save, "state/considered", lambda rows: rows[:, :2])
    rewrite_array(save, "state/elevation", lambda rows: rows.astype(np.float16))
    assert_refused(save, "state/considered is not of the shape that it was saved in")
    edit_json(save, "world.json", lambda it: it["tables"].update({"state/considered": [2]}))
    now, then = saves.read(save).state, simulation_of(busy).snapshot().state
    assert (now.considered[:, :2] == then.considered[:, :2]).all()
    assert not now.considered["score"][:, 2].any()
    assert (now.elevation == then.elevation.astype(np.float16)).all()


@pytest.mark.parametrize(
    ("table", "change", "words"),
    [
        ("state/creatures", lambda rows: renamed(rows, comfort="ease"), "unknown field ease"),
        ("state/creatures", with_luck, "unknown field luck"),
        ("state/terrain", lambda rows: rows.astype(np.int16), "wrong shape or type"),
        ("state/elevation", lambda rows: rows.astype(np.int16), "wrong shape or type"),
        ("state/genes", lambda rows: rows[1:], "wrong length"),
    ],
)
def test_what_has_no_place_is_refused_and_not_dropped(save, table, change, words):
    rewrite_array(save, table, change)
    assert_refused(save, words)


def test_nor_is_a_table_or_a_key_dropped(save, release):
    release(Change(step=lambda contents: contents.put("state/moods", np.zeros(3))))
    assert_refused(save, "unknown table state/moods")
    release(Change())
    edit_json(save, "world.json", lambda manifest: manifest.update(weather="fine"))
    assert_refused(save, "weather")


def rename_field(old, new):
    def step(contents):
        contents.put("state/creatures", renamed(contents.take("state/creatures"), **{old: new}))

    return Change(step)


def test_a_save_takes_just_the_steps_that_it_missed_in_order(busy, save, release):
    rewrite_array(save, "state/creatures", lambda rows: renamed(rows, comfort="ease"))
    release(rename_field("ease", "calm"), Change(), rename_field("calm", "comfort"))
    loaded = wildkin.load(save)
    assert loaded.digest() == busy.digest()
    loaded.save(save)
    release(*[Change(step=lambda _: pytest.fail("It has had this step."))] * 3, Change())
    assert wildkin.load(save).digest() == busy.digest()


def test_a_new_setting_takes_its_default_or_else_what_is_stated(save, release):
    def forget(manifest):
        del manifest["scenario"]["air"], manifest["scenario"]["species"]["confirmations"]

    edit_json(save, "world.json", forget)
    release(
        Change(settings={"air.faintest": 0.07}),
        Change(settings={"air.faintest": 0.09, "time.tick": 1}),
    )
    rules, usual = wildkin.load(save).scenario, valley().scenario
    assert (rules.air.cell, rules.air.faintest) == (usual.air.cell, 0.07)
    assert (rules.species, rules.time) == (usual.species, usual.time)


def test_an_old_default_reaches_the_rows_that_are_saved_as_typed(tmp_path, release):
    timed = {"minute": 9, "command": "spawn", "kind": "grazer", "x": 1, "y": 1}
    own = {"kinds.hunter.actions": {"doze": {"verb": "stay"}}, "interventions": [timed]}
    world = valley(own)
    world.apply(Spawn(kind="grazer", x=1, y=1))
    world.save(path := tmp_path / "old.wildkin")
    release(Change(settings={"actions.*.effort": 7, "commands.spawn.count": 5}))
    loaded = wildkin.load(path)
    actions = loaded.scenario.biologies["hunter"].actions
    assert [name for name, action in actions.items() if action.effort == 7] == ["doze"]
    assert loaded.scenario.interventions[0].change.count == 5
    assert loaded.commands() == world.commands()


def test_a_step_reaches_a_games_story_twin_and_future(tmp_path, release):
    def step(contents):
        for scenario in migration.scenarios(contents):
            scenario["about"] = "Migrated."
        for command in migration.commands(contents):
            command["id"] = 77

    content = files.to_bytes(samples.game().snapshot())
    release(Change(step))
    game = files.read(io.BytesIO(content), "it")
    future = game.timeline.future()
    scenarios = (game.world.scenario, game.story.origin, game.twin.scenario, future.end.scenario)
    assert {scenario.about for scenario in scenarios} == {"Migrated."}
    assert [command.id for _, command in (*future.commands, *future.end.commands)] == [77, 77]


def test_a_pack_and_a_creature_take_their_steps_even_inside_a_save(busy, tmp_path, monkeypatch):
    def step(document):
        for part in document.get("species") if "source" in document else [document]:
            part["x_steps"] = part.get("x_steps", 0) + 1

    pack, creature = busy.fauna(), busy.export(busy.creatures()["id"][0])
    valley({"fauna": pack}).save(tmp_path / "old.wildkin")
    monkeypatch.setattr(fauna, "FORMAT", newer := fauna.FORMAT + 1)
    monkeypatch.setattr(fauna, "STEPS", {newer: step})
    for world in (valley({"fauna": pack}), wildkin.load(tmp_path / "old.wildkin")):
        upgraded = wildkin.World(world.scenario).scenario.fauna
        assert (upgraded.format, upgraded.species[0].x_steps) == (newer, 1)
    assert Release(creature=creature, x=1, y=1).creature.x_steps == 1
    assert "x_steps" not in creature
    with pytest.raises(WildkinError, match="is not as its format has it"):
        valley({"fauna": pack | {"species": 3}})


def test_a_save_of_format_1_opens_though_its_creatures_have_no_actions(tmp_path):
    def without_actions(manifest):
        manifest["scenario"]["actions"], manifest["names"]["actions"] = {}, []

    def idle(rows):
        for field in {"action", "target", "given_up", "out_of_reach_for"} & set(rows.dtype.names):
            rows[field] = -1
        return rows

    path = Path(shutil.copy(ROOT / "saves-1" / "wild.wildkin", tmp_path))
    genes = wildkin.load(path).creatures().select("id", "^gene_.*$")
    edit_json(path, "world.json", without_actions)
    for table in ("state/creatures", "state/considered"):
        rewrite_array(path, table, idle)
    world = wildkin.load(path)
    assert world.creatures().select(genes.columns).equals(genes)
    world.step(5)
    world.check()


def test_a_game_of_format_1_keeps_every_founder_s_genes_however_short_its_logs(tmp_path):
    def genomes():
        log = files.read(path, "it").world.journal.logs["genomes"]
        return np.concatenate([genes for _, genes in log.pieces()])

    path = Path(shutil.copy(ROOT / "saves-1" / "game.wildkin", tmp_path))
    usual = genomes()
    edit_json(path, "world.json", lambda it: it["scenario"]["limits"].update(births_and_deaths=2))
    assert len(usual) > 2
    np.testing.assert_array_equal(genomes(), usual)


def test_a_later_releases_save_opens_unless_it_has_an_addition_and_is_never_called_damaged(save):
    edit_json(save, "world.json", lambda it: it.update(wildkin="10.0"))
    wildkin.load(save)
    rewrite_array(save, "state/creatures", with_luck)
    with pytest.raises(WildkinError, match=r"Wildkin 10\.0.*unknown field luck\)\. Upgrade") as it:
        wildkin.load(save)
    assert not isinstance(it.value, DamagedError)


def test_a_save_from_a_newer_version_is_refused_naming_both(save):
    edit_json(save, "world.json", lambda it: it.update(format=NOW + 1, wildkin="9.9", seed=None))
    ours = f"this is {wildkin.__version__}, which reads up to format {NOW}"
    assert_refused(save, rf"Wildkin 9\.9 in format {NOW + 1}, and {ours}\. Upgrade")
