import json
import shlex
import shutil
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import wildkin
from tests.disks import recording
from tests.staging import engine_of

TABLES = (
    "history", "census", "births", "deaths", "creatures", "species", "food_web", "extinctions",
)  # fmt: skip
FORGETFUL = (
    "--set",
    "limits.births_and_deaths=6",
    "--set",
    "limits.history=4",
    "--set",
    "limits.census=4",
)


def stepped(ticks, **options):
    world = wildkin.World("tiny.toml", **options)
    world.step(ticks)
    return world


def record(folder):
    return json.loads(Path(folder, "run.json").read_text("utf-8"))


def assert_tables_are_whole(folder, table_format, world):
    assert min(len(world.births()), len(world.deaths()), len(world.history())) > 20
    for name in TABLES:
        whole, content = getattr(world, name)(), Path(folder, f"{name}.{table_format}").read_bytes()
        is_csv = table_format == "csv"
        written = pl.read_csv(content, schema=whole.schema) if is_csv else pl.read_parquet(content)
        assert_frame_equal(written, whole, check_exact=True)
    assert set(record(folder)["complete_from"].values()) == {0}


def test_json_agrees_with_the_library(cli):
    words = "run tiny.toml --seed 3 --minutes 0.505 --set map.width=30 --threads 2 --json"
    summary = cli(*words.split()).json
    world = stepped(303, seed=3, overrides={"map.width": 30})
    assert (summary["seed"], summary["tick"], summary["digest"]) == (3, 303, world.digest())
    assert summary["guilds"] == {"grazer": summary["population"]} == {"grazer": world.population}
    assert summary["births"] == len(world.births())
    assert summary["deaths"] == dict(world.deaths()["cause"].value_counts().rows())
    assert [path.name for path in Path().iterdir()] == ["tiny.toml"]


def test_by_default_it_runs_seed_0_for_ten_minutes(cli):
    summary = cli("run", "tiny.toml", "--set", "time.tick=1", "--json").json
    assert (summary["seed"], summary["time"]) == (0, 600)


def test_the_summary_tells_of_refused_births_and_extinction_only_if_they_happen(cli):
    run = ("run", "tiny.toml", "--ticks", 300)
    usual = cli(*run).out
    assert "Refused" not in usual
    assert "Extinct" not in usual
    assert "births, at limits.population" in cli(*run, "--set", "limits.population=60").out
    assert "nothing is left" in cli(*run, "--set", "actions.mate=false").out


def test_any_zip_is_a_save_and_runs_on_for_further_time(cli):
    stepped(100).save("renamed.bak")
    assert (
        cli("run", "renamed.bak", "--ticks", 50, "--json").json["digest"] == stepped(150).digest()
    )


@pytest.mark.parametrize("table_format", ["parquet", "csv"])
def test_tables_are_whole_though_memory_forgets(cli, table_format):
    out = "~/seed=[1]*"  # Polars would read this as a home, a partition and a pattern
    cli("run", "tiny.toml", "--ticks", 400, *FORGETFUL, "--out", out, "--format", table_format)
    world, saved = stepped(400), wildkin.load(f"{out}/world.wildkin")
    assert len(saved.births()) <= 6
    assert_tables_are_whole(out, table_format, world)
    written = record(out)
    assert written["digest"] == saved.digest() == world.digest()
    assert wildkin.Scenario(**written["scenario"]).model_dump() == saved.scenario.model_dump()
    assert (written["ledger"], written["interrupted"]) == (world.ledger(), False)
    assert written["versions"]["wildkin"] == wildkin.__version__


def test_a_csv_tells_a_spreadsheet_that_its_accents_are_utf8(cli):
    kind = 'kinds.élan={about="Tall.",count=1}'
    cli("run", "tiny.toml", "--ticks", 1, "--set", kind, "--out", "out", "--format", "csv")
    text = Path("out/species.csv").read_text(encoding="utf-8")
    assert text.startswith("\N{BYTE ORDER MARK}id,")
    assert ",élan," in text


def test_a_second_run_replaces_its_own_files_and_no_others(cli):
    Path("out").mkdir()
    Path("out/species.csv").write_text("mine", "utf-8")
    cli("run", "tiny.toml", "--ticks", 1, "--out", "out")
    assert Path("out/species.csv").read_text("utf-8") == "mine"
    cli("run", "tiny.toml", "--ticks", 2, "--out", "out", "--replace", "--format", "csv")
    assert {path.name for path in Path("out").iterdir()} == {
        *(f"{name}.csv" for name in TABLES),
        *("founders.csv", "world.wildkin", "run.json", "report.html", "species.nwk"),
    }
    assert wildkin.load("out/world.wildkin").tick == record("out")["tick"] == 2


@pytest.mark.parametrize(
    ("first", "second", "out"), [("parquet", "csv", "out"), ("csv", "parquet", "elsewhere")]
)
def test_resuming_keeps_the_rows_that_the_save_forgot(cli, first, second, out):
    cli("run", "tiny.toml", "--ticks", 250, *FORGETFUL, "--out", "out", "--format", first)
    cli("run", "out/world.wildkin", "--ticks", 150, "--out", out, "--format", second)
    assert_tables_are_whole(out, second, stepped(400))
    founders, path = stepped(0).creatures(), Path(out, f"founders.{second}")
    kept = pl.read_csv(path, schema=founders.schema) if second == "csv" else pl.read_parquet(path)
    assert_frame_equal(kept, founders, check_exact=True)


def test_a_gene_added_on_resuming_is_null_before_and_the_record_repeats_both_runs(cli):
    cli("run", "tiny.toml", "--seed", 4, "--ticks", 200, *FORGETFUL, "--out", "out")
    cli(
        "run", "out/world.wildkin", "--ticks", 100, "--set", "genes.x={range=[0,1]}", "--out", "out"
    )
    births = pl.read_parquet("out/births.parquet")
    assert len(births) == record("out")["births"]
    assert (births["gene_x"].is_null() == (births["time"] < 20)).all()
    for command in record("out")["repeat"]:
        digest = cli(*shlex.split(command)[1:], "--json").json["digest"]
    assert digest == record("out")["digest"]


def test_resuming_refuses_to_replace_early_rows_that_it_cannot_carry_on(cli, refused):
    cli("run", "tiny.toml", "--ticks", 200, *FORGETFUL, "--out", "out", "--format", "csv")
    shutil.copy("out/world.wildkin", "copy.wildkin")
    births = Path("out/births.csv")
    births.write_text("".join(births.read_text("utf-8").splitlines(keepends=True)[:-1]), "utf-8")
    message = refused("run", "out/world.wildkin", "--out", "out")
    assert message.startswith(f"{births}: may hold early rows")

    assert "Partial" in cli("run", "copy.wildkin", "--ticks", 10, "--out", "late").out
    assert 0 < record("late")["complete_from"]["births"] <= 20


def test_a_bare_save_has_no_founders_and_does_not_keep_another_runs(cli):
    stepped(10, seed=1).save("bare.wildkin")
    assert "founders" in cli("run", "tiny.toml", "--ticks", 1, "--out", "out").out
    status, out, _ = cli("run", "bare.wildkin", "--ticks", 1, "--out", "out", "--replace")
    assert status == 0
    assert "founders" not in out
    assert not Path("out/founders.parquet").exists()


def test_replacing_a_run_is_announced_but_carrying_it_on_is_not(cli):
    assert "replace" not in cli("run", "tiny.toml", "--seed", 3, "--ticks", 10, "--out", "out").err
    assert "replace" not in cli("run", "out/world.wildkin", "--ticks", 10, "--out", "out").err
    err = cli("run", "tiny.toml", "--ticks", 5, "--out", "out", "--replace").err
    assert err.startswith("out: this will replace the run of tiny, seed 3, 2 s.")


def test_earlier_results_are_refused_before_a_world_is_made(cli, refused, monkeypatch):
    cli("run", "tiny.toml", "--seed", 3, "--ticks", 10, "--out", "run")
    stepped(10).save("other.wildkin")
    for file in map(Path, ("unfinished/experiment.json", "claims/report.html")):
        file.parent.mkdir()
        file.write_text("{}", "utf-8")
    monkeypatch.setattr("wildkin.lab.runs.running.open_world", lambda *_: pytest.fail("It began."))
    held = {"run": "the run of tiny, seed 3, 1 s", "unfinished": "a sweep", "claims": "report.html"}
    for source in ("tiny.toml", "other.wildkin"):
        for out, what in held.items():
            assert refused("run", source, "--out", out) == (
                f"{out}: already holds {what}. Choose another --out, or add --replace."
            )
    assert "is for the folder of --out" in refused("run", "tiny.toml", "--replace")


def test_two_runs_cannot_share_a_folder_but_a_killed_one_does_not_hold_it(cli, refused):
    words = "run", "tiny.toml", "--ticks", 5, "--out", "out"
    with recording(stepped(1), Path("out"), "csv"):
        assert "another Wildkin command is about to write it" in refused(*words, "--replace")
        [scratch] = Path("out").iterdir()
        shutil.copytree(scratch, "killed")
    Path("out").mkdir()
    Path("killed").rename(scratch)
    assert cli(*words).status == 0


def test_a_run_holds_its_folder_before_it_opens_the_save_there(cli, refused, monkeypatch):
    def open_world(*_):
        monkeypatch.setattr(
            "wildkin.lab.runs.running.open_world", lambda *_: pytest.fail("It began.")
        )
        assert "another Wildkin command" in refused(*words)
        return stepped(5)

    cli("run", "tiny.toml", "--ticks", 5, "--out", "out")
    words = "run", "out/world.wildkin", "--ticks", 5, "--out", "out"
    monkeypatch.setattr("wildkin.lab.runs.running.open_world", open_world)
    assert cli(*words, "--json").json["tick"] == 10


def test_a_world_that_breaks_does_not_replace_the_run_that_it_carries_on(cli, monkeypatch):
    def step(world, ticks, step=wildkin.World.step):
        step(world, ticks)
        engine_of(world).state.creatures["x"][0] = -5

    cli("run", "tiny.toml", "--ticks", 5, "--out", "out")
    before = {path: path.read_bytes() for path in Path("out").iterdir()}
    monkeypatch.setattr(wildkin.World, "step", step)
    status, _, err = cli("run", "out/world.wildkin", "--ticks", 1, "--out", "out")
    assert (status, err.count("The world is broken")) == (2, 1)
    assert {path: path.read_bytes() for path in Path("out").iterdir()} == before


def test_hints_name_the_program_as_it_was_invoked_and_records_omit_its_folder(cli, monkeypatch):
    monkeypatch.setenv("WILDKIN_COMMAND", "python3 code/run.py")
    assert "Usage: python3 code/run.py run" in cli("run", "--help").out
    assert "\n    python3 code/run.py run a.toml" in cli("new", "a.toml").out
    cli("run", "tiny.toml", "--ticks", 0, "--out", "out")
    assert record("out")["repeat"][0].startswith("python3 run.py run tiny.toml")


def test_a_folder_of_results_points_to_its_save_and_a_save_to_load(refused):
    Path("out").mkdir()
    stepped(0).save("out/world.wildkin")
    assert f"Did you mean its save, {Path('out/world.wildkin')}?" in refused("run", "out")
    with pytest.raises(wildkin.WildkinError, match=r"is a save.*wildkin\.load\("):
        wildkin.World("out/world.wildkin")


@pytest.mark.parametrize("sort", ["another world", "earlier", "later"])
def test_only_a_sequel_that_was_saved_over_a_runs_own_carries_on_its_tables(cli, sort):
    cli("run", "tiny.toml", "--minutes", 0.5, "--out", "out")
    before = Path("out/births.parquet").read_bytes()
    world = wildkin.World("tiny.toml", seed=5 if sort == "another world" else 0)
    world.run(0.2 if sort == "earlier" else 0.6)
    world.save("out/world.wildkin")
    again = ("run", "out/world.wildkin", "--ticks", 5, "--out", "out")
    status, _, err = cli(*again)
    assert status == (0 if sort == "later" else 2)
    if status:
        assert "doesn't carry on" in err
        assert Path("out/births.parquet").read_bytes() == before
        assert cli(*again, "--replace").status == 0
