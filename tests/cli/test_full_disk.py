import errno
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

import wildkin
from tests.cli.test_run import FORGETFUL, assert_tables_are_whole, record, stepped
from tests.disks import room_for
from wildkin.lab.output import moves, rescue, table_files
from wildkin.lab.reports import run_report
from wildkin.lab.runs.results import Results


@pytest.fixture(autouse=True)
def _own_temporary_folder_and_no_report(tmp_path, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    monkeypatch.setattr(run_report, "write_report", lambda *_: None)
    stepped(100).creatures()  # so that no kernel is cached while the disk is full


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.is_file()}


def last_line(outcome):
    assert (outcome.status, outcome.out) == (2, "")
    return outcome.err.splitlines()[-1]


def test_a_run_outlasts_a_full_disk_and_loses_no_row(cli, monkeypatch):
    def flush(results, flush=Results.flush):
        with room_for(2500) if results._world.tick < 400 else ExitStack():
            flush(results)

    monkeypatch.setattr(Results, "flush", flush)
    monkeypatch.setattr("wildkin.lab.runs.running.CHUNK_SECONDS", 0)
    status, _, err = cli("run", "tiny.toml", "--ticks", 400, *FORGETFUL, "--out", "out")
    assert (status, err.count("Make room on that disk. The run goes on")) == (0, 1)
    assert_tables_are_whole("out", "parquet", stepped(400))


@pytest.mark.parametrize("table_format", ["parquet", "csv"])
def test_a_table_that_does_not_fit_costs_neither_the_world_nor_the_earlier_run(
    cli, monkeypatch, table_format
):
    def write(rows, path, write=table_files.write):
        with room_for(100) if path.stem == "creatures" else ExitStack():
            write(rows, path)

    words = ("--ticks", 10, "--out", "out", "--format", table_format)
    cli("run", "tiny.toml", *words)
    before, rescued = contents("out"), Path("out/rescued-1.wildkin")
    monkeypatch.setattr(table_files, "write", write)
    assert last_line(cli("run", "out/world.wildkin", *words)) == (
        "out: can't be written (File too large). Make room on that disk. "
        f"The world is saved as {rescued}."
    )
    assert wildkin.load(rescued).digest() == stepped(20).digest()
    rescued.unlink()
    assert contents("out") == before
    monkeypatch.setattr(table_files, "write", write.__defaults__[0])
    assert cli("run", "out/world.wildkin", *words, "--json").json["tick"] == 20


def test_with_no_room_anywhere_a_run_says_that_the_world_is_lost(cli):
    with room_for(2000):
        outcome = cli("run", "tiny.toml", "--ticks", 10, "--out", "out")
    assert "Make room on that disk. Nor could the world be saved" in last_line(outcome)
    assert {path.name for path in Path().rglob("*")} == {"tiny.toml", "temporary"}


def test_at_a_terminal_a_run_waits_for_room(cli, monkeypatch):
    with ExitStack() as full:
        monkeypatch.setattr(rescue, "_has_a_user", lambda: True)
        monkeypatch.setattr(rescue, "sleep", lambda _: full.close())
        full.enter_context(room_for(2000))
        status, _, err = cli("run", "tiny.toml", "--ticks", 10, "--out", "out")
    assert (status, err.count("Waiting for that")) == (0, 1)
    assert record("out")["digest"] == stepped(10).digest()


def test_a_world_that_evolved_for_a_read_only_folder_is_kept_elsewhere(cli, monkeypatch):
    def refuse(path, *words, opened=Path.open, **options):
        if path.parent.name in ("locked", moves.WAITING):
            raise OSError(errno.EROFS, "Read-only file system")
        return opened(path, *words, **options)

    Path("locked").mkdir()
    monkeypatch.setattr(Path, "open", refuse)
    message = last_line(cli("fauna", "tiny.toml", "--generations", 1, "--out", "locked/a.json"))
    assert "a.json: can't be written (Read-only file system)" in message
    assert f"saved as {Path('temporary/rescued-1.wildkin').absolute()}. Move it" in message
    assert wildkin.load("temporary/rescued-1.wildkin").creatures()["generation"].mean() >= 1
    assert not contents("locked")
