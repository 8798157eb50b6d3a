"""A user's setup, measures, logs and parameters in a sweep."""

import random
import re
import shlex
import sys
import threading
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import wildkin
from tests.test_docs import blocks
from wildkin import WildkinError, measures
from wildkin.commands import Spawn
from wildkin.lab.sweep.report import write_report

sweep = partial(wildkin.sweep, "tiny.toml", replicates=2, minutes=0.05, out="out")
pytestmark = pytest.mark.usefixtures("ran")

CODE = """
from wildkin.commands import Spawn
print("loading")

def warm(view):
    view["fever"] += view.dt

def setup(world):
    world.apply(Spawn(kind="vole", x=12, y=12, count=world.parameters["extra"]))
    world.add_column("fever")
    world.add_system(warm)

LOG = {"fever": "fever", "alive": lambda world: world.population}
MEASURES = {
    "hot": "mean(fever, since=1)",
    "sort": lambda world: type(world.parameters["dose"]).__name__,
}
"""


@pytest.fixture(autouse=True)
def _with_parameters(_in_a_folder_with_a_tiny_scenario):
    with Path("tiny.toml").open("a", encoding="utf-8") as file:
        file.write('parameters = { extra = 1, dose = 0.5, label = "a", on = false }\n')


def replayed(row, **overrides):
    world = wildkin.World("tiny.toml", row["seed"], overrides=overrides)
    world.step(row["tick"])
    return world


def test_a_setup_reads_a_varied_parameter_and_each_run_has_fresh_closures():
    calls = []

    def setup(world):
        calls.append(world.seed)
        world.apply(Spawn(kind="vole", x=12, y=12, count=world.parameters["extra"]))

    asked = {"calls": lambda _: len(calls), "ids": lambda it: it.creatures()["id"].max()}
    runs = sweep({"parameters.extra": [1, 9]}, setup=setup, measures=asked, minutes=0).runs
    assert runs["population"].to_list() == [61, 61, 69, 69]
    assert (runs["calls"].to_list(), calls) == ([1] * 4, [])
    assert runs["ids"][2] - runs["ids"][0] == 8
    assert runs["command"].str.starts_with("# No command repeats").all()


def test_what_a_measure_may_return():
    def by_setting(*values):
        return lambda world: values[world.parameters["extra"]]

    asked = {
        "mixed": by_setting(1, 2.5),
        "flag": by_setting(np.True_, None),
        "cell": by_setting(pl.DataFrame({"a": [3]}), pl.Series([4])),
        "lost": by_setting(np.float32("nan"), pl.Series([], dtype=pl.Int64)),
        "word": by_setting("=a", 1),
        "pair": by_setting(None, {"a": -1, "b": np.array([0.5])}),
        "voles": "kind_vole",
    }
    result = sweep({"parameters.extra": [0, 1]}, measures=asked, replicates=1, minutes=0)
    expected = {"mixed": [1.0, 2.5], "flag": [True, None], "cell": [3, 4], "lost": [None, None]}
    expected |= {"word": ["=a", "1"], "pair_a": [None, -1], "pair_b": [None, 0.5]}
    assert result.runs.select(*expected, "voles").equals(
        pl.DataFrame(expected | {"voles": [60, 60]}).cast({"lost": pl.Float64})
    )
    assert "pair" not in result.runs
    assert set(result.summary()["measure"]) == {*expected, "voles"} - {"word"}


def test_a_measure_takes_the_place_of_a_column_with_its_name():
    asked = {
        "population": lambda it: -it.population - it.seed % 7,
        "grazers": "min(births)",
        "clock": "max(clock, until=1)",
        "built_in": "population",
        "window": "mean(population, until=0)",
    }
    result = sweep(measures=asked, log={"clock": lambda it: it.time})
    runs = result.runs
    assert runs["population"].equals(-runs["built_in"] - runs["seed"] % 7)
    assert runs.select("grazers", "clock", "window").rows() == [(0, 1, 60)] * 2
    assert result.history().collect()["grazers"].min() > 0
    summary = result.summary("population").row(0, named=True)
    assert summary["low"] < summary["mean"] < summary["high"] < 0  # a head count's is cut at 0
    assert [result._results.line_of(it) for it in ("population", "grazers")] == [None, "births"]


def test_a_runs_random_numbers_follow_its_seed():
    def drawn(world):
        ids = pl.int_range(10**6, eager=True)
        return {"python": random.random(), "numpy": np.random.random(), "polars": ids.sample()}

    one, other = (sweep(measures=drawn, minutes=0, out=out).runs for out in "ab")
    assert one.equals(other)
    assert one.select(pl.col("^drawn_.*$").n_unique()).row(0) == (2, 2, 2)
    own = np.random.default_rng(0)
    with pytest.warns(RuntimeWarning, match="generator that the measure 'same' uses"):
        sweep(measures={"same": lambda _: own.random()}, minutes=0)


def test_a_window_has_every_row_though_the_world_thins_its_history():
    limits = {"limits.history": 8, "limits.census": 8, "time.history_interval": 0.1}
    asked = ["mean(clock)", "mean(kind_vole)", "mean(population)"]
    runs = sweep(overrides=limits, log={"clock": lambda it: it.tick}, measures=asked, minutes=0.1)
    for clock, voles, everyone in runs.runs.select(asked).rows():
        assert (clock, voles) == (30, everyone)


def divide(world):
    return 1 / world.parameters["extra"]


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"setup": divide}, r"setup failed: test_own_code.py, line \d+: Zero.*in: return 1 / "),
        ({"measures": {"odd": lambda it: divide(it) + 1}}, "measure 'odd' failed.*return 1 / "),
        ({"measures": {"odd": lambda it: it.parameters["extra"] or sys.exit(3)}}, "SystemExit: 3"),
        ({"measures": {"odd": lambda it: it.parameters["extra"] or [1]}}, "returned a list"),
        (
            {"measures": {"a": lambda it: it.parameters["extra"] or it.parameters["dos"]}},
            "mean dose",
        ),
        ({"measures": {"kind": lambda it: it.parameters["extra"] or {"vole": 1}}}, "kind_vole is"),
        ({"log": {"odd": lambda it: it.tick and divide(it)}}, "log 'odd' failed at tick 10.*Zero"),
    ],
)
@pytest.mark.filterwarnings("ignore:Varying")
def test_a_function_that_fails_fails_its_own_run_by_name(options, error):
    with pytest.warns(RuntimeWarning, match="1 of 2 runs failed"):
        runs = sweep({"parameters.extra": [0, 1]}, replicates=1, **options).runs
    failed, other = runs["error"]
    assert re.search(error, failed), failed
    assert other is None


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"setup": 3}, "setup must be a function"),
        ({"setup": lambda: 0}, "must take one argument"),
        ({"measures": {"a": lambda _, lock=threading.Lock(): 0}}, "send the measure 'a'"),  # noqa: B008
        ({"measures": {"seed": divide}}, "seed is a column that every sweep needs"),
        ({"measures": {"=1+1": divide}}, "can't have the name"),
        ({"measures": [lambda _: 0]}, "Give a table of names"),
        ({"measures": ["a=births", "a=deaths"]}, "has the name a twice"),
        ({"measures": {"a": "birhts"}}, "Did you mean births"),
        ({"measures": ["mean(grazrs)"]}, "Did you mean grazers"),
        ({"measures": ["mean(grazers, since=60)"]}, "a run ends at 3 s"),
        ({"measures": ["mean(grazers, 1)"]}, "takes a column of history"),
        ({"measures": ["heritabilty()"]}, "Did you mean heritability"),
        ({"measures": ["heritability(gene=sped)"]}, "Did you mean speed"),
        ({"measures": ["heritability(sinse=1)"]}, "Did you mean since"),
        ({"measures": ["heritability(kind=vole, gene=sped)"]}, "no gene sped with kind=vole"),
        ({"measures": ["heritability(since=soon)"]}, "since must be a number"),
        ({"measures": ["selection()"]}, "Name one after a dot"),
        ({"measures": ["diversity(by=guild).shannon"]}, "a row for each guild"),
        ({"measures": ["newick()"]}, "newick is not a measure"),
        ({"measures": ["fst(open('made', 'w'))"]}, "must be words, numbers"),
        ({"log": ["enrgy"]}, "Did you mean energy"),
        ({"log": {"eggs": divide}}, "already a column of history"),
        ({"vary": {"parameters.doze": [1, 2]}}, "Did you mean dose"),
        ({"vary": {"parameters.dose": [1, "high"]}}, "must be a number"),
    ],
)
def test_a_mistake_is_refused_before_the_first_run(options, error):
    with pytest.raises(WildkinError, match=error):
        sweep(**options)
    assert [path.name for path in Path().iterdir()] == ["tiny.toml"]


def test_built_in_measures_windows_and_logs_need_no_code():
    Path("experiment.toml").write_text(
        """
        scenario = "tiny.toml"
        log = { pace = "gene_speed", variety = "diversity().genetic_diversity" }
        [measures]
        h2 = "heritability(kind=vole, gene=speed)"
        sides = "fst({west: [0, 0, 12, 24], east: [12, 0, 24, 24]})"
        voles = "mean(kind_vole, since=5, until=10)"
        least = "min(variety)"
        """,
        "utf-8",
    )
    result = wildkin.sweep("experiment.toml", replicates=1, minutes=0.5, out="out")
    [row], history = result.runs.to_dicts(), result.history().collect()
    world, sides = replayed(row), {"west": (0, 0, 12, 24), "east": (12, 0, 24, 24)}
    expected = {
        "h2": measures.heritability(world)["heritability"].item(),
        "sides": measures.fst(world, sides)["fst"].item(),
        "voles": world.history()["population"][5:11].mean(),
        "least": history["variety"].min(),
        "variety": row["genetic_diversity"],
        "pace_vole": world.creatures()["gene_speed"].mean(),
    }
    assert None not in expected.values()
    assert {name: row[name] for name in expected} == pytest.approx(expected, abs=1e-6)
    assert (history["variety"].n_unique(), row["digest"]) == (
        pytest.approx(31, abs=9),
        world.digest(),
    )


def test_the_command_repeats_a_run_with_its_file(cli):
    Path("mine.py").write_text(CODE, "utf-8")
    words = "--vary=parameters.dose=1.0,2", "--set=parameters.extra=5", "--code=mine.py", "--json"
    cli("sweep", "tiny.toml", *words, "--replicates=1", "--minutes=0.05", "--out=out").json  # noqa: B018
    runs = pl.read_parquet("out/runs.parquet")
    assert runs["sort"].to_list() == ["float", "int"]
    for row in runs.to_dicts():
        again = cli(*shlex.split(row["command"])[1:], "--json").json
        assert again["digest"] == row["digest"]
        assert again["measures"] == {"hot": row["hot"], "sort": row["sort"]}
        assert row["hot"] == pytest.approx(2, abs=0.2)


def test_a_run_with_code_carries_on_from_its_save(cli, monkeypatch):
    monkeypatch.setattr("wildkin.lab.reports.run_report.write_report", lambda *_: None)
    Path("mine.py").write_text(CODE, "utf-8")
    run = partial(cli, "run", "--code=mine.py", "--json")
    whole = run("tiny.toml", "--ticks=40", "--out=whole").json
    run("tiny.toml", "--ticks=15", "--out=parts")
    parts = run("parts/world.wildkin", "--ticks=25", "--out=parts").json
    assert (parts["digest"], parts["measures"]) == (whole["digest"], whole["measures"])
    history = pl.read_parquet("parts/history.parquet")
    assert history.equals(pl.read_parquet("whole/history.parquet"))
    assert history["alive"].to_list()[1:] == history["population"].to_list()[1:]


def test_an_experiment_runs_no_code(refused):
    Path("mine.py").write_text("open('ran', 'w')", "utf-8")
    Path("experiment.toml").write_text('scenario = "tiny.toml"\ncode = "mine.py"', "utf-8")
    assert "--code FILE.py" in refused("check", "experiment.toml")


def test_resuming_notices_other_code_and_loses_nothing(ran, files):
    def times(factor):
        return {"many": lambda world: factor * world.population}

    with pytest.warns(RuntimeWarning, match="2 of 2 runs failed"):
        sweep(measures=times(None))
    sweep(measures=times(2))  # no run was kept, so the function could be mended
    before, _ = files("out"), ran.clear()
    for other, change in (times(3), "has changed"), ({}, "is gone"):
        with pytest.raises(WildkinError, match=f"the measure 'many' {change}"):
            sweep(measures=other)
    assert files("out") == before
    runs = sweep(measures=times(2) | {"most": "max(population)"}, replicates=3).runs
    assert (len(ran), runs["most"].count()) == (1, 3)
    assert runs["many"].to_list() == (2 * runs["population"]).to_list()


@pytest.mark.slow
def test_a_report_has_each_kind_and_a_phase_plot():
    shrew = {"kinds.shrew": {"about": "Smaller.", "count": 9}}
    result = sweep(overrides=shrew, measures={"debt": lambda it: -it.population - it.seed % 7})
    assert result.summary()["low"].item() < result.summary()["mean"].item() < 0
    write_report(result._results)
    page = result.report.read_text("utf-8")
    assert all(it in page for it in ("The number of shrew over time", "Phase plot", "<h2>debt<"))
    first = result.history().filter(replicate=0).collect()
    drawn = result.phase().axes[0].lines[0].get_xydata()
    assert drawn.tolist() == first.select("kind_vole", "kind_shrew").to_numpy().tolist()


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Varying")
def test_the_examples_in_the_docs_work(cli):
    def small(text):
        return re.sub(r"minutes( ?=? ?)5", r"minutes\g<1>0.1", text).replace("since=120", "since=1")

    page = partial(blocks, "docs/research/own-code.md")
    (experiment, scenario), (script, tables) = page("toml"), page("python")
    Path("experiment.toml").write_text(small(experiment), "utf-8")
    Path("fever.toml").write_text(scenario, "utf-8")
    Path("fever.py").write_text(script.partition("result =")[0] + tables, "utf-8")
    lines = ["wildkin sweep experiment.toml --out one", *small("".join(page("sh"))).splitlines()]
    for line in lines:
        once = ["--replicates=1"] * ("sweep" in line)
        assert not cli(*shlex.split(line)[1:], *once, "--json").json.get("failed")
    exec(small(script).replace("out=", "replicates=1, out="), names := {})
    low, high = names["result"].runs["worst"]
    assert high == pytest.approx(2 * low) != 0
