import json
import os
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import polars as pl
import pytest

import wildkin
from wildkin.runtime.interrupts import deferred_interrupt, endings_as_interrupts

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows can't send SIGINT to one process")
ENDLESS = 10**12
# A test run in the background or under nohup would otherwise pass on its deafness.
START = (
    "import signal, wildkin.cli; signal.signal(signal.SIGHUP, signal.SIG_DFL);"
    "signal.signal(signal.SIGINT, signal.default_int_handler); wildkin.cli.main()"
)
COMMAND = [sys.executable, "-c", START, "run", "tiny.toml", f"--ticks={ENDLESS}", "--json"]


def interrupted(*words, keep_pressing=False, by=signal.SIGINT):
    """Start a run that would never end, and press Ctrl-C once it says that it is running."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, *words], env=os.environ | {"TERM": "dumb"}, **pipes) as run:
        try:
            assert any(line.startswith("Running") for line in run.stderr)
            run.send_signal(by)
            while keep_pressing and run.poll() is None:
                run.send_signal(signal.SIGINT)
                with suppress(subprocess.TimeoutExpired):
                    run.wait(0.005)
            out, err = run.communicate(timeout=120)
        finally:
            run.kill()
    return run.returncode, json.loads(out), err


def test_ctrl_c_without_a_folder_saves_under_a_free_name_and_says_how_to_resume():
    Path("interrupted-1.wildkin").write_text("earlier", "utf-8")
    status, summary, err = interrupted()
    assert status == 130
    assert Path("interrupted-1.wildkin").read_text("utf-8") == "earlier"
    assert f"wildkin run interrupted-2.wildkin --ticks {ENDLESS - summary['tick']}" in err
    resumed, unbroken = wildkin.load(summary["save"]), wildkin.World("tiny.toml")
    resumed.step(20)
    unbroken.step(summary["tick"] + 20)
    assert resumed.digest() == unbroken.digest()


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_request_to_end_acts_as_ctrl_c(name):
    status, summary, err = interrupted(by=getattr(signal, name))
    assert (status, err.count("To carry on")) == (130, 1)
    assert wildkin.load(summary["save"]).digest() == summary["digest"]


@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
def test_a_signal_that_is_ignored_stays_so_and_the_others_still_count(name):
    number = getattr(signal, name)
    usual = signal.signal(number, signal.SIG_IGN)
    try:
        with suppress(KeyboardInterrupt), endings_as_interrupts(), deferred_interrupt() as stop:
            signal.raise_signal(number)
            assert not stop.is_set()
            assert callable(signal.getsignal(signal.SIGTERM))
            signal.raise_signal(signal.SIGTERM)
            assert stop.is_set()
    finally:
        signal.signal(number, usual)
    assert signal.getsignal(signal.SIGTERM) is signal.SIG_DFL


def test_closing_the_terminal_costs_none_of_the_results():
    window, terminal = os.openpty()
    streams = {"stdout": terminal, "stderr": terminal, "env": os.environ | {"TERM": "xterm"}}
    with subprocess.Popen([*COMMAND, "--out", "out"], **streams) as run:
        try:
            os.close(terminal)
            shown = b""
            while b"population" not in shown:
                shown += os.read(window, 4096)
            os.close(window)
            run.send_signal(signal.SIGHUP)
            run.wait(120)
        finally:
            run.kill()
    assert wildkin.load("out/world.wildkin").tick > 0
    assert Path("out/report.html").exists()


def test_it_says_how_to_carry_on_though_nothing_reads_its_summary():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(COMMAND, env=os.environ | {"TERM": "dumb"}, **pipes) as run:
        try:
            assert any(line.startswith("Running") for line in run.stderr)
            run.stdout.close()
            run.send_signal(signal.SIGINT)
            assert "wildkin run interrupted-1.wildkin" in run.stderr.read()
        finally:
            run.kill()


def test_ctrl_c_again_and_again_costs_none_of_the_results():
    status, summary, err = interrupted("--out", "out", keep_pressing=True)
    assert status in (130, -signal.SIGINT)  # a press as Python exits ends it; a shell shows 130
    assert "wildkin run out/world.wildkin" in err
    assert "--format" not in err
    assert wildkin.load("out/world.wildkin").digest() == summary["digest"]
    assert len(pl.read_parquet("out/creatures.parquet")) == summary["population"]
    assert json.loads(Path("out/run.json").read_text("utf-8"))["interrupted"] is True
    assert "stopped early" in Path("out/report.html").read_text(encoding="utf-8")


def test_ctrl_c_keeps_the_run_that_would_have_been_replaced(cli):
    cli("run", "tiny.toml", "--seed", 9, "--ticks", 5, "--out", "out")
    before = {path: path.read_bytes() for path in Path("out").iterdir()}
    _, summary, err = interrupted("--out", "out", "--replace")
    assert "wildkin run out/interrupted-1/world.wildkin" in err
    assert wildkin.load(summary["save"]).digest() == summary["digest"]
    assert len(pl.read_parquet("out/interrupted-1/founders.parquet")) == 60
    hint = shlex.split(err.splitlines()[-1])
    assert cli(*hint[1:], "--ticks", 1, "--json").json["tick"] == summary["tick"] + 1
    assert {path: path.read_bytes() for path in before} == before
