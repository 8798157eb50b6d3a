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

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows can't send SIGINT to one process")
ENDLESS = 10**12


def interrupted(*words, keep_pressing=False):
    """Start a run that would never end, and press Ctrl-C once it says that it is running."""
    # A test run in the background would otherwise pass on its deafness to SIGINT.
    start = (
        "import signal, wildkin.cli;"
        "signal.signal(signal.SIGINT, signal.default_int_handler); wildkin.cli.main()"
    )
    command = [sys.executable, "-c", start, "run", "tiny.toml", f"--ticks={ENDLESS}", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, *words], env=os.environ | {"TERM": "dumb"}, **pipes) as run:
        try:
            assert any(line.startswith("Running") for line in run.stderr)
            run.send_signal(signal.SIGINT)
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
