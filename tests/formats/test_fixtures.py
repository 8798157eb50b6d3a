"""Every fixture of every format opens whole."""

import json
import shutil
from typing import get_args

import numpy as np
import pytest

import wildkin
from tests.formats import accounts, layouts, samples
from tests.formats.fixtures import (
    EVERYTHING,
    FAUNA,
    GAME,
    GAME_ID,
    LAYOUT,
    ROOT,
    SAVES,
    names,
    read_account,
)
from wildkin.commands import Command, Release
from wildkin.runtime.tables import fields_of
from wildkin.scenario import fauna
from wildkin.scenario.formats import since
from wildkin.server.library.autosaves import AutosaveStore
from wildkin.storage import migration, saves

MEND = "See docs/reference/formats.md, and run: python -m tests.formats.fixtures"
ALL_SAVES = sorted(ROOT.glob("saves-*/*.wildkin"))


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda it: f"{it.parent.name}/{it.stem}")


def read_json(path):
    return json.loads(path.read_bytes())


def test_every_format_has_its_fixtures_and_every_shipped_scenario_its_save():
    wanted = [SAVES / f"{name}.wildkin" for name in names()]
    wanted += [ROOT / f"saves-{n + 1}" / f"{EVERYTHING}.wildkin" for n in range(migration.FORMAT)]
    wanted += [ROOT / f"fauna-{n + 1}" / "pack.json" for n in range(fauna.FORMAT)]
    assert [str(path) for path in wanted if not path.exists()] == [], MEND


@pytest.mark.parametrize(("folder", "now"), [(SAVES, layouts.of_saves), (FAUNA, layouts.of_fauna)])
def test_no_format_has_changed_without_a_new_number(folder, now):
    assert layouts.differences(read_json(folder / LAYOUT), now()) == [], MEND


@each(sorted(ROOT.glob(f"saves-*/{LAYOUT}")))
def test_a_default_that_has_changed_is_kept_for_older_saves(path):
    later = since(int(path.parent.name.removeprefix("saves-")), migration.CHANGES)
    assert layouts.unstated_defaults(read_json(path), layouts.of_saves(), later) == [], MEND


def test_those_checks_notice_a_new_field_and_a_new_default():
    old, new = layouts.of_saves(), layouts.of_saves()
    new["fields"]["state/creatures.fatigue"] = new["fields"]["state/creatures.comfort"]
    new["defaults"]["actions.*.reach"] += 1
    changed = ["defaults: actions.*.reach", "fields: state/creatures.fatigue"]
    assert layouts.differences(old, new) == changed
    assert layouts.unstated_defaults(old, new, []) == ["actions.*.reach"]
    assert not layouts.unstated_defaults(old, new, [migration.Change(settings=old["defaults"])])


def test_the_fixtures_have_every_command_and_rows_in_every_table():
    told = read_account(SAVES / f"{EVERYTHING}.wildkin")
    given = {command["command"] for _, command in told["commands"]}
    assert given == {it.model_fields["command"].default for it in get_args(get_args(Command)[0])}
    filled = {}
    for path in (SAVES / f"{name}.wildkin" for name in names() if name != GAME):
        with np.load(path) as members:
            sizes = {name: members[name].size for name in members if not name.endswith(".json")}
        assert min(sizes["births/0"], sizes["deaths/0"]) > 0
        filled |= {name: size for name, size in sizes.items() if not filled.get(name)}
    assert [name for name, size in filled.items() if not size] == []


@each([path for path in ALL_SAVES if path.stem != GAME])
def test_a_world_is_as_it_was_and_goes_on(path):
    told = read_account(path)
    world = wildkin.load(path, systems={name: samples.SYSTEMS[name] for name in told["systems"]})
    accounts.assert_kept(told, accounts.of_world(world, told["systems"]))
    world.check()
    world.step(50)
    world.check()
    assert str(world.explain(world.creatures()["id"][0]))


@each(ALL_SAVES)
def test_every_field_that_has_kept_its_name_is_as_numpy_reads_it(path):
    loaded = saves.arrays_of(saves.read(path))
    with np.load(path) as members:
        for table in loaded.keys() & set(members):
            then, now = dict(fields_of(members[table])), dict(fields_of(loaded[table]))
            for field in then.keys() & now.keys():
                kept = now[field][tuple(map(slice, then[field].shape))]
                np.testing.assert_array_equal(kept, then[field], f"{table}.{field}")


@each([path for path in ALL_SAVES if path.stem == GAME])
def test_a_game_is_in_the_library_with_its_story_twin_and_future_and_goes_on(path, tmp_path):
    shutil.copy(path, tmp_path / f"{GAME_ID}.wildkin")
    store = AutosaveStore(tmp_path)
    assert [card.scenario for card in store.survey().cards] == ["challenge-parting"]
    game = store.read(GAME_ID)
    store.release(GAME_ID)
    accounts.assert_kept(read_account(path), accounts.of_game(game))
    assert game.advance(50) == 50
    game.world.check()
    game.twin.check()


@each(sorted(ROOT.glob("fauna-*/pack.json")))
def test_a_pack_and_a_creature_are_as_they_were_and_live(path):
    pack, creature = read_json(path), read_json(path.with_name("creature.json"))
    # The rules that they came from, as the shipped ones may change.
    rules = wildkin.load(ROOT / "saves-1" / "habitats.wildkin").scenario
    world = wildkin.World(rules, overrides={"fauna": path})
    kept = world.scenario.fauna.model_dump(mode="json")
    accounts.assert_kept(pack | {"format": fauna.FORMAT}, kept)
    assert {it["name"] for it in pack["species"]} <= set(world.species()["name"])
    [arrived] = world.apply(Release(creature=creature, x=8, y=7))
    assert world.export(arrived)["genes"] == pytest.approx(creature["genes"], rel=1e-5)
    world.step(50)
    world.check()
