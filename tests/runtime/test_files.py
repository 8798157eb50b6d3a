import errno
import os
import pickle
import shutil
import stat
import time
from pathlib import Path

import pytest

import wildkin
from tests.disks import room_for
from wildkin.lab.output.folder import reserved
from wildkin.runtime.files import ABANDONED_SECONDS, WriteError, replacing


def write(path, text="new"):
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")


def age(path):
    os.utime(path, (time.time() - ABANDONED_SECONDS - 1,) * 2)


def test_a_full_disk_spares_the_last_save_and_the_world_goes_on(busy, tmp_path):
    path, twin = tmp_path / "a.wildkin", busy.fork()
    busy.save(path)
    good = path.read_bytes()
    busy.step(5)
    for size in (0, len(good) // 2, len(good) - 2000):
        with pytest.raises(wildkin.WildkinError, match=r"a\.wildkin: .*Make room"), room_for(size):
            busy.save(path)
        assert (path.read_bytes(), list(tmp_path.iterdir())) == (good, [path])
    busy.save(path)
    twin.step(5)
    assert wildkin.load(path).digest() == twin.digest()


@pytest.mark.skipif(os.name == "nt", reason="Windows can't sync a folder")
def test_a_file_is_on_the_disk_before_it_is_renamed_and_its_folder_after(tmp_path, monkeypatch):
    path, synced = tmp_path / "a", []

    def note(handle):
        synced.append((stat.S_ISDIR(os.fstat(handle).st_mode), path.exists()))

    monkeypatch.setattr(os, "fsync", note)
    write(path)
    assert synced == [(False, False), (True, True)]


def test_a_file_that_is_open_for_a_moment_is_waited_for_but_not_for_ever(tmp_path, monkeypatch):
    refusals, replace = [2], Path.replace

    def as_on_windows(draft, path):
        refusals[0] -= 1
        if refusals[0] >= 0:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(draft, path)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    write(tmp_path / "a", "first")
    refusals[0] = 100
    with pytest.raises(WriteError, match="no program has it open") as refused:
        write(tmp_path / "a", "second")
    assert (tmp_path / "a").read_bytes() == b"first"
    assert str(pickle.loads(pickle.dumps(refused.value))) == str(refused.value)


def test_only_drafts_that_were_abandoned_are_cleared(tmp_path):
    old, fresh, mine = (tmp_path / it for it in (".wildkin-1.part", ".wildkin-2.part", "my.part"))
    for path in (old, fresh, mine):
        path.touch()
    age(old)
    age(mine)
    write(tmp_path / "a")
    assert set(tmp_path.iterdir()) == {fresh, mine, tmp_path / "a"}


def test_a_killed_runs_scratch_is_cleared_but_not_a_living_ones(tmp_path):
    with reserved(tmp_path, ["births.csv"]) as claim:
        living = claim.scratch
        killed = shutil.copytree(living, tmp_path / ".wildkin-1.scratch")
        with reserved(tmp_path, ["film.gif"]):
            assert (living.exists(), killed.exists()) == (True, False)
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes, and links need a privilege")
def test_a_file_keeps_its_link_and_its_permissions_even_on_another_disk(tmp_path, monkeypatch):
    def across_disks(file, path, replace=Path.replace):
        if file.parent != path.parent:
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        replace(file, path)

    file, link = tmp_path / "synced/a", tmp_path / "a"
    file.parent.mkdir()
    link.symlink_to(file)
    write(link, "first")
    file.chmod(0o604)
    monkeypatch.setattr(Path, "replace", across_disks)
    write(link, "second")
    assert file.read_bytes() == b"second"
    with reserved(tmp_path, ["a"]) as claim, claim.staging() as waiting:
        write(waiting / "a", "third")
    assert (link.is_symlink(), file.read_bytes()) == (True, b"third")
    assert stat.S_IMODE(file.stat().st_mode) == 0o604


def test_a_hard_link_keeps_the_old_content_as_a_backup_relies_on(tmp_path):
    write(tmp_path / "a", "old")
    (tmp_path / "backup").hardlink_to(tmp_path / "a")
    write(tmp_path / "a")
    assert (tmp_path / "backup").read_bytes() == b"old"


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    write(tmp_path / "a", "old")
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write anything
    with pytest.raises(WriteError, match="it is read-only"):
        write(tmp_path / "a")
    assert (tmp_path / "a").read_bytes() == b"old"


def test_a_file_that_appears_during_the_work_is_kept_beside_the_result(tmp_path):
    with reserved(tmp_path, ["a.csv"]) as claim:
        write(tmp_path / "a.csv", "mine")
        with claim.staging() as waiting:
            write(waiting / "a.csv")
    found = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert found == {"a.csv": b"new", "a-yours-1.csv": b"mine"}


def test_a_scratch_folder_is_as_readable_as_any_other_and_is_tried_once(tmp_path, monkeypatch):
    def refuse(*_):
        tries.append(1)
        raise PermissionError(errno.EACCES, "Access is denied")

    (tmp_path / "usual").mkdir()
    with reserved(tmp_path, ["a"]) as claim:
        assert claim.scratch.stat().st_mode == (tmp_path / "usual").stat().st_mode
    tries = []
    monkeypatch.setattr(os, "mkdir", refuse)
    with pytest.raises(wildkin.WildkinError, match="Access is denied"), reserved(tmp_path, ["a"]):
        pass
    assert tries == [1]


def test_a_file_that_a_program_holds_open_is_named_before_any_other_moves(tmp_path, monkeypatch):
    def as_on_windows(file, path, replace=Path.replace):
        if path == tmp_path / "b":
            raise PermissionError(errno.EACCES, "Sharing violation")
        replace(file, path)

    def write_both(folder, text):
        write(folder / "a", text)
        write(folder / "b", text)

    write_both(tmp_path, "old")
    monkeypatch.setattr(Path, "replace", as_on_windows)
    with (
        pytest.raises(WriteError, match=r"b: can't be written \(Sharing"),
        reserved(tmp_path, ["a", "b"]) as claim,
        claim.staging() as waiting,
    ):
        write_both(waiting, "new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old", b"old"]
