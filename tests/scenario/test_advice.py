import pytest

from wildkin import load_scenario
from wildkin.scenario.advice import names_in, notes


def noted(overrides):
    return "\n".join(notes(load_scenario("wild", overrides)))


def test_wild_has_only_its_looks_to_note():
    assert (
        noted({})
        == "These genes are neutral, as no setting names them: legs, girth, stripes, spots."
    )


def test_a_fatal_need_that_nothing_fulfils_is_noted_for_the_kinds_that_it_kills():
    dry = {"kinds.hunter.actions.drink": False}
    assert "needs.thirst is fatal, and no action fulfils it for hunter." in noted(dry)
    assert "fatal" not in noted(dry | {"needs.thirst.decay": 0})
    assert "fatal" not in noted(dry | {"needs.thirst.fatal": False})


def test_a_use_that_no_object_offers_is_noted():
    sit = {"actions.sit": {"verb": "use"}}
    assert "actions.sit can never be done" in noted(sit)
    assert "never be done" not in noted(sit | {"objects.stool": {"offers": "sit"}})


def test_a_new_terrain_that_buries_the_others_is_noted():
    embers = {"terrain.embers": {"colour": "#ff6600"}}
    assert "terrain.embers covers all" in noted(embers)
    assert "covers all" not in noted(embers | {"terrain.embers.share": 0})
    assert "covers all" not in noted(embers | {"terrain.embers.around": "water"})


def test_a_gene_spelt_like_a_need_or_a_terrain_is_neutral_until_a_setting_names_it():
    genes = {f"genes.{name}": {"range": [0, 1]} for name in ("thirst", "water")}
    assert "spots, thirst, water." in noted(genes)
    assert "spots, thirst." in noted(genes | {"kinds.hunter.comfort.met": "water"})


def test_names_are_found_inside_lists_and_tables():
    settings = {"curves": [{"points": ["a", 1], "need": "b"}], "tastes": {"apple": "c"}}
    assert list(names_in(settings)) == ["a", "c"]


@pytest.mark.parametrize(
    ("changes", "guilds"),
    [
        ({}, "grazers or scavengers or hunters"),
        ({"genes": {"diet_prey": {"start": [0.05, 1]}}}, None),
        ({"diet": {"plants": 0.5, "carrion": 0}}, "grazers or hunters"),  # the budget scales up
        ({"diet": {"plants": 0.5, "carrion": 0.5, "prey": 0}}, None),
    ],
)
def test_founders_that_may_fall_in_several_guilds_are_noted(changes, guilds):
    text = noted({"kinds.deer": {"about": "d", "count": 50, **changes}})
    assert f"kinds.deer may start as {guilds}," in text if guilds else "deer" not in text


def test_a_hunter_that_cannot_eat_its_kills_is_noted():
    assert "kinds.hunter can kill, but not eat" in noted({"kinds.hunter.actions.feast": False})


def test_an_explorer_with_nothing_to_learn_is_noted():
    forage = {"actions.forage": {"verb": "explore"}}
    assert "kinds.grazer will never explore" in noted(forage)
    assert "explore" not in noted(forage | {"knowledge.limited": True})
