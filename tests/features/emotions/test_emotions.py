"""Each emotion has its cause and its strength, fades, and moves scores as explain says."""

import math

import pytest

from tests.reference.emotions import peril
from tests.staging import (
    engine_of,
    look,
    paint,
    place,
    spawn,
    split_every_stage,
    spot,
    valley,
    wait,
    yard,
)
from wildkin import WildkinError, World, load
from wildkin.commands import Configure, Edit, Move, PlaceFood, Remove
from wildkin.experiments.beyond import feelings
from wildkin.experiments.beyond.scenes import CLEARING, MINDS, SCENES, felt_in

BOTH = {"emotions.enabled": True, "calls.enabled": True, "knowledge.limited": True}


def felt(world, creature):
    return {each.emotion: each for each in world.explain(creature).emotions}


@pytest.mark.parametrize("kind", MINDS)
@pytest.mark.parametrize("emotion", SCENES)
def test_an_emotion_arises_in_its_scene_and_not_in_the_counterpart(emotion, kind):
    assert felt_in(emotion, kind, 0, True)[emotion] > 0.3
    assert emotion not in felt_in(emotion, kind, 0, False)


def test_surprise_needs_no_desire_but_disappointment_does():
    assert set(felt_in("surprise", "orphib", 0, True)) == {"surprise"}


def test_hope_is_desire_times_belief():
    world = World(CLEARING, 0, overrides={"actions.roam.pace": 0, "knowledge.half_life": 20})
    me = spawn(world, "grazer", 10, 10)
    place(world, "apple", 11, 10)
    wait(world, 3)
    world.apply(Move(id=me, x=30, y=10))
    wait(world, 19)
    world.apply(Edit(id=me, needs={"hunger": 0.2}))
    wait(world, 1)
    hope = felt(world, me)["hope"]
    assert (hope.desire, hope.belief) == pytest.approx((0.8, 0.5), abs=0.05)
    assert hope.intensity == pytest.approx(0.4, abs=0.05)
    assert "believes that the apple lies ahead" in str(world.explain(me))


def test_eating_the_last_apple_is_no_disappointment():
    world = World(CLEARING, 0, overrides={"actions.roam.pace": 0})
    me = spawn(world, "grazer", 10, 10, hunger=0.3)
    place(world, "apple", 11, 10, energy=5)
    wait(world, 5)
    assert world.memories().filter(what="apple")["empty"].to_list() == [True]
    assert set(felt(world, me)) == {"happiness"}


def test_an_emotion_halves_in_its_half_life_and_then_goes():
    world = yard({"emotions": {"enabled": True, "half_life": 2}})
    me = spawn(world, "orphib", 12, 12, hunger=0.5)
    world.apply(PlaceFood(food="apple", x=12, y=12, to=me))
    wait(world, 4)
    before = felt(world, me)["happiness"].intensity
    wait(world, 2)
    assert felt(world, me)["happiness"].intensity == pytest.approx(before / 2)
    wait(world, 6)
    assert world.emotions().is_empty()


def test_an_orphib_with_no_food_is_afraid_until_it_sees_some():
    world = yard({"emotions.enabled": True})
    me = spawn(world, "orphib", 12, 12, hunger=0.05)
    wait(world, 2)
    assert felt(world, me)["fear"].intensity == pytest.approx(0.75, abs=0.02)
    place(world, "apple", 20, 12)
    wait(world, 1.5)
    assert "relief" in felt(world, me)
    assert "fear" not in felt(world, me)


@pytest.mark.parametrize(("gene", "action"), [(0, "sleep"), (1, "play")])
def test_an_inherited_gain_tips_a_choice(gene, action):
    emotions = {"enabled": True, "happiness": "social_0"}
    world = yard({"emotions": emotions, "mind.best_of": 1})
    me = spawn(world, "orphib", 12, 12, {"social_0": gene}, hunger=0.5, rest=0.6, fun=0.7)
    world.apply(PlaceFood(food="apple", x=12, y=12, to=me))
    wait(world, 3.5)
    assert look(world, me)["action"] == action


def test_what_fear_takes_off_a_place_is_as_the_reference_has_it():
    world = World(CLEARING, 0, overrides={"actions.roam.pace": 0, "emotions.fear": 0.6})
    me = spawn(world, "grazer", 10, 10)
    for x in (10, 16):
        world.apply(Move(id=me, x=x, y=10))
        hunter = spawn(world, "hunter", x, 10, hunger=0.2)
        world.step()
        world.apply(Remove(id=hunter))
        wait(world, 20)
    place(world, "apple", 12, 13)
    world.apply(Move(id=me, x=12, y=15))
    world.apply(Edit(id=me, needs={"hunger": 0.6}))
    world.step()
    expected = peril(world.memories().filter(id=me).to_dicts(), 12, 13, berth=8)
    (eat,) = (option for option in world.explain(me).options if option.action == "eat")
    assert expected > 0.4
    assert eat.terms["emotion_fear"] == pytest.approx(-0.6 * expected, abs=1e-5)
    assert not eat.chosen
    assert math.dist(spot(look(world, me)), (12, 15)) == 0


@pytest.mark.parametrize(("shore", "feared"), [(10.5, 1), (18.5, 0)])
def test_water_in_sight_is_feared_for_what_happened_at_its_shore(shore, feared):
    thirst = {
        "needs.thirst": {"law": "linear", "decay": 0},
        "actions.drink": {"verb": "visit", "terrain": "water", "need": "thirst"},
        "actions.drink.fulfils": {"thirst": 1},
    }
    world = World(CLEARING, 0, overrides=thirst | {"actions.roam.pace": 0, "emotions.berth": 6})
    paint(world, "water", int(shore), 9)
    me = spawn(world, "grazer", 10.5, 10.5)
    hunter = spawn(world, "hunter", 10.5, 10.5, hunger=0.2)
    world.step()
    world.apply(Remove(id=hunter))
    world.apply(Move(id=me, x=14.5, y=10.5))
    world.apply(Edit(id=me, needs={"thirst": 0.2}))
    world.step()
    (drink,) = (option for option in world.explain(me).options if option.action == "drink")
    assert drink.terms.get("emotion_fear", 0) == pytest.approx(-feared, abs=0.06)


@pytest.mark.parametrize("kind", MINDS)
def test_fear_keeps_a_creature_from_where_it_was_attacked(kind):
    fearful, fearless = (feelings.fear(0, kind, gain).measures["near"] for gain in (1, 0))
    assert fearful < fearless / 2


def test_explain_accounts_for_every_score():
    exploring = {"actions.explore": {"verb": "explore"}}
    world, named = valley(BOTH | exploring), set()
    for _ in range(6):
        wait(world, 10)
        for creature in world.creatures()["id"][:30]:
            named |= {name for option in world.explain(creature).options for name in option.terms}
    assert "adjustment" not in named
    assert {"emotion_fear", "emotion_relief", "emotion_surprise", "surprise"} <= named


def test_threads_and_saving_change_nothing(tmp_path, monkeypatch):
    world = valley(BOTH)
    wait(world, 15)
    world.save(tmp_path / "world.wildkin")
    loaded = load(tmp_path / "world.wildkin")
    for each in (world, loaded):
        wait(each, 5)
    split_every_stage(monkeypatch)
    threaded = valley(BOTH, threads=3)
    wait(threaded, 20)
    assert len(world.emotions())
    assert len(world.calls())
    assert world.digest() == loaded.digest() == threaded.digest()


def test_both_can_be_switched_in_a_running_world():
    world = valley()
    for enabled in (True, False, True):
        world.apply(Configure(overrides={"emotions.enabled": enabled, "calls.enabled": enabled}))
        assert world.emotions().is_empty()
        assert world.calls().is_empty()
        wait(world, 10)
        world.check()
        assert (len(world.emotions()) > 0) == (len(world.calls()) > 0) == enabled


@pytest.mark.parametrize(
    ("table", "field", "value", "rule"),
    [
        ("feelings", "belief", 2, "feelings.belief is in range"),
        ("feelings", "occasion", 99, "feelings.occasion is in range"),
        ("feelings", "when", 99, "feelings.when is in range"),
        ("voices", "said", 99, "voices.said is in range"),
        ("voices", "x", -1, "called of is on the map"),
    ],
)
def test_check_finds_corruption(table, field, value, rule):
    world = valley(BOTH)
    getattr(engine_of(world).state, table)[field][0] = value
    with pytest.raises(WildkinError, match=rule):
        world.check()
