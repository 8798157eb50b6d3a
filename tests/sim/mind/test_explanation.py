import re

import pytest

import wildkin
from tests.staging import meadow, paint, place, spawn
from wildkin.commands import Configure


def test_every_explanation_adds_up_and_reads_as_sentences(busy):
    for me in busy.creatures().to_dicts():
        why = busy.explain(me["id"])
        assert (why.id, why.kind, why.action) == (me["id"], me["kind"], me["action"])
        scores = [option.score for option in why.options]
        assert scores == sorted(scores, reverse=True)
        for option in why.options:
            assert "adjustment" not in option.terms
            assert sum(option.terms.values()) == pytest.approx(option.score, abs=1e-4)
        for line in str(why).splitlines():
            assert re.fullmatch(r"[A-Z\d].*\.", line)
            assert not re.search(r"None|nan|np\.|[{}]", line)


def test_an_explanation_gives_the_needs_terms_and_plan_of_the_last_decision():
    world = meadow()
    me, apple = spawn(world, "grazer", 10, 10, hunger=0.2), place(world, "apple", 14, 10)
    assert str(world.explain(me)) == "Grazer 0 has not decided anything yet."
    world.step()
    why = world.explain(me)
    assert why.needs == pytest.approx({"hunger": 0.2, "thirst": 1, "rest": 1, "mating": 1})
    assert [(o.action, o.target) for o in why.options] == [("graze", apple), ("migrate", None)]
    assert why.options[0].terms == pytest.approx({"urgency": 0.3, "appeal": 0.01})
    assert str(why).startswith("Grazer 0 plans to go 3.8 tiles to the apple, then graze.")
    world.step()
    assert world.explain(me).options[0].terms["commitment"] == pytest.approx(0.3)


@pytest.mark.parametrize(
    "changes",
    [
        {"mind.appeal_weight": 3, "mind.commitment": 2, "knowledge.novelty_weight": 5},
        {"mind.scorer": "utility"},
        {"emotions.enabled": False, "knowledge.limited": False},
    ],
)
def test_a_decision_keeps_its_terms_when_the_settings_change_after_it(changes):
    def terms():
        options = [it for id in world.creatures()["id"] for it in world.explain(id).options]
        for option in options:
            assert sum(option.terms.values()) == pytest.approx(option.score, abs=1e-5)
        return [option.terms for option in options]

    world = wildkin.World("living-world", overrides={"map.width": 32, "map.height": 32})
    world.step(100)
    before = terms()
    assert {"appeal", "commitment", "novelty", "emotion_fear"} <= set().union(*before)
    world.apply(Configure(overrides=changes))
    assert terms() == before
    assert "adjustment" not in set().union(*before)


def test_only_features_that_are_on_have_room_for_terms():
    plain, feeling = meadow(), meadow({"emotions.enabled": True})
    assert feeling._engine.state.terms.shape[2] - plain._engine.state.terms.shape[2] == 7
    assert "doubt" not in feeling._engine.names.terms


def test_an_explanation_says_why_a_pressing_need_goes_unmet():
    world = meadow()
    me = spawn(world, "grazer", 10, 10, hunger=0.2, thirst=0.2)
    world.step()
    assert world.explain(me).passed_over == {
        "graze": "it sees no food",
        "drink": "it knows no way to water",
    }


def test_a_swimmers_plan_is_to_get_out():
    world = meadow()
    paint(world, "water", 5, 5, 10, 10)
    me = spawn(world, "grazer", 10, 10)
    world.step()
    assert world.explain(me).plan == ["make for dry land"]
