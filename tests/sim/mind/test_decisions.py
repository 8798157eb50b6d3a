from collections import Counter, defaultdict

import numpy as np
import pytest
from scipy import stats

from tests.reference import body, mind
from tests.staging import film, follow, look, meadow, paint, place, rules_of, spawn
from wildkin.commands import Spawn

# No one moves or reaches anything, and so no plan ends.
TABLEAU = {"body.speed": 0, "actions.hunt.range": 6, "needs.thirst.decay": 0.02} | {
    f"actions.{action}.duration": 1000 for action in ("graze", "scavenge", "hunt", "mate")
}


def tableau(seed, best_of):
    world, random = meadow(TABLEAU | {"mind.best_of": best_of}), np.random.default_rng(seed)
    paint(world, "water", 0, 0, 1, 32)
    paint(world, "thicket", 10, 10, 12, 12)
    for kind in ["grazer"] * 24 + ["scavenger"] * 8 + ["hunter"] * 6:
        genes = {
            "hue": random.random(),
            "sight": random.uniform(3, 12),
            "size": random.uniform(1, 2),
        }
        genes |= {"plants": random.uniform(0.3, 1)} if kind == "grazer" else {}
        needs = dict(zip(("hunger", "thirst", "rest"), random.uniform(0.1, 1, 3), strict=True))
        at, age = random.uniform(1, 32, 2), random.choice([50, 500, 500, 500])
        spawn(world, kind, *at, genes, age, mating=random.uniform(0, 0.7), **needs)
    for food in ["apple"] * 25 + ["carcass"] * 15:
        place(world, food, *random.uniform(1, 32, 2))
    return world


@pytest.mark.parametrize("best_of", [1, 3])
@pytest.mark.parametrize("seed", range(3))
def test_options_scores_and_ranks_agree_with_the_twin(seed, best_of):
    world, offered, ranked = tableau(seed, best_of), [], []

    def note_options(view):
        offered.append(defaultdict(dict))
        it = view.options
        columns = it.creature, it.action, it.target, it.distance, it.score
        for row, action, target, distance, score in zip(*columns, strict=True):
            offered[-1][view.ids[row]][action, target] = (score, distance)

    def note_choices(view):
        ranked.append({id: world.explain(id) for id in view.ids})

    world.add_system(note_options, after="score")
    world.add_system(note_choices, after="choose")
    memories, willing, actions = defaultdict(mind.Memory), set(), set()
    # With a draw among three the twin can't tell which target was taken, so it stops there.
    for tick, (scene,) in enumerate(film(world, 4 if best_of == 1 else 1, "index")):
        now_willing = set()
        for id, me in scene.creatures.items():
            rules = rules_of(world, me)
            options = mind.options(
                world.scenario, world.terrain(), scene, willing, me, memories[id]
            )
            assert offered[tick][id] == {
                (o.action, o.target): pytest.approx((o.score, o.distance), abs=1e-5)
                for o in options
            }
            reasons = ranked[tick][id]
            assert [o.action for o in reasons.options] == [o.action for o in options[:3]]
            assert reasons.action in [option.action for option in options[:best_of]]
            memories[id] = mind.remember(rules, me, options[0], memories[id])
            wishes = mind.drive(rules, me, rules.actions["mate"], memories[id]) is not None
            # It falls asleep only once the tick's moves are made, so a tick after choosing to.
            wishes &= (
                options[0].action != "flee" and not me["action"] == options[0].action == "sleep"
            )
            now_willing |= {id} if wishes and body.is_adult(rules, me) else set()
            actions |= {option.action for option in options}
        willing = now_willing
    assert actions >= {"graze", "scavenge", "drink", "sleep", "migrate", "flee"}
    assert ("mate" in actions) == (best_of == 1)


@pytest.mark.parametrize("best_of", [1, 2, 3])
def test_a_creature_draws_evenly_from_its_best_options(best_of):
    ways = {f"actions.{name}": {"verb": "stay", "bias": 4 - n} for n, name in enumerate("abcd")}
    world = meadow(ways | {"mind.best_of": best_of})
    world.apply(Spawn(kind="grazer", x=5, y=5, count=900))
    world.step()
    counts = Counter(world.creatures()["action"])
    assert set(counts) == set("abc"[:best_of])
    assert stats.binomtest(counts["a"], 900, 1 / best_of).pvalue > 0.001


def test_creatures_think_at_their_interval_on_staggered_ticks():
    world, ticks = meadow({"mind.interval": 0.5}), defaultdict(list)
    world.apply(Spawn(kind="grazer", x=5, y=5, count=500))
    world.add_system(lambda v: [ticks[id].append(v.tick) for id in v.ids[v.options.creature]])
    world.step(15)
    rhythms = Counter(map(tuple, ticks.values()))
    assert set(rhythms) == {(first, first + 5, first + 10) for first in range(5)}
    assert stats.chisquare(list(rhythms.values())).pvalue > 0.001


def test_a_creature_goes_on_past_its_threshold_until_it_is_satisfied():
    world = meadow({"actions.sleep.fulfils": {"rest": 0.1}})
    rows = follow(world, spawn(world, "grazer", 5, 5, rest=0.45), 10)
    assert (rows[-1]["need_rest"], rows[-1]["action"]) == (pytest.approx(0.95), "migrate")


def test_a_creature_keeps_its_target_when_a_nearer_one_appears():
    world = meadow()
    me = spawn(world, "grazer", 10, 10, hunger=0.1)
    first = place(world, "apple", 17, 10)
    world.step()
    place(world, "apple", 9, 10)
    world.step(5)
    assert world.explain(me).options[0].target == first


@pytest.mark.parametrize(
    ("rest", "far", "action"),
    [(1, 2.9, "flee"), (1, 3.1, "migrate"), (0.1, 1.4, "flee"), (0.1, 1.6, "sleep")],
)
def test_a_hunter_is_fled_within_range_and_a_sleeper_notices_it_later(rest, far, action):
    world = meadow()
    me = spawn(world, "grazer", 10, 10, rest=rest)
    world.step()
    spawn(world, "hunter", 10 + far, 10)
    world.step()
    assert look(world, me)["action"] == action
