from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from wildkin import WildkinError, load_scenario
from wildkin.lab.sweep.design import Design
from wildkin.lab.sweep.experiment import read_experiment
from wildkin.scenario.loader import resolve

EXPERIMENT = """
scenario = "../tiny.toml"
replicates = 3
minutes = 1.0

[overrides]
map.width = 16
"genes.bold" = { range = [0, 1] }

[vary]
body.mass = [10, 20]
"genes.speed.range" = [[1, 2], [2, 3]]
"""


def design(source="tiny.toml", **options):
    return Design(*read_experiment(source, options))


def seeds(**options):
    plan = design(**options)
    return {
        (frozenset(plan.settings[run.setting].items()), run.replicate): plan.seed(run)
        for run in plan.runs()
    }


def test_each_run_has_its_own_seed_whatever_else_is_in_the_sweep():
    few = seeds(vary={"body.mass": [10, 20], "map.width": [16]}, replicates=2)
    more = seeds(vary={"map.width": [24, 16], "body.mass": np.array([20.0, 10.0])}, replicates=3)
    assert few.items() < more.items()
    assert len(set(more.values())) == 12
    other = seeds(vary={"body.mass": [10, 20], "map.width": [16]}, replicates=2, seed=1)
    assert not {*other.values()} & {*few.values()}


def test_paired_settings_share_each_replicates_seed():
    paired = seeds(vary={"body.mass": range(10, 13)}, replicates=2, paired=True)
    assert len({(replicate, seed) for (_, replicate), seed in paired.items()}) == 2
    assert len(set(paired.values())) == 2


def test_a_hypercube_has_one_sample_in_each_stratum_and_whole_numbers_only_where_needed():
    vary = {"genetics.mutation_rate": "0..1", "kinds.vole.count": "1..10", "about": ["a", "b"]}
    table = design(vary=vary, samples=10).table()
    assert sorted((table["genetics.mutation_rate"] * 10).floor()) == [*range(10)]
    assert sorted(table["kinds.vole.count"]) == [*range(1, 11)]
    assert sorted(table["about"]) == [*"aaaaabbbbb"]
    backwards = design(vary=dict(reversed(vary.items())), samples=10).table()
    assert backwards.select(table.columns).equals(table)


def test_a_setting_is_the_scenario_that_run_would_load():
    Image.linear_gradient("L").resize((20, 20)).save("hill.png")
    plan = design("wild", vary={"map.heightmap": ["hill.png"]})
    assert plan.scenarios == [load_scenario("wild", {"map.heightmap": "hill.png"}).model_dump()]


def test_a_scenario_that_is_edited_while_it_is_read_is_not_mixed_in(monkeypatch):
    def edit_and_load(source, overrides):
        Path(source).write_text(
            Path(source).read_text("utf-8").replace("cost = 5", "cost = 55"), "utf-8"
        )
        return resolve(source, overrides)

    monkeypatch.setattr("wildkin.lab.sweep.design.resolve", edit_and_load)
    with pytest.raises(WildkinError, match="changed while it was being read"):
        design(vary={"body.mass": [10, 20]})


def test_settings_keep_one_copy_of_a_picture():
    Image.linear_gradient("L").resize((24, 24)).save("hill.png")
    plan = design(overrides={"map.heightmap": "hill.png"}, vary={"map.sea_level": [0.1, 0.2]})
    low, high = (scenario["map"] for scenario in plan.scenarios)
    assert (low["sea_level"], high["sea_level"]) == (0.1, 0.2)
    assert low["heightmap"] is high["heightmap"]


def test_the_timing_of_a_series_can_be_varied():
    harvest = {"name": "harvest", "minute": 1, "command": "cull", "share": 0.2}
    vary = {"interventions.harvest.every": [1, 2.5], "interventions.harvest.until": [4, False]}
    made = design(vary=vary, overrides={"interventions": [harvest]})
    rows = [it["interventions"][0] for it in made.scenarios]
    assert {(it["every"], it["until"]) for it in rows} == {(1, 4), (1, None), (2.5, 4), (2.5, None)}
    with pytest.raises(WildkinError, match=r"harvest\.every is shorter than a tick"):
        design(vary={"interventions.harvest.every": [1, 0]}, overrides={"interventions": [harvest]})


def test_an_intervention_that_no_run_reaches_is_pointed_out():
    drought = {"name": "drought", "minute": 20, "command": "set_abundance", "level": 0.2}
    given = {"overrides": {"interventions": [drought]}}
    with pytest.warns(RuntimeWarning, match=r"end at minute 10, .* interventions\.drought"):
        design(vary={"interventions.drought.level": [1, 0.2]}, **given)
    assert len(design(vary={"interventions.drought.minute": [20, 5]}, **given).settings) == 2


def test_an_experiment_file_is_read_from_its_own_folder_and_options_go_over_it(cli):
    Path("plans").mkdir()
    Path("plans/mass.toml").write_text(EXPERIMENT, encoding="utf-8-sig", newline="\r\n")
    assert "12 runs of 1 min in tiny" in cli("check", "plans/mass.toml").out
    plan = design("plans/mass.toml", replicates=1, vary={"body.mass": [5]})
    assert plan.table().rows() == [(0, 5, "[1, 2]"), (1, 5, "[2, 3]")]
    assert (len(plan), plan.base.map.width, list(plan.base.genes)) == (2, 16, ["speed", "bold"])


def test_an_experiment_file_as_people_save_it_gives_the_same_table(ran, cli):
    clean = EXPERIMENT.replace("1.0", "0").replace("= 3", "= 1").replace("bold", "café")
    typed = clean.replace("minutes = 0", "minutes = 0.0").replace("[10, 20]", "[10.0, 20.0]")
    typed = typed.replace("[[1, 2]", "[[1.0, 2]").replace("é", "e\N{COMBINING ACUTE ACCENT}")
    (plan := Path("Mes expériences/été.toml")).parent.mkdir()
    plan.write_text(clean, encoding="utf-8")
    assert cli("sweep", plan, "--out", "clean").status == 0
    plan.write_text(typed, encoding="utf-8-sig", newline="\r\n")
    assert cli("sweep", plan, "--out", "résultats").status == 0
    assert Path("résultats/runs.parquet").read_bytes() == Path("clean/runs.parquet").read_bytes()
    assert cli("sweep", plan, "--out", "clean", "--json").json["new"] == 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("replicates", "replicats", "mass.toml: replicats is not a setting. Did you mean repl"),
        ('scenario = "tiny.toml"', "", "mass.toml: scenario must come first"),
        ("scenario", "Scenario", "Settings are in lower case: write scenario."),
        ("[vary]", "[Vary]", "Settings are in lower case: write vary."),
        ("body.mass", "body.Mass", "Settings are in lower case: write mass."),
        ("1.0", "1,5", "Write decimals with a point"),
        ("[10, 20]", "[10,5, 20,25]", "may have decimal commas"),
        ("[10, 20]", '"10,5..20"', "mass.toml: body.mass: the span 10,5..20 has a decimal comma"),
        ("[10, 20]", "[1,5,2,5]", "mass.toml: body.mass has 5 twice. If 1,5 has a decimal comma"),
        ("[10, 20]", "[0,5]", "If 0,5 has a decimal comma, write 0.5."),
        ("[10, 20]", "[10,5; 20,5]", "Write decimals with a point"),
        ("[10, 20]", '["10,5"]', 'mass.toml: With body.mass="10,5"'),
        ("= 16", '= "1,6"', "mass.toml: map.width must be a whole number"),
        ("[10, 20]", "10", "body.mass needs a list of values"),
        ("[2, 3]]", "[3, 2]]", "genes.speed.range is the wrong way round"),
    ],
)
def test_a_mistake_in_an_experiment_file_is_named(refused, old, new, message):
    Path("mass.toml").write_text(EXPERIMENT.replace("../", "").replace(old, new), "utf-8")
    assert message in refused("check", "mass.toml")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--vary genetics.mutaton_rate=0,1", "Did you mean mutation_rate?"),
        ("--vary body.mass=10,20 --vary genetics.mutation_rate=0,7", "With body.mass=10, genetics"),
        ("--vary kinds.vole.count=1,50 --vary limits.population=99,9", "below the 50 founders"),
        ("--vary body.mass=1,1.0", "twice"),
        ("--vary genetics.mutation_rate=0,1,0,2", "twice. If 0,1 has a decimal comma, write 0.1."),
        ("--vary genetics.mutation_rate=0,5", "If 0,5 has a decimal comma, write 0.5."),
        ("--vary kinds.vole.count=1,5,1", "twice. For more runs"),
        ("--vary body.mass=1,,2", "empty value"),
        ("--vary body.mass", "needs KEY=A,B,C"),
        ("--vary genes.speed.range=[1,2],[1,3", "Write it as in TOML"),
        ("--vary body.mass=1 --vary body.mass=2", "twice"),
        ("--vary body.mass=1,2 --set body.mass=3", "both set and varied"),
        ("--vary body.mass=1..2", "Say how many samples"),
        ("--vary body.mass=2..1 --samples 3", "from a lower number"),
        ("--vary body.mass=1,2 --samples 3", "needs a key with a span"),
        ("--vary species={},{interval=5}", "also a column"),
        ("--vary body.mass=1,2 --replicates 60000", "the limit is 100,000"),
        (" ".join(f"--vary k{n}=1,2,3,4" for n in range(30)), "the limit is 10,000"),
        ("--minutes 9999", "rows of history"),
        ("--replicates 0", "replicates must be from 1"),
        ("--stop-on-extinction voles", "Did you mean vole?"),
        ("--measure popluation", "Did you mean population?"),
        ("--workers 0", "workers must be from 1"),
        ("--workers 1 --scheduler tcp://127.0.0.1:1", "Leave one out"),
    ],
)
def test_a_mistake_anywhere_is_refused_before_the_first_run(refused, words, message):
    assert message in refused("sweep", "tiny.toml", "--out", "out", *words.split())


@pytest.mark.parametrize("values", ["0,05", "0,1;0,2", "0,1 0,2", "0,1, 0,2", "0,1..0,5"])
def test_a_decimal_comma_in_vary_is_named(refused, values):
    message = refused("sweep", "tiny.toml", "--out", "out", "--vary", f"body.mass={values}")
    assert f'--vary body.mass: "{values}" has a decimal comma' in message


def test_a_file_is_not_blamed_for_an_option_that_goes_over_it(refused):
    Path("mass.toml").write_text(EXPERIMENT.replace("../", ""), "utf-8")
    message = refused("sweep", "mass.toml", "--out", "out", "--vary", "body.mass=1,1")
    assert message.startswith("body.mass has 1 twice")
