import re

import pytest

from tests.staging import meadow, paint, place, spawn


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
