"""No command replaces, unasked, a file that it did not make or that has been edited."""

import json
import os
import stat
from pathlib import Path

import pytest

import wildkin
from tests.cli.test_resuming import _a_short_report, broken
from tests.cli.test_run import record
from wildkin.lab.runs.results import GENETIC, file_names
from wildkin.plot import animation

__all__ = ["_a_short_report", "broken"]

RUN = ("run", "tiny.toml", "--ticks", 3, "--format", "csv", "--out", "out")
FURTHER = ("run", "out/world.wildkin", *RUN[2:])
NOT_OURS = "would be replaced, and has been edited or is not known to be Wildkin's"


def edit(path):
    """Returns what it held."""
    before = Path(path).read_bytes()
    Path(path).write_bytes(before + b" ")
    return before


def test_a_run_spares_each_file_of_the_users_that_has_one_of_its_names(cli, refused):
    Path("out").mkdir()
    for path in (Path("out", name) for name in file_names("csv")):
        path.write_text("my field data", "utf-8")
        assert path.name in refused(*RUN)
        path.unlink()
    path.write_text("my field data", "utf-8")
    assert cli(*RUN, "--replace").status == 0


def test_carrying_on_spares_each_file_that_has_been_edited(cli, refused):
    cli(*RUN)
    written = (name for name in file_names("csv")[1:] if Path(name).stem not in GENETIC)
    for path in (Path("out", name) for name in written):
        before = edit(path)
        assert f"{path}: {NOT_OURS}" in refused(*FURTHER)
        path.write_bytes(before)
    edit("out/species.csv")
    assert cli(*FURTHER, "--format", "parquet").status == 0
    assert [path.name for path in Path("out").glob("*.csv")] == ["species.csv"]


def test_a_folder_from_release_1_is_carried_on_unless_its_report_is_newer(cli, refused):
    cli(*RUN)
    written = record("out")
    del written["seal"], written["sha256"]["species.nwk"]
    Path("out/run.json").write_text(json.dumps(written), "utf-8")
    (report := Path("out/report.html")).write_text("<html>", "utf-8")
    ended = report.stat().st_mtime
    os.utime(report, (ended + 3600,) * 2)
    assert f"{report}: {NOT_OURS}" in refused(*FURTHER)
    os.utime(report, (ended + 5,) * 2)
    assert cli(*FURTHER, "--json").json["tick"] == 6


def test_a_file_that_is_edited_during_a_run_is_left_and_the_results_go_beside_it(cli, broken):
    cli(*RUN)
    before = Path("out/species.csv").read_bytes()
    assert broken(FURTHER, 5, lambda: edit("out/species.csv")).status == 0
    assert Path("out/species.csv").read_bytes() == before + b" "
    assert (record("out")["tick"], record("out/results-1")["tick"]) == (3, 6)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes, and links need a privilege")
def test_results_keep_their_links_and_permissions(cli):
    cli(*RUN)
    for path in list(Path("out").iterdir()):
        path.rename(path.name).chmod(0o640)
        path.symlink_to(f"../{path.name}")
    assert cli(*FURTHER).status == 0
    assert wildkin.load("world.wildkin").tick == record(".")["tick"] == 6
    for path in Path("out").iterdir():
        assert (path.is_symlink(), stat.S_IMODE(path.stat().st_mode)) == (True, 0o640)


@pytest.mark.parametrize("name", ["film.gif", "film.webp"])
def test_an_animation_replaces_only_an_unedited_one(cli, refused, monkeypatch, name):
    monkeypatch.setattr(animation, "MAX_FRAMES", 2)
    words = "run", "tiny.toml", "--ticks", 0, "--animation", name
    Path(name).write_text("my holiday", "utf-8")
    assert NOT_OURS in refused(*words)
    assert [cli(*words, "--replace").status, cli(*words).status] == [0, 0]
    edit(name)
    assert NOT_OURS in refused(*words)


def test_a_pack_and_its_guide_are_replaced_only_while_unedited(cli, refused):
    words = "fauna", "tiny.toml", "--generations", 0, "--out", "pack.json"
    assert [cli(*words).status, cli(*words, "--seed", 1).status] == [0, 0]
    for path in map(Path, ("pack.html", "pack.json")):
        edit(path)
        assert f"{path}: {NOT_OURS}" in refused(*words)
        with pytest.raises(wildkin.WildkinError, match="add replace=True"):
            wildkin.evolve_fauna(wildkin.World("tiny.toml"), generations=0, out="pack.json")
        assert cli(*words, "--replace").status == 0
