import errno
import io
import json
import zipfile

import numpy as np
import pytest

import wildkin
from tests.staging import place, wait
from wildkin import WildkinError

TABLES = ("creatures", "food", "spawners", "species", "history", "births", "deaths", "events")


@pytest.fixture
def save(busy, tmp_path):
    place(busy, "apple", 1, 1)
    busy.save(tmp_path / "valley.wildkin")
    return tmp_path / "valley.wildkin"


def rewrite(path, name, change):
    """Replace one member of a save, with sound checksums. A change to None drops the member."""
    with zipfile.ZipFile(path) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    members[name] = change(members[name])
    with zipfile.ZipFile(path, "w") as archive:
        for member, content in members.items():
            if content is not None:
                archive.writestr(member, content)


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
    with zipfile.ZipFile(save) as archive:
        starts = [member.header_offset for member in archive.infolist()]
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
        ("state/things", "law", 100),
        ("state/spawners", "law", 5),
        ("state/terrain", ..., 77),
        ("state/tally", "creatures", 10**9),
        ("state/tally", "things", -1),
        ("deaths/0", "cause", 120),
        ("births/0", "kind", 50),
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


def test_a_save_from_a_newer_version_asks_for_an_upgrade(save):
    rewrite_manifest(save, format=999, wildkin="9.9")
    assert_refused(save, r"Wildkin 9\.9 in format 999.*Upgrade")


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
    monkeypatch.setattr(np.lib.format, "write_array", fail)
    with pytest.raises(raised):
        busy.save(save)
    assert (save.read_bytes(), busy.digest()) == (good, digest)
    assert list(save.parent.iterdir()) == [save]
