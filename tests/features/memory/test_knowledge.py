"""Staged scenes of memory, exploring and gossip. Sight is 8 tiles, and a patch is 3."""

import math
import random

import numpy as np
import pytest

import wildkin
from tests.reference import knowledge as reference
from tests.staging import (
    engine_of,
    happened,
    look,
    meadow,
    paint,
    place,
    spawn,
    spot,
    wait,
    wait_until,
    yard,
)
from wildkin.commands import Configure, Edit, Move, PickUpThing
from wildkin.features.memory.memories import finding_in
from wildkin.features.memory.tables import Finding
from wildkin.runtime.errors import InvariantError, WildkinError
from wildkin.storage import attachments
from wildkin.world import simulation_of

LIMITED = {"knowledge.limited": True, "eyes.omniscient": False}
TALK = {
    "needs.social": {"law": "linear", "decay": 0},
    "actions.talk": {"verb": "talk", "need": "social", "fulfils": {"social": 1}},
}
FORAGE = {"actions.forage": {"verb": "explore", "need": "hunger", "pace": 1}}
BOTH_MINDS = pytest.mark.parametrize(("stage", "kind"), [(meadow, "grazer"), (yard, "orphib")])


def known(world, creature, what="apple"):
    return world.memories().filter(id=creature, what=what).to_dicts()


def show(world, creature, *spots):
    """Put it at each spot for a look round."""
    for x, y in spots:
        world.apply(Move(id=creature, x=x, y=y))
        world.step()


def seen_and_left(world, kind="grazer"):
    """A creature that has seen an apple at (3, 3), and now stands 20 tiles from it."""
    apple, creature = place(world, "apple", 3, 3), spawn(world, kind, 5, 3)
    show(world, creature, (5, 3), (19, 15))
    return creature, apple


def crave(world, creature, **needs):
    world.apply(Edit(id=creature, needs=needs or {"hunger": 0.2}))


@BOTH_MINDS
@pytest.mark.parametrize("slots", [8, 0])
def test_only_one_that_remembers_returns_to_food(stage, kind, slots):
    world = stage(LIMITED | {"knowledge.slots": slots})
    creature, _ = seen_and_left(world, kind)
    crave(world, creature)
    wait(world, 15)
    assert bool(len(happened(world, "ate"))) == bool(slots)
    world.check()


def test_a_toy_is_remembered():
    world = yard(LIMITED)
    x, y = spot(world.objects().filter(object="ball").row(0, named=True))
    orphib = spawn(world, "orphib", x, y)
    show(world, orphib, (x, y), ((x + 12) % 24, y))
    crave(world, orphib, fun=0.2)
    wait_until(world, lambda: look(world, orphib)["need_fun"] > 0.5, within=15)


@pytest.mark.parametrize(
    ("limited", "has_seen", "drinks"),
    [(False, False, True), (True, False, False), (True, True, True)],
)
def test_water_must_have_been_seen(limited, has_seen, drinks):
    world = meadow({"knowledge.limited": limited})
    paint(world, "water", 0, 0, 2, 2)
    grazer = spawn(world, "grazer", 20, 20)
    show(world, grazer, *[(4, 4)] * has_seen, (20, 20))
    crave(world, grazer, thirst=0.2)
    wait(world, 16)
    assert (look(world, grazer)["need_thirst"] > 0.3) == drinks


def test_sureness_halves_until_the_place_is_forgotten():
    world = meadow(LIMITED | {"knowledge.half_life": 5, "knowledge.faintest": 0.2})
    grazer, _ = seen_and_left(world)
    wait(world, 10)
    assert known(world, grazer)[0]["sureness"] == pytest.approx(0.25)
    wait(world, 2)
    assert not known(world, grazer)


@pytest.mark.parametrize("taken", [True, False])
def test_a_visit_corrects_or_confirms_and_leaves_the_finding(taken):
    world = meadow(LIMITED | {"knowledge.half_life": 10})
    grazer, apple = seen_and_left(world)
    if taken:
        world.apply(PickUpThing(id=apple))
    wait(world, 10)
    show(world, grazer, (4, 4))
    memory = engine_of(world).state.memories[0, 0]
    expected = Finding.FOUND_EMPTY if taken else Finding.CONFIRMED
    assert (finding_in(memory, world.tick - 1), memory.was) == (expected, pytest.approx(0.5))
    show(world, grazer, (19, 15))
    assert finding_in(memory, world.tick - 1) == Finding.NOTHING
    crave(world, grazer)
    world.step()
    assert look(world, grazer)["action"] == ("migrate" if taken else "graze")


def test_a_place_with_no_way_to_it_is_forgotten():
    world = meadow(LIMITED)
    grazer, _ = seen_and_left(world)
    paint(world, "water", 10, 0, 1, 32)
    crave(world, grazer)
    world.step(2)
    assert not known(world, grazer)


def test_an_orchard_does_not_crowd_out_the_one_memory_of_water():
    world = meadow(LIMITED | {"knowledge.slots": 3})
    paint(world, "water", 0, 0)
    grazer, orchard = spawn(world, "grazer", 2, 2), [(x, 28) for x in range(4, 32, 4)]
    wait(world, 3)
    for x, y in orchard:
        place(world, "apple", x, y)
    show(world, grazer, *orchard)
    assert sorted(world.memories()["what"]) == ["apple", "apple", "water"]


def test_covered_ground_does_not_crowd_out_the_one_memory_of_water():
    world = meadow(LIMITED | FORAGE | {"knowledge.slots": 1})
    paint(world, "water", 0, 0)
    grazer = spawn(world, "grazer", 2, 2)
    show(world, grazer, (2, 2), (15, 15), (28, 28))
    assert world.memories()["what"].to_list() == ["water"]


def test_covered_ground_is_forgotten_first():
    world = meadow(LIMITED | FORAGE | {"knowledge.slots": 3, "body.sight": 2})
    grazer, orchard = spawn(world, "grazer", 4, 28), [(x, 28) for x in (4, 12, 20)]
    for x, y in orchard[:2]:
        place(world, "apple", x, y)
    show(world, grazer, *orchard[:2])
    assert sorted(world.memories()["what"]) == ["apple", "apple", "ground"]
    world.apply(Configure(overrides={"actions.forage.verb": "stay"}))
    place(world, "apple", *orchard[2])
    show(world, grazer, orchard[2])
    assert sorted(map(spot, known(world, grazer))) == orchard


@pytest.mark.parametrize(("since", "kept"), [(0, "water"), (10, "apple")])
def test_a_rumour_replaces_only_a_fainter_memory_of_water(since, kept):
    world = meadow(LIMITED | TALK | {"knowledge.slots": 1, "knowledge.half_life": 10})
    paint(world, "water", 31, 31)
    listener = spawn(world, "grazer", 30, 30)
    show(world, listener, (30, 30), (19.5, 15))
    wait(world, since)
    teller, _ = seen_and_left(world)
    crave(world, listener, social=0)
    wait_until(world, lambda: len(happened(world, "talked")), within=3)
    assert dict(world.memories().select("id", "what").rows()) == {teller: "apple", listener: kept}


@pytest.mark.parametrize("seed", range(4))
def test_a_glance_is_as_the_reference_has_it(seed):
    draw, world = random.Random(seed), meadow(LIMITED | {"knowledge.slots": 32})
    grazer = spawn(world, "grazer", 1, 1)
    apples = [place(world, "apple", draw.uniform(6, 26), draw.uniform(6, 26)) for _ in range(20)]
    for apple in apples:
        where = draw.uniform(6, 26), draw.uniform(6, 26)
        world.apply(PickUpThing(id=apple))
        before, foods = known(world, grazer), world.food().filter(held=False).to_dicts()
        show(world, grazer, where)
        after = [(*spot(memory), memory["empty"]) for memory in known(world, grazer)]
        gone = [spot(memory) for memory in before if memory["empty"]]
        expected = reference.after_glance(before, where, 8, foods, 3)
        if all(math.dist(spot(food), each) > 3 for food in foods for each in gone):
            assert sorted(after) == [(x, y, empty or (x, y) in gone) for x, y, empty in expected]
    assert {memory["empty"] for memory in known(world, grazer)} >= {True}


@BOTH_MINDS
@pytest.mark.parametrize("topics", [1, 0])
def test_only_a_talk_with_gossip_sends_a_stranger_to_food(stage, kind, topics):
    objects = {"objects.ball.count": 0, "objects.bed.count": 0} if stage is yard else TALK
    world = stage(LIMITED | objects | {"knowledge.topics": topics})
    teller, _ = seen_and_left(world, kind)
    listener = spawn(world, kind, 19.5, 15, social=0.45)
    wait_until(world, lambda: len(happened(world, "talked")), within=6)
    heard = [(memory["told"], memory["sureness"]) for memory in known(world, listener)]
    sure = known(world, teller)[0]["sureness"]
    assert heard == [(True, pytest.approx(0.7 * sure))] * topics
    crave(world, listener)
    world.step()
    assert ("it was told of the apple 20 tiles away" in str(world.explain(listener))) == bool(
        topics
    )
    wait(world, 15)
    assert bool(len(happened(world, "ate"))) == bool(topics)


def test_each_tells_its_surest_news_as_the_reference_has_it():
    world = meadow(LIMITED | TALK | {"knowledge.half_life": 30, "body.sight": 2})
    one, other = spawn(world, "grazer", 30, 30), spawn(world, "grazer", 30, 30)
    for x, visitors in {2: [one], 8: [one], 14: [other], 20: [one], 26: [one, other]}.items():
        place(world, "apple", x, 2)
        for visitor in visitors:
            show(world, visitor, (x, 2), (30, 30))
        wait(world, 1)
    crave(world, one, social=0)
    wait_until(world, lambda: len(happened(world, "talked")), within=3)
    own, told = (
        {c: [m for m in known(world, c) if m["told"] == side] for c in (one, other)}
        for side in (False, True)
    )
    for teller, listener, count in ((one, other, 2), (other, one, 1)):
        heard = sorted((*spot(memory), memory["sureness"]) for memory in told[listener])
        assert len(heard) == count
        assert np.allclose(heard, reference.said(own[teller], own[listener], 2, 0.7, 3))


@pytest.mark.parametrize("stale", [True, False])
def test_only_fresher_news_overturns_what_it_saw(stale):
    world = meadow(LIMITED | TALK)
    teller, apple = seen_and_left(world)
    listener = spawn(world, "grazer", 4, 3)
    world.step()
    world.apply(PickUpThing(id=apple))
    show(world, listener, (4, 3), (19.5, 15))
    if not stale:
        place(world, "apple", 3, 4)
        show(world, teller, (5, 3), (19, 15))
    crave(world, listener, social=0)
    wait_until(world, lambda: len(happened(world, "talked")), within=3)
    assert [memory["empty"] for memory in known(world, listener)] == [stale]


@BOTH_MINDS
@pytest.mark.parametrize("explores", [True, False])
def test_only_an_explorer_finds_food_that_it_never_saw(stage, kind, explores):
    world = stage(LIMITED | (FORAGE if explores else {}))
    place(world, "apple", 3, 3)
    spawn(world, kind, 20, 20, hunger=0.2)
    wait(world, 60)
    assert bool(len(happened(world, "ate"))) == explores


@pytest.mark.parametrize(("lure", "returns"), [("promise", 1), ("surprise", 1), ("novelty", 0)])
def test_its_weights_send_it_back_to_a_bare_tree_or_somewhere_new(lure, returns):
    lures = ("promise", "novelty", "surprise")
    weights = {f"knowledge.{each}_weight": 1 if each == lure else 0.01 for each in lures}
    world = meadow(LIMITED | FORAGE | weights | {"knowledge.half_life": 5})
    grazer, apple = seen_and_left(world)
    world.apply(PickUpThing(id=apple))
    show(world, grazer, (3, 3), (13, 3))
    wait(world, 5)
    crave(world, grazer)
    world.step()
    me = engine_of(world).state.creatures[0]
    goal = (me.goal_x, me.goal_y)
    assert (math.dist(goal, (3, 3)) < 1) == returns
    expected = reference.prospects(world.memories().to_dicts(), goal, 10, "apple")
    terms = world.explain(grazer).options[0].terms
    found = [terms.get(each, 0) / weights[f"knowledge.{each}_weight"] for each in lures]
    assert found == pytest.approx(expected, abs=1e-5)


@BOTH_MINDS
def test_doubt_is_explained_and_is_no_adjustment(stage, kind):
    world = stage(LIMITED | {"knowledge.half_life": 10, "knowledge.caution": 0.4})
    creature, _ = seen_and_left(world, kind)
    wait(world, 9.8)
    crave(world, creature)
    wait_until(world, lambda: look(world, creature)["action"] in ("eat", "graze"), within=1)
    explanation = world.explain(creature)
    terms = dict(explanation.options[0].terms)
    assert terms.pop("doubt") == pytest.approx(-0.4 * 0.5 * sum(terms.values()))
    assert "adjustment" not in terms
    assert "it remembers the apple 20 tiles away, and is 50% sure" in str(explanation)
    assert explanation.plan[0].endswith("to the apple that it remembers")


def test_memory_can_be_switched_on_shrunk_and_switched_off():
    world = meadow()
    assert engine_of(world).state.memories.shape[1] == 0
    world.apply(Configure(overrides=LIMITED))
    grazer, _ = seen_and_left(world)
    wait(world, 2)
    place(world, "apple", 29, 29)
    show(world, grazer, (29, 29), (19, 15))
    world.apply(Configure(overrides={"knowledge.slots": 1}))
    assert list(map(spot, known(world, grazer))) == [(29, 29)]
    crave(world, grazer)
    world.step()
    assert look(world, grazer)["action"] == "graze"
    world.apply(Configure(overrides={"knowledge.limited": False}))
    world.step()
    world.check()
    assert look(world, grazer)["action"] == "migrate"
    assert world.memories().is_empty()


def test_the_omniscient_cannot_be_limited():
    with pytest.raises(WildkinError, match=r"knowledge\.limited.*eyes\.omniscient = false"):
        yard({"knowledge.limited": True})


@pytest.mark.parametrize(("field", "value"), [("x", 99), ("what", 50), ("sureness", 2)])
def test_a_save_with_a_bad_memory_is_refused(field, value, tmp_path):
    world = meadow(LIMITED)
    seen_and_left(world)
    engine_of(world).state.memories[field][0, 0] = value
    with pytest.raises(InvariantError):
        world.check()
    attachments.write(tmp_path / "bad.wildkin", simulation_of(world).snapshot(), {})
    with pytest.raises(WildkinError, match="damaged"):
        wildkin.load(tmp_path / "bad.wildkin")
