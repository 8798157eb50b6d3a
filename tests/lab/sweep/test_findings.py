"""What a sweep's summary, figures and notes lead a reader to believe."""

import html
import re
import shlex
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import wildkin
from wildkin.lab.sweep import estimates, report, trial
from wildkin.lab.sweep.report import _interval, findings, write_report

CHILDLESS = {"breeding.cost": 1000}
BARREN = CHILDLESS | {"body.life_span": 4}
ELDER = {
    "about": "Lasts.",
    "count": 1,
    "body": {"life_span": 1000, "starves": False},
    "diet": {"plants": 0, "prey": 1},
}


def sweep(vary=None, **options):
    usual = {"out": "out", "replicates": 2, "minutes": 0.1}
    return wildkin.sweep("tiny.toml", vary, **usual | options)


def pairs(both, ours, theirs, neither):
    return np.repeat(
        np.array([[1, 1], [1, 0], [0, 1], [0, 0]], bool), [both, ours, theirs, neither], 0
    ).T


def test_a_paired_difference_of_shares_matches_a_published_example():
    # Newcombe 1998, on paired data: method 10.
    gap = estimates.paired_difference(*pairs(36, 12, 2, 0))
    assert gap == pytest.approx((0.2, 0.0569, 0.3404), abs=1e-4)


@pytest.mark.parametrize("chances", [(0.05, 0.85, 0.02, 0.08), (0.4, 0.1, 0, 0.5)])
def test_its_interval_covers_the_truth_with_few_replicates(chances):
    tables = [cells for cells in product(range(7), repeat=4) if sum(cells) == 6]
    gaps = (estimates.paired_difference(*pairs(*cells)) for cells in tables)
    covers = [gap.low <= chances[1] - chances[2] <= gap.high for gap in gaps]
    assert stats.multinomial.pmf(tables, 6, chances) @ covers > 0.93


def test_two_pairs_that_agree_do_not_prove_an_extinction(ran):
    vary = {"body.life_span": [100, 4]}
    result = sweep(vary, overrides=CHILDLESS, paired=True, stop_on_extinction="all")
    row = result.summary("extinct").row(1, named=True)
    assert row["difference"] == row["difference_high"] == 1
    assert row["difference_low"] < 0.1


def test_no_interval_of_a_head_count_goes_below_zero(ran):
    result = sweep(overrides=BARREN | {"kinds.vole.count": 3}, minutes=0.05, replicates=3)
    counts = result.runs["population"].to_numpy()
    assert estimates.mean(counts).low < 0
    assert result.summary("population")["low"][0] == 0
    assert result.figure().axes[0].collections[0].get_segments()[0][0, 1] == 0


def heights(figure):
    """Of all its bands and bars."""
    drawn = (it for axes in figure.axes for it in axes.collections)
    return np.concatenate([path.vertices[:, 1] for it in drawn for path in it.get_paths()])


def test_no_interval_passes_a_genes_range_or_the_cap_on_numbers(ran):
    one = {"kinds.vole.count": 1, "genes.spots": {"range": [2, 3]}}
    result = sweep({"about": ["a", "b"]}, overrides=one, minutes=0.01)
    assert estimates.mean(result.runs["grazer_gene_spots"][:2].to_numpy()).high > 3
    gene = result.summary("grazer_gene_spots")
    assert (gene["low"].min(), gene["high"].max()) == (2, 3)
    assert -1 <= gene["difference_low"][1] < gene["difference_high"][1] <= 1
    for over_time in (False, True):
        drawn = heights(result.figure("grazer_gene_spots", over_time=over_time))
        assert (drawn.min(), drawn.max()) == (2, 3)
    few = BARREN | {"kinds.vole.count": 3, "limits.population": 3}
    result = sweep(overrides=few, minutes=0.04, replicates=2, out="few")
    assert estimates.mean(result.runs["population"].to_numpy()).high > 3
    assert result.summary("population")["high"][0] == heights(result.figure()).max() == 3


def test_a_range_that_an_intervention_widens_does_not_cut_an_interval_short(ran):
    wider = {"minute": 0, "command": "configure", "overrides": {"genes.spots.range": [-90, 90]}}
    changes = {"kinds.vole.count": 1, "genes.spots": {"range": [2, 3]}, "interventions": [wider]}
    result = sweep(overrides=changes, minutes=0.01)
    expected = estimates.mean(result.runs["grazer_gene_spots"].to_numpy())
    assert result.summary("grazer_gene_spots").select("mean", "low", "high").row(0) == expected


def test_settings_that_share_their_seeds_are_not_pooled_as_if_independent(ran):
    changes = {"kinds.vole.count": 1, "genes.spots": {"range": [-90, 90], "start": [0, 1]}}
    vary = {"body.mass": list(range(10, 19))}
    with pytest.warns(RuntimeWarning, match="body.mass changed no outcome"):
        result = sweep(vary, overrides=changes, minutes=0.01, paired=True)
    drawn = heights(result.figure("grazer_gene_spots", over_time=True))
    _, *ends = estimates.mean(result.runs["grazer_gene_spots"][:2].to_numpy())
    assert [drawn.min(), drawn.max()] == pytest.approx(ends, abs=1e-4)


def test_a_paired_difference_that_leaves_runs_out_says_so(ran, monkeypatch):
    def unless_lost(self, run=trial.Trial._run):
        if (self.labels["setting"], self.labels["replicate"]) in {(1, 0), (2, 0), (2, 1)}:
            raise wildkin.WildkinError("lost")
        return run(self)

    options = {"paired": True, "minutes": 0, "measures": ["genetic_diversity"]}
    vary = {"kinds.vole.count": [3, 4, 5]}
    whole = sweep(vary, **options, out="whole")
    assert "pair" not in str(
        [findings(whole._results, "genetic_diversity"), *report.cautions(whole._results)]
    )
    monkeypatch.setattr(trial.Trial, "_run", unless_lost)
    with pytest.warns(RuntimeWarning, match="3 of 6 runs failed"):
        result = sweep(vary, **options)
    first, second = result.runs.filter(replicate=1)["genetic_diversity"][:2]
    assert result.summary()["pairs"].to_list() == [None, 1, 0]
    cells = [row["Against the first"] for row in findings(result._results, "genetic_diversity")]
    assert cells == ["", f"{second - first:+.3g} from 1 pair", "no pairs"]
    assert "need not equal the difference between the two means" in str(
        [*report.cautions(result._results)]
    )
    assert result.runs["versions"].null_count() == 0


def test_each_run_has_its_workers_versions_and_a_difference_is_shown(ran, monkeypatch):
    ours = trial.versions()
    assert f"numpy {np.__version__}, " in sweep(replicates=1, minutes=0).runs["versions"][0]
    monkeypatch.setattr(trial, "versions", lambda: ours | {"platform": "Plan9 mips"})
    result = sweep(replicates=3, minutes=0, measures=["population"])
    assert result.runs["versions"].str.ends_with("Plan9 mips").to_list() == [False, True, True]
    [caution] = (it for it in report.cautions(result._results) if "differed" in it)
    assert f"1 run had platform {ours['platform']}" in caution
    assert "2 runs had platform Plan9 mips" in caution
    assert "numpy" not in caution


def test_a_perfect_order_of_four_samples_is_no_proof():
    rho = estimates.rank_correlation(np.arange(4), np.arange(4))
    assert rho.low < 0 < rho.value == rho.high


def test_extinctions_are_plotted_over_time_with_wilsons_band(ran):
    result = sweep(
        overrides=BARREN | {"kinds.vole.count": 2}, replicates=4, stop_on_extinction="all"
    )
    [axes] = result.figure("extinct", over_time=True).axes
    minutes, shares = axes.get_lines()[0].get_data()
    ends = result.runs["time"].to_numpy() / 60
    assert len(set(ends)) > 1
    assert shares.tolist() == [(ends <= minute).mean() for minute in minutes]
    band = axes.collections[0].get_paths()[0].vertices
    assert band[band[:, 0] == 0, 1].max() == pytest.approx(0.4899, abs=1e-4)


def test_a_guild_that_died_out_stays_at_zero_and_panels_share_their_time_axis(ran):
    vary = {"about": ["a"], "body.life_span": [4, 100]}
    changes = CHILDLESS | {"kinds.elder": ELDER}
    result = sweep(vary, overrides=changes, minutes=0.2, stop_on_extinction="grazers")
    assert result.runs["extinct"].to_list() == [True, True, False, False]
    brief, _ = result.figure("grazers", over_time=True).axes
    assert brief.get_lines()[0].get_xydata()[-1].tolist() == [0.2, 0]
    brief, lasting = result.figure("hunters", over_time=True).axes
    assert brief.get_lines()[0].get_xdata()[-1] < 0.1
    assert brief.get_xlim() == lasting.get_xlim()


def test_cautions_are_given_only_where_they_apply(ran):
    assert not list(report.cautions(sweep(replicates=5, minutes=0)._results))
    result = sweep(overrides=BARREN, stop_on_extinction="all", measures=["grazer_age"], out="gone")
    write_report(result._results)
    page = result.report.read_text(encoding="utf-8")
    for words in (
        "under 5 replicates",
        "2 of the runs stopped",
        "2 of the runs have no grazer_age",
    ):
        assert words in page


def test_the_terminal_has_every_measure_whole_intervals_and_the_cautions(ran, cli):
    words = "--vary genetics.mutation_rate=0,0.5 --replicates 2 --set limits.population=60"
    out = cli("sweep", "tiny.toml", *words.split(), "--minutes", 0.4, "--out", "out").out
    assert "genetic_diversity, as runs ended" in out
    assert all(line.count("(") == line.count(")") for line in out.splitlines())
    assert "4 of the runs had births refused" in out


def test_two_keys_fit_80_columns_with_nothing_broken_or_left_out(ran, cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    words = "--vary genetics.mutation_rate=0,0.5 --vary kinds.vole.count=40,60 --replicates 2"
    out = cli("sweep", "tiny.toml", *words.split(), "--minutes", 0.2, "--out", "out").out
    vary = {"genetics.mutation_rate": [0, 0.5], "kinds.vole.count": [40, 60]}
    for row in findings(sweep(vary, minutes=0.2)._results, "genetic_diversity"):
        rate, count, *cells = map(re.escape, row.values())
        assert all(re.search(rf"(?m)^ *{rate} +{count} .*{cell}", out) for cell in cells)
    assert max(map(len, out.splitlines())) <= 80


@pytest.mark.parametrize("named", [Path, Path.absolute])
def test_the_reports_command_works_as_printed_and_names_no_folder_above(ran, cli, named):
    Path("my worlds").mkdir()
    scenario = named(Path("tiny.toml").rename("my worlds/tiny.toml"))
    result = wildkin.sweep(scenario, replicates=1, minutes=0, measures=["population"], out="out")
    write_report(result._results)
    page = result.report.read_text(encoding="utf-8")
    command = html.unescape(re.search(r"<pre>wildkin (.*)</pre>", page)[1])
    assert cli(*shlex.split(command), "--json").json["digest"] == result.runs["digest"][0]
    assert str(Path.cwd()) not in page


def test_in_a_grid_each_keys_effect_leaves_out_the_others(ran):
    vary = {"kinds.vole.count": [10, 20, 40], "kinds.elder.count": [1, 4]}
    result = sweep(vary, overrides={"kinds.elder": ELDER}, minutes=0)
    voles, elders = (result.summary("population", against=key)["difference"] for key in vary)
    assert voles.to_list() == [None, None, 10, 10, 30, 30]
    assert elders.to_list() == [None, 3] * 3
    assert result.summary("population")["difference"][-1] == 33
    last = findings(result._results, "population")[-1]
    assert [last[f"Effect of {key}"] for key in vary] == ["+30 (no spread)", "+3 (no spread)"]
    with pytest.raises(wildkin.WildkinError, match=r"Did you mean kinds\.vole\.count"):
        result.summary(against="kinds.vole.cont")


def test_a_table_has_no_empty_column(ran):
    result = sweep({"kinds.vole.count": "1..80"}, samples=4, replicates=1, minutes=0)
    assert list(findings(result._results, "population")[0]) == [
        "Key",
        "Samples",
        "Rank correlation",
    ]


def test_rounding_never_hides_on_which_side_of_zero_an_interval_ends():
    assert _interval(7.4, 0.2, 14.6, sign="+") == "+7.4 (+0.2 to +14.6)"
    assert _interval(7.4, -0.2, 15, sign="+") == "+7.4 (-0.2 to +15.0)"
    assert _interval(7.4, 0, 15) == "7 (0 to 15)"
