"""wildkin run with a user's systems, and with --profile."""

from pathlib import Path

import pytest

SYSTEMS = """\
def count(view):
    view["seen"] += 1


def add_systems(world):
    world.add_column("seen")
    world.add_system(count, after="move")
"""
RUN = ("run", "tiny.toml", "--ticks")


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
    assert "needs the systems count" in refused(*rest)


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
