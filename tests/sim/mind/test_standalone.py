"""The mind alone gives the engine's own choices and children, as plain data."""

import json
import os
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

import wildkin
from tests.staging import engine_of
from wildkin import Mind, WildkinError
from wildkin.engine.options import option_slots
from wildkin.scenario.minds import MindRules
from wildkin.scenario.problems import section_in

RULES = {
    "genes": {"greed": {"range": [0.1, 0.9]}},
    "needs": {"hunger": {}, "thirst": {}},
    "actions": {
        "eat": {"need": "hunger", "threshold": "greed"},
        "drink": {"need": "thirst"},
        "wander": {},
        "run": {"verb": "flee", "bias": 10},
    },
}
OFFERS = [{"action": "eat", "target": "pie", "appeal": 0.5}, "drink", "wander"]


def mind_of(world, kind):
    """A Mind with the settings of one of a world's kinds."""
    whole, rules = world.scenario.biologies[kind].model_dump(), {}
    for table, field in MindRules.model_fields.items():
        kept = section_in(field.annotation).model_fields
        if table in ("genetics", "mind"):
            rules[table] = {key: whole[table][key] for key in kept}
        else:
            rules[table] = {n: {key: row[key] for key in kept} for n, row in whole[table].items()}
    for action in rules["actions"].values():
        action["verb"] = "flee" if action["verb"] == "flee" else None
    for name, need in whole["needs"].items():
        if need["law"] == "stores" and whole["body"]["starves"]:
            rules["needs"][name]["fatal"] = "starvation"
    return Mind(rules, seed=world.seed)


@pytest.mark.parametrize(
    ("scenario", "kind", "overrides"),
    [
        ("wild", "grazer", {"map.width": 48, "map.height": 48}),
        ("orphibs-paper", "orphib", {"kinds.orphib.count": 150, "kinds.orphib.levels": [0, 1]}),
    ],
)
def test_it_scores_and_chooses_as_a_worlds_creatures_do(scenario, kind, overrides):
    world = wildkin.World(scenario, seed=3, overrides=overrides)
    engine, mind, names = engine_of(world), mind_of(world, kind), engine_of(world).names
    expected, seen = {}, Counter()

    def ask(view):
        for thinker, row in enumerate(engine.scratch.thinkers[: engine.scratch.counts[0].thinkers]):
            me = engine.state.creatures[row]
            options = engine.scratch.options[option_slots(engine.scratch, thinker)]
            scores = sorted(options["score"], reverse=True)[:4]
            rivals = {(score, action) for score, action in options[["score", "action"]].tolist()}
            if names.kinds[me.kind] != kind or me.waiting or me.led or not rivals:
                continue
            if (options["appeal"] > 1).any() or (options["appeal"] < 0).any():
                continue  # a mate's appeal has a scale of its own
            character = {
                "id": int(me.id),
                "decisions": view.tick,
                "genes": dict(zip(names.genes, engine.state.genes[row].tolist(), strict=True)),
                "profile": names.needs[me.active_need] if me.active_need >= 0 else None,
            }
            offers = [
                {"action": names.actions[o.action], "target": o.target_id, "appeal": o.appeal}
                for o in options
            ]
            needs = dict(zip(names.needs, engine.state.needs[row], strict=True))
            choice = mind.choose(character, needs, offers)
            assert [o["score"] for o in choice["options"]] == pytest.approx(scores[:3], abs=1e-5)
            expected[int(me.id)] = choice["action"]

    def compare(view):
        actions = dict(zip(view.ids, view["action"], strict=True))
        assert {id: actions[id] for id in expected} == expected
        seen.update(expected.values())
        expected.clear()

    world.add_system(ask, after="score")
    world.add_system(compare, after="choose")
    world.step(40)
    assert len(seen) >= 4
    assert seen.total() > 100


def test_a_choice_is_plain_data_whose_terms_sum_to_its_score():
    mind = Mind(RULES)
    choice = mind.choose(
        mind.founder(1, genes={"greed": 0.3}), {"hunger": np.float32(0.25)}, OFFERS
    )
    assert json.loads(json.dumps(choice)) == choice
    assert (choice["action"], choice["target"]) == ("eat", "pie")
    assert choice["terms"] == pytest.approx({"urgency": 0.45, "appeal": 0.01})
    assert choice["score"] == pytest.approx(0.46)
    assert choice["reason"] == "hunger is past its threshold (+0.45); pie appeals (+0.01)"
    assert [option["action"] for option in choice["options"]] == ["eat", "wander"]


def test_one_equally_hungry_and_thirsty_finishes_one_first_but_runs_from_danger():
    mind = Mind(RULES)
    ann, needs, done = mind.founder(1, genes={"greed": 0.5}), {"hunger": 0.4, "thirst": 0.4}, []
    for _ in range(12):
        done.append(mind.choose(ann, needs, OFFERS)["action"])
        if need := {"eat": "hunger", "drink": "thirst"}.get(done[-1]):
            needs[need] += 0.11
        assert mind.choose(dict(ann), needs, [*OFFERS, "run"])["action"] == "run"
    assert done == ["eat"] * 5 + ["drink"] * 5 + ["wander"] * 2


def test_with_nothing_worth_doing_it_falls_back_or_is_idle():
    mind = Mind(RULES | {"mind": {"scorer": "utility"}})
    ann = mind.founder(1)
    assert mind.choose(ann, {"hunger": 0.2}, OFFERS)["action"] == "eat"
    assert mind.choose(ann, {}, OFFERS)["action"] == "wander"
    assert mind.choose(ann, {}, ["eat"])["action"] == "idle"
    assert ann["action"] is None


def test_equal_targets_are_chosen_equally_and_then_kept():
    mind, picks = Mind(RULES), Counter()
    apples = [{"action": "eat", "target": number} for number in range(4)]
    for id in range(400):
        ann = mind.founder(id)
        (target,) = {mind.choose(ann, {"hunger": 0}, apples)["target"] for _ in range(2)}
        picks[target] += 1
    assert all(70 < picks[number] < 130 for number in range(4))


def test_a_character_saved_as_json_goes_on_alike_under_a_new_mind():
    rules = RULES | {"mind": {"scorer": "utility", "best_of": 3}}

    def life(mind, ann):
        needs = {"hunger": 0.1, "thirst": 0.2}
        return [mind.choose(ann, needs, OFFERS)["action"] for _ in range(30)]

    mind = Mind(rules, seed=5)
    ann = mind.founder(1)
    life(mind, ann)
    saved = json.dumps(ann)
    later = life(mind, ann)
    assert set(later) == {"eat", "drink"}
    assert life(Mind(rules, seed=5), json.loads(saved)) == later
    assert life(Mind(rules, seed=6), json.loads(saved)) != later


def test_children_take_either_parents_gene_and_mutate_at_the_stated_rate():
    mind = Mind(RULES | {"genetics": {"mutation_rate": 0.2, "mutation_size": 3}})
    a, b = mind.founder(1, genes={"greed": 0.1}), mind.founder(2, genes={"greed": 0.9})
    children = [mind.child(id, a, b) for id in range(3, 1003)]
    greeds = Counter(child["genes"]["greed"] for child in children)
    assert 350 < greeds[0.1] < 450
    assert 350 < greeds[0.9] < 450
    assert 0.1 <= min(greeds) <= max(greeds) <= 0.9
    assert mind.child(3, a, b) == children[0]
    assert mind.child(2000, a, children[0])["generation"] == 1.5


def test_a_gene_added_since_a_save_is_in_the_middle_of_its_start():
    choice = Mind(RULES).choose({"id": 1}, {"hunger": 0}, ["eat"])
    assert choice["score"] == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"genetics": {"mutaton_rate": 1}}, "Did you mean mutation_rate"),
        ({"actions": {"eat": {"need": "hungr"}}}, "actions.eat.need .* Did you mean hunger"),
        ({"actions": {"eat": {"bias": "gred"}}}, "Did you mean greed"),
        ({"actions": {"eat": {"pace": 1}}}, "actions.eat.pace is not a setting"),
        ({"mind": {"best_of": 4}}, "mind.best_of must be from 1 to 3"),
    ],
)
def test_bad_rules_are_refused(changes, message):
    with pytest.raises(WildkinError, match=message):
        Mind(RULES | changes)


@pytest.mark.parametrize(
    ("changes", "needs", "offers", "message"),
    [
        ({}, {"hungr": 0}, [], "Did you mean hunger"),
        ({}, {"hunger": 40}, [], "needs must be from 0 to 1"),
        ({}, {"hunger": float("nan")}, [], "needs.hunger must be a finite number"),
        ({}, {}, ["eats"], "Did you mean eat"),
        ({}, {}, "eat", "offers must be a list"),
        ({}, {}, [{"action": "eat", "target": object()}], "offers.target must be text or a whole"),
        ({}, {}, ["eat"] * 1001, "1,000 at most"),
        ({"genes": {"greed": 2}}, {}, [], "genes.greed must be from 0.1 to 0.9"),
        ({"genes": {"gred": 0.5}}, {}, [], "Did you mean greed"),
    ],
)
def test_a_bad_question_is_refused_and_changes_nothing(changes, needs, offers, message):
    character = {"id": 1} | changes
    with pytest.raises(WildkinError, match=message):
        Mind(RULES).choose(character, needs, offers)
    assert character == {"id": 1} | changes


def test_it_compiles_nothing_and_needs_no_world(tmp_path):
    code = f"""
import sys, wildkin
mind = wildkin.Mind({RULES})
mind.choose(mind.child(3, mind.founder(1), mind.founder(2)), {{"hunger": 0}}, {OFFERS})
assert "wildkin.world" not in sys.modules
"""
    env = os.environ | {"WILDKIN_CACHE": str(tmp_path)}
    subprocess.run([sys.executable, "-W", "error", "-c", code], env=env, check=True)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]
