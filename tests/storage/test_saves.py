import errno
import io
import json
import zipfile

import numpy as np
import pytest

import wildkin
from tests.staging import engine_of, place, wait
from wildkin import WildkinError
from wildkin.commands import SetElevation
from wildkin.game import files
from wildkin.records import command_log
from wildkin.sim.land.settings import Map
from wildkin.storage import archive

TABLES = ("creatures", "food", "spawners", "species", "history", "births", "deaths", "events")


@pytest.fixture
def save(busy, tmp_path):
    place(busy, "apple", 1, 1)
    busy.save(tmp_path / "valley.wildkin")
    return tmp_path / "valley.wildkin"


def rewrite(path, name, change):
    """Replace one member of a save, with sound checksums. A change to None drops the member."""
    with zipfile.ZipFile(path) as old:
        members = {member: old.read(member) for member in old.namelist()}
    members[name] = change(members[name])
    with archive.writing(path) as new:
        for member, content in members.items():
            if content is not None:
                new.writestr(member, content)


def rewrite_array(path, name, change):
    def repacked(content):
        file = io.BytesIO()
        np.save(file, change(np.load(io.BytesIO(content))))
        return file.getvalue()

    rewrite(path, f"{name}.npy", repacked)


def rewrite_manifest(path, **changes):
    rewrite(path, "world.json", lambda content: json.dumps(json.loads(content) | changes))


def assert_refused(path, message="is damaged, or is not a Wildkin save"):
    with pytest.raises(WildkinError, match=message) as refusal:
        wildkin.load(path)
    assert str(refusal.value).startswith(str(path))
    assert "\n" not in str(refusal.value)


def test_a_loaded_world_has_the_same_records_and_goes_on_the_same(busy, save):
    loaded = wildkin.load(save)
    for world in (busy, loaded):
        wait(world, 15)
    assert (loaded.digest(), loaded.commands()) == (busy.digest(), busy.commands())
    assert loaded.scenario.model_dump() == busy.scenario.model_dump()
    assert all(getattr(loaded, table)().equals(getattr(busy, table)()) for table in TABLES)


@pytest.mark.parametrize("kept", [0, 0.5, 0.999])
def test_an_empty_or_cut_off_save_is_refused(save, kept):
    content = save.read_bytes()
    save.write_bytes(content[: int(len(content) * kept)])
    assert_refused(save)


def test_a_flipped_bit_is_refused_or_harmless(busy, save):
    content, refused = save.read_bytes(), 0
    with zipfile.ZipFile(save) as members:
        starts = [member.header_offset for member in members.infolist()]
    random = np.random.default_rng(0)
    near_headers = np.repeat(starts, 12) + random.integers(250, size=12 * len(starts))
    anywhere, in_index = random.integers(len(content), size=60), -random.integers(1, 1200, size=100)
    for place_in_file in (*near_headers, *anywhere, *in_index):
        damaged = bytearray(content)
        damaged[place_in_file] ^= 1 << random.integers(8)
        save.write_bytes(damaged)
        try:
            assert wildkin.load(save).digest() == busy.digest()
        except WildkinError:
            refused += 1
    assert refused > 200


@pytest.mark.parametrize(
    ("table", "field", "value"),
    [
        ("state/creatures", "target", 10**6),
        ("state/creatures", "kind", -3),
        ("state/creatures", "x", 1e9),
        ("state/things", "type_id", 100),
        ("state/spawners", "type_id", 5),
        ("state/terrain", ..., 77),
        ("state/counters", "creatures", 10**9),
        ("state/counters", "things", -1),
        ("state/counters", "abundance", 1e18),
        ("deaths/0", "cause", 120),
        ("births/0", "kind", 50),
        ("births/0", "tick", 10**6),
        ("state/creatures", "goal_x", 1e30),
        ("state/creatures", "way_y", -5),
        ("state/creatures", "keenness", -9),
        ("state/creatures", "heading", np.nan),
        ("state/creatures", "waiting", True),
        ("state/lineages", "parent", 0),
    ],
)
def test_an_index_out_of_range_never_reaches_a_kernel(save, table, field, value):
    def corrupt(rows):
        rows[field] = value
        return rows

    rewrite_array(save, table, corrupt)
    assert_refused(save)


@pytest.mark.parametrize(
    ("table", "change"),
    [
        ("state/genes", lambda rows: rows[1:]),
        ("state/genes", lambda rows: rows[:, 1:]),
        ("state/terrain", lambda rows: rows[1:]),
        ("state/needs", lambda rows: rows.astype(object)),  # which NumPy pickles
        ("births/1", lambda rows: rows[1:]),
    ],
)
def test_a_table_of_the_wrong_shape_or_type_is_refused(save, table, change):
    rewrite_array(save, table, change)
    assert_refused(save)


@pytest.mark.parametrize(
    ("member", "change"),
    [
        ("world.json", lambda _: None),
        ("world.json", lambda _: "[]"),
        ("state/things.npy", lambda _: None),
        ("state/genes.npy", lambda content: content.replace(b"}", b"(", 1)),
    ],
)
def test_a_missing_or_garbled_member_is_refused(save, member, change):
    rewrite(save, member, change)
    assert_refused(save)


@pytest.mark.parametrize(
    "changes", [{"seed": -1}, {"names": {"genes": ["wings"]}}, {"scenario": {}}]
)
def test_a_manifest_that_does_not_fit_is_refused(save, changes):
    rewrite_manifest(save, **changes)
    assert_refused(save)


@pytest.mark.parametrize("name", ["energy", "terrain", "gene_speed"])
def test_a_column_of_the_users_cannot_take_a_name_of_ours(busy, save, name):
    busy.add_column("mine")
    busy.save(save)
    rewrite_manifest(save, columns={name: 0})
    assert_refused(save, "is taken")


def test_a_scenario_whose_keys_were_sorted_is_refused_as_its_codes_would_change(save):
    rewrite(save, "world.json", lambda content: json.dumps(json.loads(content), sort_keys=True))
    assert_refused(save, "its names are not those of its scenario")


@pytest.mark.parametrize("table", ["state/genes", "state/things"])
def test_a_table_that_only_swells_is_refused_unread(save, monkeypatch, table):
    rewrite_array(save, table, lambda rows: np.zeros((10**6, *rows.shape[1:]), rows.dtype))
    read = np.lib.format.read_array

    def small_only(file, **options):
        rows = read(file, **options)
        assert len(rows) < 10**6
        return rows

    monkeypatch.setattr(np.lib.format, "read_array", small_only)
    assert_refused(save, "larger than its world allows")


def test_a_header_that_lies_is_refused(save):
    header = {"descr": "<f4", "fortran_order": False, "shape": (10**12, 8)}
    np.lib.format.write_array_header_1_0(file := io.BytesIO(), header)
    rewrite(save, "state/genes.npy", lambda _: file.getvalue())
    assert_refused(save, "is not of the size that it states")


def test_a_way_of_packing_that_has_no_bound_is_refused(save):
    with zipfile.ZipFile(save, "a") as members:
        members.writestr("note", "", zipfile.ZIP_BZIP2)
    assert_refused(save, "not packed by deflate")


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_JSON_BYTES", "MAX_JSON_VALUES"])
def test_past_a_limit_a_save_is_neither_read_nor_written(busy, save, monkeypatch, limit):
    good = save.read_bytes()
    monkeypatch.setattr(archive, limit, 100)
    assert_refused(save, "which is the limit")
    with pytest.raises(WildkinError, match=r"can't be saved.*which is the limit"):
        busy.save(save)
    assert save.read_bytes() == good


def test_a_broken_world_does_not_replace_a_good_save(busy, save):
    good = save.read_bytes()
    engine_of(busy).state.creatures["x"][0] = -5
    with pytest.raises(WildkinError, match=r"is broken, so it can't be saved.*on the map"):
        busy.save(save)
    assert save.read_bytes() == good


def test_a_value_that_a_validator_refuses_is_told_without_pydantics_preface(save):
    refusal = pytest.raises(WildkinError, match=r"\(width: must be from")
    with refusal, archive.reading(save, save):
        Map.model_validate({"width": -1})


def test_an_upload_has_a_lower_limit_than_a_file(busy, save, monkeypatch):
    monkeypatch.setattr(archive, "MAX_UPLOADED_BYTES", 100)
    assert files.read_world(save, "it").digest() == busy.digest()
    with pytest.raises(WildkinError, match="it: unpacks to over"):
        files.read_world(io.BytesIO(save.read_bytes()), "it")


def test_the_log_forgets_the_oldest_of_many_large_commands_and_says_so(busy, save, monkeypatch):
    monkeypatch.setattr(command_log, "MAX_BYTES", 100_000)
    for heights in np.random.default_rng(0).uniform(0.5, 1, (20, 30, 30)):
        busy.apply(SetElevation(x=0, y=0, elevation=heights))
        busy.step()
    assert [tick for tick, _ in busy.commands()] == list(range(busy.tick - 4, busy.tick))
    assert busy.complete_from()["commands"] == pytest.approx(busy.time - 0.4)
    busy.save(save)
    with zipfile.ZipFile(save) as members:
        assert members.getinfo("commands.json").file_size < 100_000
    assert wildkin.load(save).commands() == busy.commands()


def test_a_missing_save_or_folder_is_named(busy, tmp_path):
    assert_refused(tmp_path / "nowhere.wildkin", "can't be read")
    assert_refused(tmp_path, "can't be read")
    with pytest.raises(WildkinError, match=r"nowhere.*can't be written"):
        busy.save(tmp_path / "nowhere" / "a.wildkin")


@pytest.mark.parametrize(
    ("fault", "raised"),
    [
        (OSError(errno.ENOSPC, "No space left"), WildkinError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_write_failing_midway_spares_the_world_and_the_last_save(
    busy, save, monkeypatch, fault, raised
):
    def fail(member, *_, **__):
        member.write(b"half an array")
        raise fault

    good = save.read_bytes()
    busy.step(5)
    digest = busy.digest()
    monkeypatch.setattr(np.lib.format, "write_array_header_1_0", fail)
    with pytest.raises(raised):
        busy.save(save)
    assert (save.read_bytes(), busy.digest()) == (good, digest)
    assert list(save.parent.iterdir()) == [save]
