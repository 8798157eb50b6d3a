import os
import signal
import subprocess
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import polars as pl
import pytest

from tests.test_public import assert_listed, files_in
from wildkin.experiments import classics, coevolution, runs
from wildkin.experiments.claims import AtLeast, Claim
from wildkin.experiments.classics import holling
from wildkin.experiments.coevolution import arms
from wildkin.experiments.experiment import combined


@pytest.fixture
def brief(monkeypatch):
    """The real experiment, cut to a few simulated seconds."""
    short = {name: partial(arm, minutes=1 / 3) for name, arm in arms.ARMS.items()}
    monkeypatch.setattr(coevolution, "REPRODUCTION", replace(coevolution.REPRODUCTION, arms=short))


@pytest.mark.usefixtures("brief")
def test_json_and_files_agree_and_failing_claims_are_no_error(cli):
    found = cli(
        "reproduce", "coevolution", "--replicates=6", "--seed=7", "--out=out", "--json"
    ).json
    assert (found["seed"], found["replicates"]) == (7, 6)
    assert found["verdicts"]["holds"] > 0 < found["verdicts"]["fails"]
    assert pl.read_csv("out/claims.csv").to_dicts() == found["claims"]
    scarce = pl.read_parquet("out/measures.parquet").filter(arm=arms.SCARCE)
    assert scarce["seed"].to_list() == list(range(7, 13))
    assert scarce["population"].median() == found["claims"][1]["ours_median"]
    assert set(pl.read_parquet("out/series.parquet")["arm"]) == set(arms.ARMS)
    page = Path("out/report.html").read_text(encoding="utf-8")
    assert page.count('class="verdict fails"') == found["verdicts"]["fails"]
    assert "wildkin reproduce coevolution --replicates 6 --seed 7" in page
    public = {"--json": found, "files": files_in("out"), "claims.csv": found["claims"][0]}
    assert_listed("reproduce", public)


@pytest.mark.usefixtures("brief")
@pytest.mark.slow
def test_any_number_of_workers_prints_the_same_and_one_tuning_seed_proves_nothing(cli):
    words = "reproduce", "coevolution", "--replicates", 1, "--seed", 1, "--workers"
    one, two = cli(*words, 1), cli(*words, 2)
    assert (one.status, one.out) == (0, two.out)
    assert "are for tuning" in one.out
    assert "Verdicts: too few replicates" in one.out


@pytest.mark.usefixtures("brief")
def test_it_replaces_an_earlier_reproduction_but_no_other_results(cli, refused):
    words = "reproduce", "coevolution", "--replicates", 1, "--out", "out"
    Path("out").mkdir()
    Path("out/report.html").write_text("Earlier.", "utf-8")
    assert "already holds report.html" in refused(*words)
    Path("out/claims.csv").touch()
    assert "report.html: would be replaced" in refused(*words)
    assert cli(*words, "--replace").status == 0
    assert cli(*words).status == 0
    with Path("out/claims.csv").open("ab") as claims:
        claims.write(b"My own claim")
    assert "claims.csv: would be replaced" in refused(*words)
    cli("run", "tiny.toml", "--ticks", 5, "--out", "out", "--replace")
    assert "already holds the run of tiny" in refused(*words)


@pytest.mark.usefixtures("brief")
def test_repeating_it_does_only_the_runs_that_were_not_finished(cli, monkeypatch):
    def here(jobs, _, on_done):
        for job in jobs:
            if len(done) == stop_at:
                raise KeyboardInterrupt
            done.append(job())
            on_done(done[-1])

    monkeypatch.setattr(runs, "in_parallel", here)
    monkeypatch.setattr("wildkin.experiments.reproduce.write_page", lambda *_, **__: None)
    words, done, stop_at = ("reproduce", "coevolution", "--replicates", 1, "--out"), [], 1
    assert cli(*words, "out").status == 130
    stop_at = None
    assert cli(*words, "out").status == 0
    assert len(done) == len(arms.ARMS)
    cli(*words, "whole")
    found, whole = (
        {it.name: it.read_bytes() for it in Path(at).iterdir()} for at in ("out", "whole")
    )
    assert found == whole


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("evolution", "Choose from: beyond, classics, coevolution"),
        ("pool", "is not a reproduction"),
        ("coevolution --replicates 0", "--replicates must be from 1"),
        ("coevolution --workers 0", "--workers must be from 1"),
        ("coevolution --seed -1 --out out", "--seed must be from 0"),
        (f"coevolution --seed {2**63 - 1} --replicates 2", "--seed must be from 0"),
        ("coevolution --out tiny.toml", "Choose another --out"),
    ],
)
def test_bad_input_is_refused_before_any_run(refused, monkeypatch, words, message):
    monkeypatch.setattr(runs, "in_parallel", lambda *_: pytest.fail("It began to run."))
    assert message in refused("reproduce", *words.split())


@pytest.mark.skipif(os.name == "nt", reason="Windows has no process groups to signal")
@pytest.mark.parametrize("is_by_terminal", [True, False])
@pytest.mark.slow
def test_ctrl_c_or_kill_ends_every_worker_quietly_and_writes_no_results(is_by_terminal, refused):
    # A test run in the background would otherwise pass on its deafness to SIGINT.
    start = (
        "import signal, wildkin.cli, wildkin.lab.progress as p; p.SECONDS_BETWEEN_LINES = 0;"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from wildkin.experiments.coevolution import ARMS; from functools import partial;"
        "ARMS.update({n: partial(a, minutes=1e6 if i else 1/6) "
        "for i, (n, a) in enumerate(ARMS.items())}); wildkin.cli.main()"
    )
    command = [sys.executable, "-c", start, "reproduce", "coevolution", "--workers=2", "--out=out"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    environment = os.environ | {"TERM": "dumb"}
    with subprocess.Popen(command, env=environment, start_new_session=True, **pipes) as run:
        try:
            assert any(line.startswith("Running: 1 of") for line in run.stderr)
            if is_by_terminal:
                os.killpg(run.pid, signal.SIGINT)
            else:
                run.terminate()
            # The pipes close only once the workers, which share them, are gone.
            out, err = run.communicate(timeout=120)
        finally:
            run.kill()
    assert (run.returncode, out, err.strip()) == (130, "", "")
    assert [path.name for path in Path("out").iterdir()] == ["wildkin-checkpoint"]
    assert "holds unfinished work" in refused("reproduce", "orphibs", "--out=out")


def test_only_runs_the_chosen_part_and_refuses_any_other(cli, refused, monkeypatch):
    def part(name):
        arms = {name: partial(holling.trials, handling=10, minutes=1)}
        return replace(holling.PART, arms=arms, claims=lambda _: (), tables=lambda _: ())

    def claims(runs):
        return [Claim(claim="", paper="", measure="", ours=runs.of("b", "attack"), rule=AtLeast(1))]

    parts = {"a": part("a"), "b": replace(part("b"), claims=claims, charts=lambda _: ())}
    monkeypatch.setattr(classics, "REPRODUCTION", combined("", "", parts))
    assert cli("reproduce", "classics", "--only=b", "--replicates=1", "--out=out").status == 0
    assert pl.read_parquet("out/measures.parquet")["arm"].to_list() == ["b"]
    assert "reproduce classics --only b" in Path("out/report.html").read_text(encoding="utf-8")
    assert "'c' is not a part of classics. Choose from: a, b." in refused(
        "reproduce", "classics", "--only=c"
    )
    assert "leave out --only" in refused("reproduce", "garden", "--only=c")
