import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import wildkin
from wildkin.cli import app
from wildkin.cli.arguments import overrides_from
from wildkin.scenario.loader import shipped_names


def imported_by(*words):
    command = [sys.executable, "-X", "importtime", "-m", "wildkin", *words]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    return {line.rpartition("|")[2].strip().partition(".")[0] for line in lines}


@pytest.mark.parametrize("words", ["--help", "scenarios", "new a.toml", "check tiny.toml"])
def test_commands_that_simulate_nothing_import_no_numba(words):
    assert imported_by(*words.split()) & {"typer", "numba"} == {"typer"}


def test_a_run_without_a_report_imports_no_matplotlib():
    assert imported_by("run", "tiny.toml", "--ticks", "1") & {"numba", "matplotlib"} == {"numba"}


@pytest.mark.parametrize("command", [it.callback.__name__ for it in app.registered_commands])
def test_help_shows_no_python_types(cli, command):
    text = cli(command, "--help").out
    assert "Options:" in text
    assert not re.search(r"<[\w|]+>", text)


def test_version_is_the_packages(cli):
    assert cli("--version") == (0, f"wildkin {wildkin.__version__}\n", "")


def test_scenarios_lists_each_with_what_it_is_about(cli):
    listed = dict(line.split(maxsplit=1) for line in cli("scenarios").out.splitlines())
    assert listed == {name: wildkin.load_scenario(name).about for name in shipped_names()}


@pytest.mark.parametrize("source", ["tiny.toml", "tiny.wildkin"])
def test_a_new_file_runs_as_its_source_does(cli, source):
    wildkin.World("tiny.toml").save("tiny.wildkin")
    assert cli("new", "copy.toml", "--from", source).status == 0
    copy, tiny = (cli("run", f, "--ticks", 50, "--json").json for f in ("copy.toml", "tiny.toml"))
    assert (copy["name"], copy["digest"]) == ("copy", tiny["digest"])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("tiny.toml", "tiny.toml: already exists"),
        ("nowhere/a.toml", "Check that its folder exists"),
        ("a.toml --from wlid", "Did you mean wild?"),
        ("wild", "Call it wild.toml"),
    ],
)
def test_new_overwrites_nothing_and_leaves_nothing_when_refused(refused, words, message):
    assert message in refused("new", *words.split())


def test_check_sums_up_a_file_a_shipped_name_or_a_save(cli):
    wildkin.World("tiny.toml", seed=5).save("a.wildkin")
    assert "vole 60" in cli("check", "tiny.toml").out
    assert "wild is valid" in cli("check", "wild").out
    assert "coat, marker_1 to marker_200" in cli("check", "classic-drift").out
    assert "seed 5, 60 alive" in cli("check", "a.wildkin").out


def test_users_text_is_not_read_as_markup(cli, refused):
    Path("[b]a.toml").write_text('extends = "tiny.toml"\nabout = "[/red] :smile:"', "utf-8")
    assert "[/red] :smile:" in cli("check", "[b]a.toml").out
    assert "[b]a" in cli("run", "[b]a.toml", "--ticks", 0).out
    assert "[/x]" in refused("run", "tiny.toml", "--set", "[/x]=1")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("256", 256),
        (" 0.5", 0.5),
        ("speed", "speed"),
        ("false", False),
        ('"7"', "7"),
        ("#aabbcc", "#aabbcc"),
        ("a = b, c", "a = b, c"),
        ("{range=[0,1]}", {"range": [0, 1]}),
    ],
)
def test_set_reads_toml_and_takes_bare_words_as_text(text, value):
    assert overrides_from([f"a.b={text}"]) == {"a.b": value}


def test_check_gives_notes_without_failing(cli):
    status, out, _ = cli("check", "wild", "--set", "actions.drink=false")
    assert (status, "Note: needs.thirst is fatal" in out) == (0, True)


@pytest.mark.parametrize("command", ["check", "run --ticks 0"])
def test_founders_by_area_show_when_the_count_is_0(cli, command):
    changes = "--set kinds.vole.count=0 --set kinds.vole.per_1000_tiles=125"
    assert "vole 72 (72 by per_1000_tiles)" in cli(*f"{command} tiny.toml {changes}".split()).out


def test_run_py_passes_on_how_it_was_invoked(monkeypatch):
    main = runpy.run_path(str(Path(__file__).parents[2] / "run.py"))["main"]
    main.__globals__.update(set_up=lambda: None, hand_over=lambda *_: None)
    monkeypatch.setenv("WILDKIN_COMMAND", "")  # so that it is put back
    monkeypatch.setattr(sys, "orig_argv", ["python3", "my code/run.py"])
    monkeypatch.setattr(sys, "argv", ["my code/run.py"])
    main(["scenarios"])
    assert os.environ["WILDKIN_COMMAND"] == "python3 'my code/run.py'"


def test_new_names_the_picture_that_is_in_its_way(cli, refused):
    np.save("land.npy", np.tile(np.linspace(0, 1, 24), (24, 1)))
    Path("my.toml").write_text('extends = "wild"\nmap.heightmap = "land.npy"', "utf-8")
    assert cli("new", "land.toml", "--from", "my.toml").status == 0
    Path("land.toml").unlink()
    assert "land-heightmap.png: already exists" in refused("new", "land.toml", "--from", "my.toml")
    assert not Path("land.toml").exists()
