import csv
import json
import re
import shlex
import sys
from pathlib import Path

import numpy as np
import polars as pl
import pytest
import tomlkit
from scipy import stats

import wildkin
from tests.disks import room_for
from tests.test_docs import blocks
from wildkin import WildkinError
from wildkin.lab.sweep import estimates, running, trial
from wildkin.lab.sweep.design import Design
from wildkin.lab.sweep.experiment import read_experiment
from wildkin.lab.sweep.folder import Folder, reserve_sweep
from wildkin.lab.sweep.report import findings, write_report
from wildkin.lab.sweep.trial import Trial

SHORT = ("sweep", "tiny.toml", "--out", "out", "--minutes", 0.02, "--vary", "body.mass=10,20")
FLOOD = {"command": "paint_terrain", "minute": 0, "terrain": "grass", "x": 3, "y": 3}
PLANT = {"command": "place_spawner", "minute": 0.01, "spawner": "tree", "x": 3, "y": 3}
BARREN = {"breeding.cost": 1000, "body.life_span": 4}


def sweep(vary=None, **options):
    usual = {"out": "out", "replicates": 2, "minutes": 0.05}
    return wildkin.sweep("tiny.toml", vary, **usual | options)


def test_each_runs_command_repeats_it_even_if_it_stopped_at_an_extinction(ran, cli):
    vary = {"body.life_span": [4, "speed", 100], "about": ['it\'s $(so) "odd", = x']}
    runs = sweep(
        vary, overrides={"breeding.cost": 1000}, minutes=0.2, stop_on_extinction="all"
    ).runs
    assert runs["extinct"].to_list() == [True] * 4 + [False] * 2
    assert (runs["tick"] < 120).equals(runs["extinct"])
    for row in runs.filter(replicate=1).to_dicts():
        alone = cli(*shlex.split(row["command"])[1:], "--json").json
        assert all(alone[name] == row[name] for name in ("digest", "seed", "population", "tick"))


@pytest.mark.parametrize(("who", "stops"), [("mayfly", True), ("vole", False), ("hunters", False)])
def test_a_run_stops_once_those_that_it_watches_have_lived_and_died(ran, who, stops):
    mayfly = {"about": "Brief.", "body": {"life_span": 1}, "breeding": {"cost": 1000}}
    arrival = {"command": "spawn", "minute": 0.02, "kind": "mayfly", "x": 3, "y": 3, "age": 0}
    changes = {"kinds.mayfly": mayfly, "interventions": [arrival]}
    [run] = sweep(
        overrides=changes, minutes=0.1, replicates=1, stop_on_extinction=who
    ).runs.to_dicts()
    assert (run["extinct"], run["tick"]) == (stops, 30 if stops else 60)
    assert run["population"] == run["kind_vole"] > 0


def test_a_guilds_extinction_stops_a_run(ran):
    runs = sweep(overrides=BARREN, minutes=1, stop_on_extinction="grazers").runs
    assert runs["extinct"].all()
    assert runs["time"].max() <= 5


def test_a_run_has_its_whole_history_and_the_measures_of_its_world(ran):
    result = sweep(overrides={"limits.history": 2}, minutes=0.175, replicates=1)
    [run] = result.runs.to_dicts()
    assert result.history().collect()["time"].to_list() == [*range(11), 10.5]
    world = wildkin.World("tiny.toml", run["seed"])
    world.step(105)
    assert run["grazer_gene_speed"] == pytest.approx(world.creatures()["gene_speed"].mean())
    assert run["genetic_diversity"] == pytest.approx(
        wildkin.measures.diversity(world)["genetic_diversity"][0]
    )
    time = wildkin.measures.generation_time(world)["generation_time"][0]
    assert run["generation_time"] == pytest.approx(time)


def test_repeating_does_only_what_is_missing_or_damaged(ran, cli, files):
    assert cli(*SHORT, "--replicates", 2, "--json").json["new"] == 4
    Path("out/history/0-0.parquet").unlink()
    Path("out/history/1-0.parquet").write_bytes(b"PAR1")
    ran.clear()
    assert cli(*SHORT, "--replicates", 3, "--json").json["runs"] == 6
    assert sorted(ran) == [(0, 0), (0, 2), (1, 0), (1, 2)]
    cli(*SHORT, "--replicates", 3, "--out", "fresh")
    assert files("out") == files("fresh")


def test_repeating_spares_what_the_user_has_made_or_edited(ran, cli, refused):
    words = (*SHORT, "--format", "csv", "--replicates")
    assert [cli(*words, 1).status, cli(*words, 1).status] == [0, 0]
    for name in ("runs.parquet", "history/0-0.parquet", "runs.csv", "report.html"):
        path = Path("out", name)
        before = path.read_bytes() if path.exists() else b""
        pl.DataFrame({"mine": [1]}).write_parquet(path)
        assert f"{path}: would be replaced" in refused(*words, 2)
        path.write_bytes(before)
    notes = json.loads(Path("out/experiment.json").read_bytes()) | {"note": "mine"}
    mine = {"summary.csv": "mine", "resolved.toml": "# mine", "experiment.json": json.dumps(notes)}
    for name, text in mine.items():
        Path("out", name).write_text(text, "utf-8")
    assert cli(*SHORT, "--replicates", 2).status == 0
    assert all("mine" in Path("out", name).read_text("utf-8") for name in mine)
    assert not Path("out/runs.csv").exists()  # which would lack the new runs


def test_a_sweep_of_many_settings_outlives_its_scenarios_file(ran, monkeypatch):
    def set_up(*given, prepare=running.reserve_sweep):
        Path("tiny.toml").unlink()
        return prepare(*given)

    monkeypatch.setattr(running, "reserve_sweep", set_up)
    monkeypatch.setattr(Trial, "_run", lambda trial: f"seed {trial.seed}")
    with pytest.warns(RuntimeWarning, match="70 of 70 runs failed"):
        runs = sweep({"body.mass": range(10, 80)}, replicates=1).runs
    assert runs["error"].to_list() == [f"seed {seed}" for seed in runs["seed"]]


def test_carrying_on_under_other_libraries_keeps_both_on_record(ran, monkeypatch):
    sweep(replicates=1)
    monkeypatch.setattr("wildkin.lab.sweep.folder.versions", lambda: {"numpy": "99"})
    sweep(replicates=2)
    sweep(replicates=3)
    first, second = json.loads(Path("out/experiment.json").read_text("utf-8"))["versions"]
    assert (first["numpy"], second["numpy"]) == (np.__version__, "99")


def test_history_is_one_scan_even_if_settings_differ_in_their_genes(ran):
    vary = {"genes": [{}, {"bold": {"range": [0, 1]}}]}
    result = sweep(vary, out="o[u]t=1", minutes=0, format="csv")
    assert result.history().explain().count("SCAN") == 1  # each scan holds 0.4 MB
    for history in (result.history().collect(), pl.read_csv("o[u]t=1/history.csv", glob=False)):
        known = history.select("setting", "replicate", pl.col("grazer_gene_bold").is_not_null())
        assert known.rows() == [(0, 0, False), (0, 1, False), (1, 0, True), (1, 1, True)]


def test_ctrl_c_leaves_the_finished_runs_in_the_table(ran, cli, monkeypatch):
    def add_two(folder, *result, add=Folder.add):
        add(folder, *result)
        if len(ran) == 2:
            raise KeyboardInterrupt
        assert len(pl.read_parquet("out/runs.parquet")) == 1

    monkeypatch.setattr(Folder, "add", add_two)
    status, _, err = cli(*SHORT)
    assert (status, len(pl.read_parquet("out/runs.parquet"))) == (130, 2)
    assert "repeat the command" in err


def test_a_folder_that_holds_something_else_is_refused(ran, cli, refused):
    cli(*SHORT, "--replicates", 2)
    for words in ("--seed 1", "--minutes 1", "--set map.width=20", "--vary about=a", "--paired"):
        assert "holds a different experiment" in refused(*SHORT, *words.split())
    assert "with 2 replicates" in refused(*SHORT, "--replicates", 1)
    Path("tiny.toml").write_text(
        Path("tiny.toml").read_text("utf-8").replace("cost = 5", "cost = 6"), "utf-8"
    )
    assert "Its scenario differs" in refused(*SHORT)
    Path("report.html").write_text("mine", "utf-8")
    assert "holds report.html" in refused(*SHORT, "--out", ".")


def test_a_sweep_shares_its_folder_with_no_other_and_with_no_run(ran, refused):
    design = Design(*read_experiment("tiny.toml", {"replicates": 2, "minutes": 0.05}))
    with reserve_sweep(Path("out"), design):
        with pytest.raises(WildkinError, match="another Wildkin command"):
            sweep()
        assert "another Wildkin command" in refused("run", "tiny.toml", "--out", "out", "--replace")
    assert len(sweep().runs) == 2


def test_a_run_that_fails_is_recorded_and_the_rest_go_on(ran, cli):
    vary = {"interventions.0.terrain": ["water", "grass"]}
    with pytest.warns(RuntimeWarning, match="2 of 4 runs failed"):
        result = sweep(vary, overrides={"interventions": [FLOOD, PLANT]})
    runs = pl.read_parquet("out/runs.parquet")
    assert runs["error"].str.contains("is water").to_list() == [True, True, None, None]
    assert runs["digest"].is_null().equals(runs["error"].is_not_null())
    assert result.summary("population")["runs"].to_list() == [0, 2]
    write_report(result._results)
    assert "2 of the runs failed" in result.report.read_text(encoding="utf-8")


def test_a_sweep_whose_every_run_fails_is_an_error(ran, cli):
    flooded = [FLOOD | {"terrain": "water"}, PLANT]
    rules = {"extends": "tiny.toml", "interventions": flooded}
    Path("flooded.toml").write_text(tomlkit.dumps(rules), encoding="utf-8")
    status, out, err = cli("sweep", "flooded.toml", *SHORT[2:], "--json")
    assert status == 2
    assert json.loads(out)["failed"] == json.loads(out)["runs"] > 0
    assert "is water" in err


def test_a_missing_extra_names_the_command_that_installs_it(refused, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert 'pip install ".[cluster]"' in refused(*SHORT, "--scheduler", "tcp://127.0.0.1:1")


def test_users_names_stay_text_in_spreadsheets_and_in_the_report(ran, cli, monkeypatch):
    monkeypatch.setattr(running, "write_report", write_report)
    names = 'about==1+1,"<script>é, $x^$"'
    cli(*SHORT, "--vary", names, "--set", "name=<b>", "--replicates", 1, "--format", "csv")
    for name in ("runs", "summary"):
        with Path(f"out/{name}.csv").open(encoding="utf-8-sig") as file:
            assert {row["about"] for row in csv.DictReader(file)} == {"'=1+1", "<script>é, $x^$"}
    assert len(pl.read_csv("out/history.csv")) == 4 * 3
    page = Path("out/report.html").read_text(encoding="utf-8")
    assert "<script" not in page
    assert "&lt;script&gt;é" in page
    assert "<h1>&lt;b&gt;</h1>" in page


@pytest.mark.parametrize("paired", [False, True])
def test_the_summary_and_the_figures_give_scipys_intervals(ran, paired):
    result = sweep({"kinds.vole.count": [30, 60]}, replicates=4, minutes=0.15, paired=paired)
    few, many = result.runs["population"].to_numpy().reshape(2, 4)
    test = stats.ttest_rel(many, few) if paired else stats.ttest_ind(many, few, equal_var=False)
    row, alone = result.summary().row(1, named=True), stats.ttest_1samp(many, 0)
    assert (row["low"], row["high"]) == pytest.approx(alone.confidence_interval())
    gap = row["difference_low"], row["difference_high"]
    assert gap == pytest.approx(test.confidence_interval())
    bars = result.figure().axes[0].collections[0].get_segments()
    assert bars[1] == pytest.approx(np.array([[60, row["low"]], [60, row["high"]]]))
    band = result.figure(over_time=True).axes[0].collections[1].get_paths()[0].vertices
    at_the_end = band[band[:, 0] == 0.15, 1]
    assert (at_the_end.min(), at_the_end.max()) == pytest.approx((row["low"], row["high"]))


def test_keys_that_a_panel_hides_are_averaged_within_each_replicate(ran):
    vary = {"kinds.vole.count": [10, 20], "body.mass": [10, 20], "about": ["a", "b"]}
    by_count, _, by_name = sweep(vary, minutes=0).figure().axes
    assert by_count.get_lines()[1].get_xydata().tolist() == [[10, 10], [20, 20]]
    assert [bar[:, 1].tolist() for bar in by_name.collections[0].get_segments()] == [[15, 15]] * 2


def test_a_hypercubes_report_tells_the_key_that_matters_from_those_that_do_not(ran):
    vary = {"kinds.vole.count": "1..80", "body.mass": "10..20", "about": ["a", "b"]}
    result = sweep(vary, samples=12, replicates=1, minutes=0.01)
    count, mass, *names = findings(result._results, "population")
    assert count["Rank correlation"].startswith("+1")
    assert re.search(r"\(-.* to \+", mass["Rank correlation"])
    assert [row["Samples"] for row in names] == ["6", "6"]
    assert [len(it.get_lines()) for it in result.figure(over_time=True).axes] == [3, 3, 2]


def test_a_line_ends_at_the_first_stop_that_leaves_others_alive(ran):
    elder = {"about": "Lasts.", "count": 1, "body": {"life_span": 1000}}
    vary = {"kinds.elder.count": [0, 1]}
    changes = BARREN | {"kinds.elder": elder}
    result = sweep(vary, overrides=changes, minutes=0.2, stop_on_extinction="vole")
    nobody, somebody = result.figure(over_time=True).axes[0].get_lines()
    assert nobody.get_xydata()[-1].tolist() == [0.2, 0]
    assert somebody.get_xdata()[-1] * 60 == pytest.approx(result.runs["time"][2:].min())


def test_shares_and_correlations_match_published_examples():
    # Newcombe 1998, example (a): 56 of 70 against 48 of 80.
    gap = estimates.difference(np.arange(70) < 56, np.arange(80) < 48)
    assert gap == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)
    assert estimates.rank_correlation(
        np.arange(5), np.array([1, 0, 3, 2, 9])
    ).value == pytest.approx(0.8)


@pytest.mark.filterwarnings("ignore:The runs end at")
def test_the_examples_in_the_docs_work(ran, cli):
    scenario, experiment = blocks("docs/research/sweeps.md", "toml")
    Path("drought.toml").write_text(scenario, "utf-8")
    Path("experiment.toml").write_text(experiment, "utf-8")
    small = ["--replicates=1", "--minutes=0.002", "--set=map.width=16", "--set=map.height=16"]
    commands = [
        line for block in blocks("docs/research/sweeps.md", "sh") for line in block.splitlines()
    ]
    for command in (it for it in commands if it.startswith("wildkin") and "--sched" not in it):
        words = shlex.split(command.replace("--samples 40", "--samples 2"))[1:]
        assert cli(*words, *small, "--json").json["failed"] == 0
    [code] = blocks("docs/research/sweeps.md", "python")
    exec(code.replace("replicates=10", "replicates=1").replace("minutes=5", "minutes=0.002"), {})


@pytest.mark.parametrize("size", [0, 3000, 20_000])
def test_a_full_disk_stops_a_sweep_with_one_message_and_it_carries_on(ran, cli, files, size):
    words = ("sweep", "tiny.toml", "--replicates", 3, "--minutes", 0.1, "--format", "csv", "--out")
    cli(*words, "whole")
    with room_for(size):
        status, _, err = cli(*words, "out")
    assert status == 2
    assert err.endswith(
        "Make room on that disk. Finished runs are kept: repeat this to carry on.\n"
    )
    assert cli(*words, "out").status == 0
    assert files("out") == files("whole")
    assert not list(Path("out").rglob("*.part"))


def test_a_run_whose_seed_has_no_ground_for_a_spawner_is_not_averaged_with_the_rest():
    small = {"map.width": 24, "map.height": 24}
    is_water = wildkin.World("wild", 4, overrides=small).terrain() == "water"
    place = (np.argwhere(is_water)[0] + 0.5)[::-1]
    scenario = wildkin.load_scenario("wild", small | {"spawners.apple_tree.at": [place]})
    with pytest.raises(WildkinError, match=r"with seed 4, .* is water"):
        trial.StrictSimulation(scenario, 4)
