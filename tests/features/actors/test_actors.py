"""Creatures take a host's actors for threats, prey, food or company."""

import math

import pytest

from tests.staging import (
    follow,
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
from wildkin import World
from wildkin.commands import PlaceActor, RemoveActor

BOTH_MINDS = pytest.mark.parametrize(("stage", "kind"), [(meadow, "grazer"), (yard, "orphib")])


def put(world, x, y, name="player", **settings):
    world.apply(PlaceActor(name=name, x=x, y=y, **settings))


def distance(world, creature, x, y):
    return math.dist(spot(look(world, creature)), (x, y))


@pytest.mark.parametrize(
    ("stage", "kind"), [(meadow, "grazer"), (meadow, "hunter"), (yard, "orphib")]
)
def test_a_threat_is_fled_from_until_it_is_out_of_sight(stage, kind):
    world = stage({"mind.flee_persistence": 1, "actions.flee.range": 20})
    me = spawn(world, kind, 12, 12, {"sight" if stage is meadow else "greatest_vision": 8})
    world.step(2)
    put(world, 7, 12)
    world.step(2)
    why = world.explain(me)
    assert (why.plan, why.options[0].actor) == (["flee from player"], "player")
    assert "player was 5.2 tiles away" in why.options[0].reason
    wait(world, 4)
    assert spot(look(world, me)) == pytest.approx((15.1, 12), abs=0.15)
    assert world.population == len(world.creatures()) == 1
    world.check()


@pytest.mark.parametrize(
    ("radius", "away", "flees"), [(14, 13, True), (2, 3, False), (0, 0, False)]
)
def test_a_radius_makes_an_actor_scarier_or_stealthier(radius, away, flees):
    world = meadow()
    me = spawn(world, "grazer", 16, 16)
    put(world, 16 - away, 16, radius=radius)
    world.step(2)
    assert (look(world, me)["action"] == "flee") == flees


@pytest.mark.parametrize(
    ("setting", "gene", "radius", "flees_at"),
    [
        ("actions.flee.range", 0.9, None, 0.9),
        ("actions.flee.range", 0.4, None, 0.4),
        ("actions.flee.range", 0.4, 5, 5),
        ("fears.player", 0.5, None, 1.5),
        ("fears.player", 0.5, 12, 6),
    ],
)
def test_wariness_of_an_actor_is_a_gene(setting, gene, radius, flees_at):
    world = meadow({"genes.wariness": {"range": [0, 1]}, setting: "wariness"})
    me = spawn(world, "grazer", 16, 16, {"wariness": gene})
    for away, action in ((flees_at + 0.05, "migrate"), (flees_at - 0.05, "flee")):
        put(world, 16 - away, 16, radius=radius)
        world.step()
        assert look(world, me)["action"] == action


@pytest.mark.parametrize(
    ("name", "action"), [("Zoë", "flee"), ("Zo", "migrate"), ("Zoë's dog", "migrate")]
)
def test_only_an_actors_whole_name_makes_it_feared(name, action):
    world = meadow({"fears": {"wolf": 1, "Zoë": 1}})
    me = spawn(world, "grazer", 16, 16)
    put(world, 15.5, 16, name, role="ignored")
    world.step()
    assert look(world, me)["action"] == action


def test_actors_cost_a_tick_nothing_until_there_is_one():
    world = meadow()
    for has_actor in (False, True):
        with world.profile() as profile:
            world.step()
        assert ("perception.perceive" in profile.seconds) == has_actor
        put(world, 5, 5)


def test_a_sleeper_can_be_crept_up_on():
    world = meadow({"actions.flee.range": 8})
    me = spawn(world, "grazer", 16, 16, rest=0)
    world.step(2)
    for x, action in ((11, "sleep"), (13, "flee")):
        put(world, x, 16)
        world.step(2)
        assert look(world, me)["action"] == action


@pytest.mark.parametrize("second", ["actor", "hunter"])
def test_it_flees_from_two_threats_at_once(second):
    world = meadow()
    me = spawn(world, "grazer", 16, 16)
    put(world, 14, 16)
    if second == "actor":
        put(world, 16, 14, "dog")
    else:
        spawn(world, "hunter", 16, 14, {"speed": 0})
    world.step(3)
    x, y = spot(look(world, me))
    assert x == pytest.approx(y)
    assert x > 16.3


def test_a_wild_herd_makes_way_for_a_player():
    def near(role):
        world = World("wild", 1, overrides={"map.width": 48, "map.height": 48, "map.sea_level": 0})
        put(world, 24, 24, role=role, radius=10)
        wait(world, 8)
        everyone = world.creatures()
        return (((everyone["x"] - 24) ** 2 + (everyone["y"] - 24) ** 2) < 9**2).sum()

    assert near("threat") == 0
    assert near("ignored") >= 8


def test_a_threat_raises_an_alarm_fear_and_a_memory_of_danger():
    modules = {"emotions.enabled": True, "knowledge.limited": True}
    world = meadow({"calls": {"enabled": True, "alarm": 1, "heeds_alarm": 1}} | modules)
    caller, listener = spawn(world, "grazer", 12, 10, {"speed": 0}), spawn(world, "grazer", 10, 16)
    put(world, 10, 10, radius=3)
    wait(world, 0.5)
    calls = happened(world, "called").select("id", "call", "actor", "other")
    assert calls.rows() == [(caller, "alarm", "player", None)]
    assert look(world, listener)["action"] == "flee"
    assert "It feels fear" in str(world.explain(caller))
    assert "a threat is near" in str(world.explain(caller))
    assert world.memories().filter(id=caller, what="danger").select("x", "y").rows() == [(10, 10)]
    world.apply(RemoveActor(name="player"))
    world.step()
    assert "it got away from a threat" in str(world.explain(caller))


def test_a_hunters_alarm_does_not_lure_other_hunters():
    world = meadow({"calls": {"enabled": True, "alarm": 1, "heeds_alarm": 1}})
    spawn(world, "hunter", 12, 10, {"speed": 0})
    listener = spawn(world, "hunter", 10, 16, hunger=0.2)
    put(world, 10, 10, radius=3)
    wait(world, 1)
    assert len(happened(world, "called")) == 1
    assert spot(look(world, listener)) == (10, 16)


def test_one_actor_is_a_threat_to_some_and_prey_to_others():
    world = meadow({"emotions.enabled": True, "kinds.grazer.actions.flee.range": 8})
    deer, crow = spawn(world, "grazer", 12, 16), spawn(world, "scavenger", 16, 20)
    wolf = spawn(world, "hunter", 20, 16, {"sight": 5}, hunger=0.2)
    put(world, 16, 16, role={"grazer": "threat", "hunter": "prey"})
    world.apply(PlaceActor(name="player", x=18, y=15))
    world.step(2)
    assert [look(world, each)["action"] for each in (deer, crow, wolf)] == [
        "flee",
        "migrate",
        "hunt",
    ]
    assert world.explain(wolf).plan[0].endswith("tiles to player")
    wait_until(world, lambda: len(happened(world, "attacked")), 2)
    assert happened(world, "attacked").select("id", "other", "actor").rows() == [
        (wolf, None, "player")
    ]


def test_prey_is_chased_as_it_moves_and_attacked_after_each_respite_but_never_dies():
    world = meadow()
    wolf = spawn(world, "hunter", 4, 16, hunger=0.2)
    for step in range(120):
        put(world, 8 + min(step, 30) / 10, 16, role="prey")
        world.step()
    attacks = happened(world, "attacked")
    assert attacks["time"].diff().to_list()[1:] == pytest.approx([3, 3], abs=0.11)
    assert attacks["x"].min() > 10
    assert (len(world.actors()), len(world.food()), look(world, wolf)["energy"]) == (1, 0, 20)


def test_a_kind_is_an_exception_to_its_guild():
    world = yard()
    me = spawn(world, "orphib", 12, 12)
    put(world, 11, 12, role={"orphib": "ignored", "grazer": "threat"})
    wait(world, 1)
    assert spot(look(world, me)) == (12, 12)


@BOTH_MINDS
def test_food_is_eaten_until_the_eater_has_had_enough_and_is_booked_as_imported(stage, kind):
    world = stage()
    me = spawn(world, kind, 12, 12, hunger=0.1)
    put(world, 16, 12, "trough", role="food")
    imported = world.ledger()["imported"]
    wait(world, 20)
    assert look(world, me)["energy"] >= 90
    assert set(happened(world, "ate")["actor"]) == {"trough"}
    assert happened(world, "ate")["x"].min() > 15
    assert 80 <= world.actors()["eaten"][0] == world.ledger()["imported"] - imported <= 100
    world.check()


def test_food_draws_only_those_that_can_digest_it():
    world = meadow()
    eaters = {kind: spawn(world, kind, 12, 12, hunger=0.1) for kind in ("grazer", "scavenger")}
    put(world, 16, 12, role="food", diet="carrion")
    wait(world, 5)
    assert set(happened(world, "ate")["id"]) == {eaters["scavenger"]}


@pytest.mark.parametrize(("apple_x", "actor"), [(10, None), (6, "player")])
def test_food_competes_with_real_food_by_nearness(apple_x, actor):
    world = meadow()
    spawn(world, "grazer", 12, 12, hunger=0.1)
    place(world, "apple", apple_x, 12)
    put(world, 16, 12, role="food")
    wait_until(world, lambda: len(happened(world, "ate")), 4)
    assert happened(world, "ate")["actor"][0] == actor


def test_food_with_no_way_to_it_is_given_up_for_other_food():
    world = meadow()
    paint(world, "water", 14, 0, 1, 32)
    spawn(world, "grazer", 13, 12, hunger=0.1)
    place(world, "apple", 7, 12)
    put(world, 16, 12, role="food")
    wait_until(world, lambda: len(happened(world, "ate")), 8)
    assert happened(world, "ate")["actor"][0] is None


@BOTH_MINDS
def test_company_is_gathered_round_and_followed(stage, kind):
    roam = "migrate" if stage is meadow else "wander"
    world = stage({f"actions.{roam}.pace": 0.5, "flocking.wander": 0.4, "mind.interval": 0.5})
    herd = [spawn(world, kind, 3 + 2 * n, 10) for n in range(4)]
    for step in range(200):
        put(world, 6 + step * 0.06, 13, role="company", radius=7)
        world.step()
    assert max(distance(world, each, 18, 13) for each in herd) < 6
    assert {tuple(world.explain(each).plan) for each in herd} <= {(f"{roam} with player",), ()}
    world.check()


@pytest.mark.parametrize(("attachment", "action"), [(1.2, "migrate"), (0, "graze")])
def test_a_grazer_eats_beside_its_company_and_leaves_off_to_keep_up(attachment, action):
    world = meadow({"mind.attachment": attachment})
    me = spawn(world, "grazer", 12, 12, hunger=0.3)
    place(world, "apple", 12, 12, energy=500)
    put(world, 13, 12, role="company")
    wait(world, 0.5)
    assert look(world, me)["action"] == "graze"
    put(world, 18, 12)
    world.step()
    best = world.explain(me).options[0]
    assert (best.action, "keep up" in best.reason) == (action, action == "migrate")
    assert "adjustment" not in best.terms


def test_one_that_has_set_out_for_water_leaves_its_company():
    world = meadow()
    paint(world, "water", 28, 12)
    me = spawn(world, "grazer", 12, 12, thirst=0.4)
    put(world, 12, 12, role="company")
    wait(world, 12)
    assert look(world, me)["need_thirst"] >= world.scenario.mind.satisfied


def test_company_can_be_talked_to():
    world = yard()
    me = spawn(world, "orphib", 12, 12, social=0.1)
    put(world, 15, 12, role="company")
    wait_until(world, lambda: len(happened(world, "talked")), 6)
    assert happened(world, "talked").select("id", "actor").rows() == [(me, "player")]
    assert look(world, me)["need_social"] == pytest.approx(0.6)


@pytest.mark.parametrize(
    "change", [RemoveActor(name="player"), PlaceActor(name="player", x=20, y=12, role="ignored")]
)
def test_one_that_is_making_for_an_actor_stops_when_it_goes_or_changes(change):
    world = yard()
    me = spawn(world, "orphib", 12, 12, hunger=0.1)
    put(world, 20, 12, role="food", radius=10)
    wait(world, 1)
    world.apply(change)
    world.check()
    assert len({spot(row) for row in follow(world, me, 1)}) == 1
