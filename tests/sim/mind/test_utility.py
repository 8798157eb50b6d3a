from collections import Counter

import pytest
from scipy import stats

from tests.reference import utility
from tests.staging import by_id, follow, look, place, spawn, spot, wait, yard
from wildkin.commands import Edit, Spawn


def crowd(world, count, **needs):
    """What each of many Orphibs on one spot first chooses."""
    world.apply(Spawn(kind="orphib", x=12, y=12, count=count, needs=needs))
    world.step()
    return Counter(world.creatures()["action"])


def test_scores_and_their_terms_agree_with_the_twins():
    world = yard(
        {
            "kinds.orphib": {"count": 200, "levels": [0, 1]},
            "genes": {gene: {"start": [0, 1]} for gene in ("fun_0", "fun_50", "social_0")},
            "needs.rest.curve": [0.9, 0.2, 0.7, "fun_0", 0.1],
            "actions.play": {"fulfils": {"rest": -0.3, "social": 0.2}, "bias": 0.05},
            "actions": {"talk": {"targets": 1}, "mate": False},
        }
    )
    place(world, "apple", 12, 12)
    rules, everyone = world.scenario.biologies["orphib"], by_id(world.creatures())
    world.step()
    seen = Counter()
    for id, me in everyone.items():
        scores = {name: utility.score(rules, me, action) for name, action in rules.actions.items()}
        worthwhile = sorted(s for name, s in scores.items() if s > 0.1 and name != "flee")
        options = [option for option in world.explain(id).options if option.action != "wander"]
        assert [option.score for option in options] == pytest.approx(worthwhile[::-1][:3], abs=1e-5)
        for option in options:
            action = rules.actions[option.action]
            expected = utility.terms(rules, me, action) | {"bias": action.bias}
            assert option.terms.keys() <= expected.keys()
            told = {name: option.terms.get(name, 0) for name in expected}
            assert told == pytest.approx(expected, abs=1e-5)
            assert sum(option.terms.values()) == pytest.approx(option.score, abs=1e-5)
            seen[option.action] += 1
    assert seen.keys() == {"eat", "sleep", "play", "talk"}


@pytest.mark.parametrize(
    ("fun", "genes", "action"),
    [(0.89, {}, "play"), (0.91, {}, "wander"), (0, {"fun_0": 0.5}, "wander")],
    ids=["just over", "just under", "a flat curve"],
)
def test_only_what_scores_over_the_least_score_is_done(fun, genes, action):
    world = yard()
    me = spawn(world, "orphib", 12, 12, genes, fun=fun)
    world.step()
    assert world.explain(me).action == action


def test_it_draws_evenly_from_its_best_three_and_never_the_fourth():
    world = yard()
    place(world, "apple", 3, 3)
    chosen = crowd(world, 900, hunger=0.5, rest=0.6, fun=0.7, social=0.8, mating=1)
    assert chosen.keys() == {"eat", "sleep", "play"}
    assert stats.chisquare(list(chosen.values())).pvalue > 0.001


def test_with_two_worthwhile_options_the_fallback_is_not_a_third():
    assert crowd(yard(), 100, rest=0.5, fun=0.8).keys() == {"sleep", "play"}


def test_with_nothing_worth_doing_it_draws_evenly_from_the_fallbacks():
    chosen = crowd(yard({"actions.sit": {"verb": "stay"}}), 600)
    assert chosen.keys() == {"wander", "sit"}
    assert stats.chisquare(list(chosen.values())).pvalue > 0.001


def at_play(overrides=None):
    world = yard({"mind.best_of": 1} | (overrides or {}))
    ball = spot(world.objects().filter(object="ball").row(0, named=True))
    me = spawn(world, "orphib", *ball, fun=0.6)
    wait(world, 1)
    return world, me, ball


def test_it_sees_an_action_through_though_a_greater_need_arises():
    world, me, _ = at_play()
    world.apply(Edit(id=me, needs={"rest": 0}))
    assert {row["action"] for row in follow(world, me, 3.9)} == {"play"}
    wait(world, 0.4)
    assert (look(world, me)["action"], look(world, me)["need_fun"]) == ("sleep", 1)


def test_danger_interrupts_at_once_and_is_never_left_to_the_draw():
    world, me, ball = at_play({"mind.best_of": 3})
    others = world.apply(Spawn(kind="orphib", x=ball[0], y=ball[1], count=30, needs={"rest": 0}))
    spawn(world, "fox", *ball)
    world.step()
    assert {look(world, id)["action"] for id in (me, *others)} == {"flee"}
    assert look(world, me)["need_fun"] == pytest.approx(0.6)
    assert world.objects()["user"].null_count() == 2


def test_a_threat_that_is_not_worth_fleeing_does_not_stop_the_game():
    world, me, ball = at_play({"actions.flee.bias": 0})
    spawn(world, "fox", *ball)
    wait(world, 5)
    assert look(world, me)["need_fun"] == 1


def test_one_that_was_startled_does_not_claim_to_see_no_toy():
    world, me, ball = at_play()
    spawn(world, "fox", *ball)
    world.step()
    assert world.explain(me).action == "flee"
    assert "sees no" not in str(world.explain(me))
