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
from wildkin.core.files import ABANDONED_SECONDS, WriteError, replacing
from wildkin.lab.folder import prepared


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
    with prepared(tmp_path, ["births.csv"]) as living:
        killed = shutil.copytree(living, tmp_path / ".wildkin-1.scratch")
        with prepared(tmp_path, ["film.gif"]):
            assert (living.exists(), killed.exists()) == (True, False)
    assert not list(tmp_path.iterdir())
