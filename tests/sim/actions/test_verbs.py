import pkgutil
from dataclasses import replace

import pytest

from wildkin.sim.actions import verbs
from wildkin.sim.actions.settings import VERBS, Target
from wildkin.sim.mind.settings import Action


@pytest.mark.parametrize(
    ("verb", "changes", "fault"),
    [
        ("dig", {"settles": True}, r"dig\.py must define settle"),
        ("dig", {"moves": True}, r"dig\.py must define heading"),
        ("dig", {"target": Target.OBJECT}, r"dig\.py must define weigh"),
        ("use", {"target": Target.OBJECT, "settles": True}, r"use\.py must define settle"),
        ("roam", {}, r"roam\.py has no use for heading"),
    ],
)
def test_a_verb_whose_file_does_not_fit_its_row_is_an_error(verb, changes, fault):
    with pytest.raises(TypeError, match=fault):
        verbs.functions_of(verb, replace(VERBS["stay"], **changes))


def test_every_file_of_a_verb_has_a_row():
    assert {file.name for file in pkgutil.iter_modules(verbs.__path__)} <= set(VERBS)


@pytest.mark.parametrize("row", VERBS.values(), ids=VERBS)
def test_a_verbs_properties_agree_with_each_other(row):
    assert set(row.settings) <= set(Action.model_fields)
    assert row.target == Target.CREATURE or not (row.pairs or row.attacks)
    assert row.pairs or not (row.breeds or row.interrupts)
    assert row.target in (Target.NOTHING, Target.THREAT) or not row.moves
    can_be_held = row.pairs or row.target in (Target.FOOD, Target.OBJECT)
    assert can_be_held or not (row.exclusive or "exclusive" in row.settings)
    assert row.noun or row.target not in (Target.CREATURE, Target.THREAT)
