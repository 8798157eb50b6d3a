"""Each command is stopped as a Windows console stops it, and carried on. See .ci/wine."""

import ctypes
import json
import os
import subprocess
import sys
from contextlib import contextmanager
from ctypes.wintypes import DWORD, HANDLE, LPVOID
from functools import partial
from pathlib import Path
from subprocess import PIPE

import polars as pl
import pytest

import wildkin
from tests.hosting import PATIENCE, client_of, eventually, launched, played
from wildkin.lab.workers.processes import Processes
from wildkin.server.library.autosaves import AutosaveStore

pytestmark = pytest.mark.skipif(
    os.name != "nt" or sys.prefix != sys.base_prefix,
    reason="It needs Windows, and no virtual environment, whose python.exe is only a launcher.",
)

WILDKIN = [sys.executable, "-m", "wildkin"]
FOLDER = Path("Jeux vidéo 森")  # which no 8-bit code page can spell
EVENTS = {"Ctrl-C": 0, "Ctrl-Break": 1, "closing the window": 2}
WITH_MANY_CHECKPOINTS = """
import wildkin.cli, wildkin.lab.output.checkpoint
wildkin.lab.output.checkpoint.INTERVAL_SECONDS = 0
wildkin.cli.main()
"""
PRESS_CTRL_C = """
import ctypes, signal
signal.signal(signal.SIGINT, signal.default_int_handler)  # as it is while Python starts
ctypes.WinDLL("kernel32").CtrlRoutine(0)
"""


def stop(process, by):
    """As the console does: on a new thread in the process, and with a kill after a closing."""
    kernel = ctypes.WinDLL("kernel32")
    kernel.CreateRemoteThread.restype = HANDLE
    kernel.CreateRemoteThread.argtypes = [HANDLE, *[LPVOID] * 4, DWORD, LPVOID]
    routine = ctypes.cast(kernel.CtrlRoutine, LPVOID)  # at one address in every process
    thread = kernel.CreateRemoteThread(int(process._handle), 0, 0, routine, EVENTS[by], 0, 0)
    assert thread
    if by == "closing the window":
        kernel.WaitForSingleObject(HANDLE(thread), 1000 * PATIENCE)
        process.kill()
    kernel.CloseHandle(HANDLE(thread))
    return process.wait(PATIENCE)


@contextmanager
def started(*words, program=WILDKIN):
    with subprocess.Popen([*program, *map(str, words)], stdout=PIPE, stderr=PIPE) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("by", ["Ctrl-C", "closing the window"])
def test_a_stopped_run_is_carried_on(cli, by):
    with started("run", "tiny.toml", "--ticks", 10**12, "--out", FOLDER) as run:
        assert any(line.startswith(b"Running") for line in run.stderr)
        stop(run, by)
        assert b"Traceback" not in run.stderr.read()
    tick = json.loads((FOLDER / "run.json").read_bytes())["tick"]
    summary = cli("run", FOLDER / "world.wildkin", "--ticks", 20, "--out", FOLDER, "--json").json
    unbroken = wildkin.World("tiny.toml")
    unbroken.step(tick + 20)
    assert summary["digest"] == unbroken.digest()
    assert pl.read_parquet(FOLDER / "history.parquet").equals(unbroken.history())


def test_a_killed_run_carries_on_from_its_checkpoint():
    words = ["run", "tiny.toml", "--ticks", 10**12, "--out", FOLDER, "--json"]
    with started(*words, program=[sys.executable, "-c", WITH_MANY_CHECKPOINTS]) as run:
        eventually(lambda: run.poll() or [*FOLDER.glob("*/checkpoint.json")])
    with started(*words) as run:
        assert any(line.startswith(b"Carrying on") for line in run.stderr)
        assert any(line.startswith(b"Running") for line in run.stderr)
        assert stop(run, "Ctrl-C") == 130
        summary = json.loads(run.stdout.read())
    unbroken = wildkin.World("tiny.toml")
    unbroken.step(summary["tick"])
    assert wildkin.load(summary["save"]).digest() == unbroken.digest()
    assert not [*FOLDER.glob(".wildkin-*")]


def test_a_stopped_sweep_keeps_its_finished_runs_and_is_carried_on(cli):
    words = ["sweep", "tiny.toml", "--vary", "body.mass=20,30", "--replicates", 8, "--minutes", 3]
    words += ["--workers", 1, "--out", FOLDER]
    with started(*words) as sweep:
        eventually(lambda: sweep.poll() or [*FOLDER.glob("*/**/*.parquet")])
        assert stop(sweep, "Ctrl-C") == 130
        assert b"Traceback" not in sweep.stderr.read()
    summary = cli(*words, "--json").json
    assert (summary["runs"], summary["failed"]) == (16, 0)
    assert summary["new"] < 16


def test_ctrl_c_does_not_reach_a_worker_even_as_it_starts():
    assert dict(Processes(1).results([("job", partial(exec, PRESS_CTRL_C))])) == {"job": None}


def test_a_game_is_saved_however_it_is_stopped_and_is_continued():
    tick, scenario = 0, ["tiny.toml"]
    for by in EVENTS:
        with played(FOLDER, *scenario) as (process, address), client_of(address) as client:
            game = client.ask("join")["game"]
            assert client.ask("status")["tick"] >= tick
            tick, digest = client.ask("step", ticks=300)["tick"], client.digest()
            stop(process, by)
        assert AutosaveStore(FOLDER.absolute()).survey().cards[0].game == game
        assert wildkin.load(FOLDER / f"{game}.wildkin").digest() == digest
        scenario = []


def test_a_server_keeps_time_and_stops_at_ctrl_c():
    with launched(WILDKIN, "tiny.toml") as (process, host):
        host.ask("speed", speed=20)
        eventually(lambda: host.ask("status")["tick"] > 100)
        assert stop(process, "Ctrl-C") == 0
        assert b"Traceback" not in process.stderr.read()
