"""wildkin run with a user's systems, and with --profile."""

import json
import sys
from pathlib import Path

import pytest

import wildkin

SYSTEMS = """\
def count(view):
    view["seen"] += 1


def add_systems(world):
    world.add_column("seen")
    world.add_system(count, after="move")
"""
NESTED = """\
def add_systems(world):
    founders = world.population

    def rule(view):
        view["seen"] += founders + world.tick

    world.add_column("seen")
    world.add_system(rule, name="my rule")
"""
FAILING = SYSTEMS.replace("+= 1", "+= 1 // (view.tick != 6)")
RUN = ("run", "tiny.toml", "--ticks")


@pytest.fixture(autouse=True)
def _own_import_path(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))


def test_a_profile_has_the_users_systems_and_leaves_the_result_alone(cli):
    Path("mine.py").write_text(SYSTEMS, "utf-8")
    plain = cli(*RUN, 11, "--systems", "mine.py", "--json").json
    timed = cli(*RUN, 11, "--systems", "mine.py", "--json", "--profile").json
    assert "profile" not in plain
    assert timed["digest"] == plain["digest"]
    assert timed["profile"]["ticks"] == 10
    assert min(timed["profile"]["seconds"][name] for name in ("count", "movement.move")) > 0
    printed = cli(*RUN, 11, "--systems", "mine.py", "--profile").out
    assert "ms a tick" in printed
    assert "\ncount " in printed


def test_a_save_goes_on_with_the_same_file(cli, refused):
    Path("mine.py").write_bytes(SYSTEMS.replace("\n", "\r\n").encode("utf-8-sig"))
    whole = cli(*RUN, 10, "--systems", "mine.py", "--json").json
    assert cli(*RUN, 4, "--systems", "mine.py", "--out", "out").status == 0
    assert "--systems mine.py" in Path("out/run.json").read_text("utf-8")
    rest = ("run", "out/world.wildkin", "--ticks", 6)
    assert cli(*rest, "--systems", "mine.py", "--json").json["digest"] == whole["digest"]
    assert "needs the systems count. Add --systems FILE.py" in refused(*rest)
    Path("other.py").write_text(SYSTEMS.replace("count", "counters"), "utf-8")
    assert "other.py: has no system 'count'" in refused(*rest, "--systems", "other.py")
    Path("bare.py").write_text(SYSTEMS.partition("def add_systems")[0], "utf-8")
    assert cli(*rest, "--systems", "bare.py", "--json").json["digest"] == whole["digest"]


def test_a_save_with_systems_can_be_checked_copied_and_measured_without_them(cli):
    Path("mine.py").write_text(SYSTEMS, "utf-8")
    cli(*RUN, 4, "--systems", "mine.py", "--out", "out")
    status, out, _ = cli("check", "out/world.wildkin", "--set", "genetics.mutation_rate=0.3")
    assert (status, out.count("its systems (count) with --systems FILE.py")) == (0, 1)
    assert cli("new", "copy.toml", "--from", "out/world.wildkin").status == 0
    assert wildkin.measures.newick("out")


def test_a_nested_function_under_another_name_goes_on_from_a_save(cli):
    Path("mine.py").write_text(NESTED, "utf-8")
    whole = cli(*RUN, 10, "--systems", "mine.py", "--json").json
    cli(*RUN, 4, "--systems", "mine.py", "--out", "out")
    rest = ("run", "out/world.wildkin", "--ticks", 6, "--systems", "mine.py", "--json")
    assert cli(*rest).json["digest"] == whole["digest"]
    Path("mine.py").write_text(NESTED + "    world.add_system(rule)\n", "utf-8")
    with pytest.warns(UserWarning, match="The save has no system 'rule'"):
        assert cli(*rest).json["digest"] == whole["digest"]


def test_what_a_system_prints_stays_out_of_the_json(cli):
    chatty = 'print("loaded")\n' + SYSTEMS.replace('view["seen"] += 1', 'print("called")')
    Path("mine.py").write_text(chatty, "utf-8")
    outcome = cli(*RUN, 3, "--systems", "mine.py", "--json")
    assert outcome.json["tick"] == 3
    assert (outcome.err.count("loaded"), outcome.err.count("called")) == (1, 3)


def test_a_file_can_import_a_module_beside_it(cli):
    Path("rules").mkdir()
    Path("rules/my_counting.py").write_text(SYSTEMS, "utf-8")
    Path("rules/mine.py").write_text("from my_counting import add_systems", "utf-8")
    assert cli(*RUN, 1, "--systems", "rules/mine.py").status == 0


@pytest.mark.parametrize(
    ("words", "save"), [((), "interrupted-1.wildkin"), (("--out", "out"), "out/world.wildkin")]
)
def test_a_system_that_fails_is_placed_and_the_run_so_far_is_kept(cli, words, save):
    Path("mine.py").write_text(FAILING, "utf-8")
    status, out, err = cli(*RUN, 20, "--systems", "mine.py", "--json", *words)
    *_, hint, message = err.splitlines()
    assert (status, json.loads(out)["interrupted"], Path(json.loads(out)["save"])) == (
        (2, True, Path(save))
    )
    assert "in tick 6, which finished without it: mine.py, line 2: ZeroDivisionError" in message
    Path("mine.py").write_text(SYSTEMS, "utf-8")
    assert "--ticks 13 --systems mine.py" in hint
    assert cli("run", save, "--ticks", 13, "--systems", "mine.py", "--json").json["tick"] == 20


def test_a_system_that_fails_spares_the_run_that_was_carried_on(cli):
    Path("mine.py").write_text(FAILING, "utf-8")
    words = ("--systems", "mine.py", "--out", "out")
    cli(*RUN, 3, *words)
    before = {path: path.read_bytes() for path in Path("out").iterdir()}
    assert cli("run", "out/world.wildkin", "--ticks", 4, *words).status == 2
    assert {path: path.read_bytes() for path in before} == before
    assert json.loads(Path("out/interrupted-1/run.json").read_text("utf-8"))["tick"] == 7


def test_a_system_that_exits_keeps_the_run_and_its_status(cli):
    leaving = SYSTEMS.replace('view["seen"] += 1', "if view.tick == 2: raise SystemExit(7)")
    Path("mine.py").write_text(leaving, "utf-8")
    assert cli(*RUN, 20, "--systems", "mine.py").status == 7
    assert cli("check", "interrupted-1.wildkin").status == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "no such Python file"),
        ("", "has no function add_systems"),
        ("def (", "SyntaxError"),
        ("\nimport nothing_like_it", "mine.py, line 2: ModuleNotFoundError"),
        (SYSTEMS.replace('"move"', '"moves"'), "line 7: WildkinError: 'moves' is not a phase"),
        (SYSTEMS.replace("+= 1", "+= oops"), "'count' failed in tick 0"),
    ],
)
def test_a_faulty_file_gets_one_message(refused, text, message):
    if text is not None:
        Path("mine.py").write_text(text, "utf-8")
    assert message in refused(*RUN, 3, "--systems", "mine.py")


def test_a_file_may_end_in_capitals(cli):
    Path("MINE.PY").write_text(SYSTEMS, "utf-8")
    assert cli(*RUN, 1, "--systems", "MINE.PY").status == 0
