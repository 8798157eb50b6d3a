"""Every fixture of every format opens whole."""

import json
import lzma
import shutil
from pathlib import Path

import numpy as np
import pytest

import wildkin
from tests.formats import accounts, layouts, samples
from tests.formats.fixtures import (
    BAKED,
    DIPLOIDS,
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
from tests.storage.test_saves import assert_refused, rewrite
from wildkin.commands import Release
from wildkin.runtime.tables import fields_of
from wildkin.scenario import fauna
from wildkin.scenario.formats import since
from wildkin.server.library.autosaves import AutosaveStore
from wildkin.sim.land.settings import BLOCKED, patchy
from wildkin.storage import migration, saves

MEND = "See docs/reference/formats.md, and run: python -m tests.formats.fixtures"
ALL_SAVES = sorted(ROOT.glob("saves-*/*.wildkin"))
FIRST_SAVES = [path for path in ALL_SAVES if path.parent.name == "saves-1"]


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda it: f"{it.parent.name}/{it.stem}")


def read_json(path):
    return json.loads(path.read_bytes())


@pytest.fixture(scope="module")
def layout():
    return layouts.of_saves()


def test_every_format_has_its_fixtures_and_every_shipped_scenario_its_save():
    wanted = [SAVES / f"{name}.wildkin" for name in names()]
    wanted += [ROOT / f"saves-{n + 1}" / f"{EVERYTHING}.wildkin" for n in range(migration.FORMAT)]
    wanted += [ROOT / f"fauna-{n + 1}" / "pack.json" for n in range(fauna.FORMAT)]
    wanted += [BAKED]
    assert [str(path) for path in wanted if not path.exists()] == [], MEND


@pytest.mark.parametrize(("folder", "now"), [(SAVES, layouts.of_saves), (FAUNA, layouts.of_fauna)])
def test_a_format_has_only_gained_things(folder, now):
    for path in {folder / LAYOUT, *folder.glob("layout-*.json")}:
        assert layouts.breaks(read_json(path), now()) == [], MEND


@each(sorted(ROOT.glob(f"saves-*/{LAYOUT}")))
def test_a_default_that_has_changed_is_kept_for_older_saves(path, layout):
    later = since(int(path.parent.name.removeprefix("saves-")), migration.CHANGES)
    assert layouts.unstated_defaults(read_json(path), layout, later) == [], MEND


@pytest.mark.parametrize(
    ("part", "key", "value", "breaks"),
    [
        ("fields", "state/creatures.fatigue", "f4 1-D []", False),
        ("fields", "state/creatures.x", "f8 1-D []", False),
        ("fields", "state/creatures.coat", "f4 2-D [4]", False),
        ("fields", "state/creatures.coat", "f4 2-D [2]", True),
        ("fields", "state/creatures.id", "i4 1-D []", True),
        ("fields", "state/creatures.kind", "f4 1-D []", True),
        ("fields", "state/creatures.x", None, True),
        ("codes", "Cause.DROWNED", 9, False),
        ("codes", "Cause.HUNTED", 9, True),
        ("keys", "species.interbreeding", "0 2", False),
        ("keys", "species.interbreeding", "0 0.5", True),
        ("keys", "map.heightmap_no_data", "land nearest water", False),
        ("keys", "map.heightmap_no_data", "land water", True),
        ("keys", "commands.shoo.id", "", False),
        ("keys", "commands.feed.spoon", "", True),  # it has no default
        ("defaults", "species.patience", 1, False),
        ("defaults", "species.interbreeding", 0.9, True),
    ],
)
def test_an_addition_passes_and_a_loss_or_a_new_meaning_fails(layout, part, key, value, breaks):
    entries = {name: it for name, it in layout[part].items() if name != key}
    changed = layout | {part: entries if value is None else entries | {key: value}}
    assert layouts.breaks(layout, changed) == [f"{part}: {key}"] * breaks


def test_a_new_default_needs_the_old_one_stated(layout):
    new = layout | {"defaults": layout["defaults"] | {"actions.*.reach": 99}}
    assert layouts.unstated_defaults(layout, new, []) == ["actions.*.reach"]
    stated = migration.Change(settings=layout["defaults"])
    assert layouts.unstated_defaults(layout, new, [stated]) == []


def test_the_fixtures_have_every_command_and_rows_in_every_table():
    told = read_account(SAVES / f"{EVERYTHING}.wildkin")
    given = {command["command"] for _, command in told["commands"]}
    keys = read_json(SAVES / LAYOUT)["keys"]
    assert given == {key.split(".")[1] for key in keys if key.startswith("commands.")}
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
    if not told["systems"]:  # so each score is the sum of the engine's own terms
        options = (it for id in world.creatures()["id"] for it in world.explain(id).options)
        assert not any("adjustment" in option.terms for option in options)
    world.check()
    world.step(50)
    world.check()
    assert str(world.explain(world.creatures()["id"][0]))


@pytest.mark.parametrize("folder", sorted(ROOT.glob("saves-*")), ids=lambda it: it.name)
def test_a_save_that_has_lost_any_table_is_refused(folder, tmp_path):
    with np.load(folder / f"{EVERYTHING}.wildkin") as members:
        tables = [name for name in members if not name.endswith(".json")]
    for table in tables:
        path = Path(shutil.copy(folder / f"{EVERYTHING}.wildkin", tmp_path))
        rewrite(path, f"{table}.npy", lambda _: None)
        assert_refused(path, f"is damaged.*it has no {table}")


@each(ALL_SAVES)
def test_every_field_that_has_kept_its_name_is_as_numpy_reads_it(path):
    loaded = saves.arrays_of(saves.read(path))
    with np.load(path) as members:
        changed = {"state/patches"} if path in FIRST_SAVES else set()  # the next test has those
        for table in loaded.keys() & set(members) - changed:
            then, now = dict(fields_of(members[table])), dict(fields_of(loaded[table]))
            assert not np.any(then.pop("spare", 0)), "padding may shrink, so it must hold nothing"
            for field in then.keys() & now.keys():
                kept = now[field][tuple(map(slice, then[field].shape))]
                np.testing.assert_array_equal(kept, then[field], f"{table}.{field}")


@each(FIRST_SAVES)
def test_each_terrain_of_format_1_may_lie_where_it_might_then(path):
    saved = saves.read(path)
    with np.load(path) as members:
        bits = members["state/patches"]
    now = np.unpackbits(saved.state.patches, axis=1, count=bits.shape[1], bitorder="little")
    patches = dict(zip(patchy(saved.scenario.terrain), np.moveaxis(now, 2, 0), strict=True))
    for code, name in enumerate(saved.names.terrain):
        assert (bits >> code & 1 == patches.get(name, name not in ("water", BLOCKED))).all()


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


@each(sorted(ROOT.glob(f"fauna-*/{DIPLOIDS}-pack.json")))
def test_a_pack_and_a_creature_keep_their_genotypes(path):
    pack, creature = read_json(path), read_json(path.with_name(f"{DIPLOIDS}-creature.json"))
    rules = wildkin.load(ROOT / "saves-2" / f"{DIPLOIDS}.wildkin").scenario
    world = wildkin.World(rules, overrides={"fauna": path})
    kept = world.scenario.fauna.model_dump(mode="json")
    accounts.assert_kept(pack | {"format": fauna.FORMAT}, kept)
    [arrived] = world.apply(Release(creature=creature, x=8, y=7))
    for part in ("genes", "genotype", "sex"):
        accounts.assert_kept(creature[part], world.export(arrived)[part])
    world.step(50)
    world.check()


@each(sorted(ROOT.glob("baked-*/*.json.xz")))
def test_a_baked_world_is_as_it_was_and_goes_on(path, tmp_path):
    packed = path.with_name(path.name.replace(".json", ""))
    (tmp_path / "baked").write_bytes(lzma.decompress(packed.read_bytes()))
    world = wildkin.load(tmp_path / "baked")
    accounts.assert_kept(read_account(packed), accounts.of_world(world))
    world.step(50)
    world.check()
