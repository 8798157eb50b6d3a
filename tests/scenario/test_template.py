import pytest

from tests.scenario.templates import write_template
from wildkin import load_scenario
from wildkin.scenario.loader import shipped_names
from wildkin.scenario.schema import Biology
from wildkin.scenario.template import template
from wildkin.sim.mind.settings import Action

AWKWARD = {
    "about": 'Two\nlines, "quotes", \\, \x1b\x7f and été 🦊',
    "genes.größe": {"range": [1e-7, 1e6], "start": None},
    "kinds.hunter.actions.flee": False,
    "kinds.grazer.genes.speed.start": None,
    "kinds.grazer.actions.drink.fulfils": {"rest": 0.1},
    "kinds.scavenger.actions.sleep": False,
    "actions.sleep": False,
}


def rules(scenario):
    """As JSON, since the order of rows matters too."""
    own = {"name": True, "kinds": {"__all__": set(Biology.model_fields)}}
    kinds = [biology.model_dump_json() for biology in scenario.biologies.values()]
    return scenario.model_dump_json(exclude=own), kinds


@pytest.mark.parametrize(
    ("name", "overrides"), [*((name, {}) for name in shipped_names()), ("wild", AWKWARD)]
)
def test_a_template_loads_to_the_rules_of_its_source(tmp_path, name, overrides):
    source, path = load_scenario(name, overrides), tmp_path / "copy.toml"
    write_template(source, path)
    assert rules(load_scenario(path)) == rules(source)


def test_a_row_table_is_explained_once_and_written_in_full():
    scenario = load_scenario("wild")
    text = template(scenario)
    assert text.count(Action.model_fields["patience"].description) == 1
    assert text.count("\npatience = ") == len(scenario.actions)
