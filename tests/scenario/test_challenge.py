import re

import pytest

from wildkin import WildkinError, load_scenario
from wildkin.scenario.template import template

TEXT = """
extends = "wild"
[challenge]
title = "Run"
role = "ecologist"
brief = "Make them fast."
minutes = 5
commands = ["place_spawner"]
[challenge.aims.fast]
about = "Fast grazers"
measure = "mean"
gene = "speed"
at_least = 3
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "run.toml").write_text(TEXT, "utf-8")
    return tmp_path / "run.toml"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("minutes", "minuets", "challenge.minuets is not a setting. Did you mean minutes?"),
        ('title = "Run"', "", "challenge.title is missing"),
        ('measure = "mean"', "", "challenge.aims.fast.measure is missing"),
        ("at_least", "atleast", "fast.atleast is not a setting. Did you mean at_least?"),
        ('"place_spawner"', '"place_spawners"', "not a command. Did you mean place_spawner?"),
        ('"speed"', '"sped"', 'fast.gene names "sped", which is not a gene. Did you mean speed?'),
        ('gene = "speed"', 'need = "fun"', "which is not a need"),
        ('gene = "speed"', "", "needs a gene or a need"),
        ("= 3", '= 3\nkind = "wolf"', "which is not a kind"),
        ("= 3", '= 3\nneed = "rest"', "both a gene and a need"),
        ("= 3", "= 3\nleast_members = 4", "least_members does nothing"),
        ("= 3", "= 3\nat_most = 2", "at_least is more than at_most"),
        ("= 3", "= 30", "at_least must be from 1 to 4"),
        ('"mean"', '"share"\nabove = 2', "at_least must be from 0 to 1"),
        ('"mean"', '"count"', "needs above or below"),
        ("at_least = 3", "", "needs at_least or at_most"),
        ("= 5", "= 5\nhold = 300", "challenge.hold of 300 seconds does not fit"),
        (TEXT[TEXT.index("[challenge.aims") :], "", "challenge.aims is empty"),
    ],
)
def test_a_mistake_in_a_challenge_is_named(path, old, new, message):
    path.write_text(TEXT.replace(old, new), "utf-8")
    with pytest.raises(WildkinError, match=rf"run\.toml: .*{re.escape(message)}"):
        load_scenario(path)


def test_a_misspelt_aim_is_not_taken_for_a_new_one(path):
    with pytest.raises(WildkinError, match="Did you mean fast"):
        load_scenario(path, {"challenge.aims.fats.at_least": 2})


def test_a_challenge_is_written_out_whole_and_can_be_taken_off(path):
    source = load_scenario(path)
    path.write_text(template(source), "utf-8")
    assert load_scenario(path).challenge == source.challenge
    assert load_scenario(path, {"challenge": False}).challenge is None
