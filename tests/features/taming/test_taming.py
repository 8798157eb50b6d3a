"""A creature is tamed, given orders, bred and set free."""

import math

import pytest

import wildkin
from tests.staging import follow, happened, look, meadow, place, spawn, spot, wait, yard
from wildkin import WildkinError, measures
from wildkin.commands import (
    Breed,
    Configure,
    Follow,
    Hurt,
    JoinPack,
    MakeNoise,
    PickUp,
    PlaceActor,
    RemoveActor,
    SetFree,
    Stay,
    Tame,
)

ROAMING = {"flocking.wander": 0.4, "mind.interval": 0.5, "actions.migrate.pace": 0.5}


def put(world, x, y, name="player", **settings):
    world.apply(PlaceActor(name=name, x=x, y=y, **settings))


def pet(world, kind="grazer", x=10, y=10, genes=None, **needs):
    if "player" not in world.actors()["name"]:
        put(world, x, y, role={"grazer": "threat", "hunter": "prey"})
    me = spawn(world, kind, x, y, genes, **needs)
    world.apply(Tame(id=me, by="player"))
    return me


def distance(world, me, x, y):
    return math.dist(spot(look(world, me)), (x, y))


@pytest.mark.parametrize("kind", ["grazer", "orphib"])
def test_a_tame_creature_keeps_its_id_and_follows_its_owner_from_beyond_its_sight(kind):
    world = meadow(ROAMING) if kind == "grazer" else yard({"actions.wander.pace": 0.5})
    me = pet(world, kind, 2, 10)
    put(world, 20, 14)
    assert "flee" not in {row["action"] for row in follow(world, me, 12)}
    assert distance(world, me, 20, 14) < 5
    assert "It belongs to player, and follows." in str(world.explain(me))
    assert happened(world, "tamed")["id", "actor"].rows() == [(me, "player")]
    world.check()


def test_it_is_won_over_little_by_little_at_a_rate_that_is_a_gene():
    world = meadow({"genes.meek": {"range": [0, 1]}, "taming.docility": "meek"})
    me = spawn(world, "grazer", 10, 10, {"meek": 0.5})
    for name in ("player", "rival"):
        put(world, 1, 1, name)
    seen = []
    for name in ("rival", "player", "player", "player"):
        world.apply(Tame(id=me, by=name, amount=0.8))
        seen.append((round(look(world, me)["tameness"], 2), look(world, me)["owner"]))
    assert seen == [(0.4, None), (0.4, None), (0.8, None), (1, "player")]


def test_a_tame_wolf_neither_hunts_nor_fights_nor_fears_its_owner():
    world = meadow({"fighting.enabled": True, "actions.fight": {"verb": "fight", "bias": 10}})
    put(world, 11, 10, role="prey")
    wolf = spawn(world, "hunter", 10, 10, hunger=0.2)
    world.apply(Hurt(id=wolf, amount=0.1, by="player"))
    world.step()
    world.apply(Tame(id=wolf, by="player"))
    for blow in (0.1, 0.6):
        world.apply(Hurt(id=wolf, amount=blow, by="player"))
        world.apply(MakeNoise(x=11, y=10, by="player"))
        assert {row["action"] for row in follow(world, wolf, 2)} == {"migrate"}
    assert happened(world, "attacked").is_empty()


def test_those_of_one_owner_live_in_peace_but_hunt_and_flee_others():
    world = meadow()
    sheep, dog = pet(world), pet(world, "hunter", 11, 10, hunger=0.2)
    assert {row["action"] for row in follow(world, sheep, 2)} == {"migrate"}
    world.apply(SetFree(id=sheep))
    world.apply(RemoveActor(name="player"))
    world.step()
    assert (look(world, sheep)["action"], look(world, dog)["action"]) == ("flee", "hunt")


@pytest.mark.parametrize("order", [Follow, Stay])
def test_it_leaves_to_feed_itself_when_it_must_and_comes_back(order):
    world = meadow(ROAMING | {"body.upkeep": 2, "taming.leash": 3})
    me = pet(world, hunger=0.5)
    place(world, "apple", 15, 10, energy=500)
    world.apply(order(id=me))
    rows = follow(world, me, 25)
    assert min(row["need_hunger"] for row in rows) > 0.25
    assert max(row["need_hunger"] for row in rows) > 0.85
    assert distance(world, me, 10, 10) < (1.01 if order is Stay else 5)


def test_it_stays_while_its_owner_walks_off_and_comes_when_it_is_called():
    world = meadow(ROAMING)
    me = pet(world, mating=0)
    spawn(world, "grazer", 15, 10, {"speed": 0})
    world.apply(Stay(id=me))
    put(world, 25, 25)
    assert {spot(row) for row in follow(world, me, 5)} == {(10, 10)}
    assert look(world, me)["staying"]
    assert "told to stay" in str(world.explain(me))
    world.apply(Follow(id=me))
    wait(world, 20)
    assert distance(world, me, 25, 25) < 5


def test_one_that_is_set_free_fears_the_player_again():
    world = meadow()
    me = pet(world)
    put(world, 9, 10)
    world.step()
    world.apply(SetFree(id=me))
    world.step()
    assert (look(world, me)["action"], look(world, me)["owner"]) == ("flee", None)


def test_two_are_bred_at_the_usual_cost_and_their_young_are_tame_and_have_a_pedigree():
    world = meadow()
    first, second = pet(world), pet(world, x=14)
    [young] = world.apply(Breed(id=first, mate=second))
    row = look(world, young)
    assert (row["parent_a"], row["parent_b"], row["generation"]) == (first, second, 1)
    assert (row["owner"], row["stage"], spot(row)) == ("player", "young", (10, 10))
    assert world.births()["id"].to_list() == [young]
    assert look(world, first)["energy"] == look(world, second)["energy"] == 60
    assert len(measures.pedigree(world).individuals) == 3
    world.check()
    with pytest.raises(WildkinError, match=f"{first} bred lately"):
        world.apply(Breed(id=first, mate=second))


def test_parents_that_cannot_pay_are_buried_at_once():
    world = meadow({"breeding": {"cost": 500, "reserve": 0}})
    first, other, second = pet(world), pet(world), pet(world)
    [young] = world.apply(Breed(id=second, mate=first))
    assert world.deaths()["id", "cause"].rows() == [(first, "breeding"), (second, "breeding")]
    assert world.creatures()["id"].to_list() == [other, young]
    world.check()


def test_a_whole_litter_is_tame():
    world = meadow({"breeding": {"litter": 3, "cost": 5}})
    young = world.apply(Breed(id=pet(world), mate=pet(world)))
    assert [look(world, each)["owner"] for each in young] == ["player"] * 3
    world.check()


@pytest.mark.parametrize(("both", "owner"), [(True, "player"), (False, None)])
def test_young_of_their_own_choosing_are_tame_only_if_both_parents_are(both, owner):
    world = meadow()
    put(world, 10, 10, role="ignored")
    pet(world, mating=0)
    (pet if both else spawn)(world, "grazer", 10.5, 10, mating=0)
    wait(world, 2)
    assert world.creatures().filter(stage="young")["owner"].to_list() == [owner]


def test_the_bond_outlasts_a_save_and_the_owners_absence_and_shows_everywhere(tmp_path):
    world = meadow(ROAMING)
    me, _ = pet(world), spawn(world, "grazer", 20, 20)
    world.apply(RemoveActor(name="player"))
    world.step(5)
    assert "who is away" in str(world.explain(me))
    world.save(tmp_path / "a.wildkin")
    world, seen = wildkin.load(tmp_path / "a.wildkin"), []
    put(world, 12, 12)
    world.add_system(lambda view: seen.append(view["owner"].tolist()))
    world.step(10)
    assert seen[-1] == world.advance(0).owner.tolist() == ["player", ""]
    assert world.explain(me).plan == ["migrate with player"]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (Tame(id=0, by="ghost"), "no actor named 'ghost'"),
        (Tame(id=0, by="rival"), "belongs to 'player'"),
        (Tame(id=6, by="player"), "docility is 0"),
        (Stay(id=5), "5 is not tame"),
        (Follow(id=5), "5 is not tame"),
        (SetFree(id=5), "5 is not tame"),
        (Breed(id=0, mate=5), "5 is not tame"),
        (Breed(id=0, mate=1), "1 is of another kind"),
        (Breed(id=0, mate=2), "2 is too unlike"),
        (Breed(id=3, mate=0), "3 is too young"),
        (Breed(id=0, mate=4), "4 is being held"),
    ],
)
def test_a_mistake_is_refused_and_changes_nothing(command, words):
    world = meadow({"kinds.scavenger.taming.docility": 0})
    pet(world), pet(world, "hunter"), pet(world, genes={"hue": 0, "size": 2, "speed": 4})
    pet(world, age=1), world.apply(PickUp(id=pet(world)))
    spawn(world, "grazer", 5, 5), spawn(world, "scavenger", 5, 5), put(world, 1, 1, "rival")
    before = world.digest()
    with pytest.raises(WildkinError, match=words):
        world.apply(command)
    assert world.digest() == before


def test_it_flees_a_wild_hunter_though_a_tame_one_is_nearer():
    world = meadow({"kinds.hunter.body.speed": 0})
    sheep, _ = pet(world), pet(world, "hunter", 10, 10.5)
    wolf = spawn(world, "hunter", 12, 10)
    world.step(2)
    assert (look(world, sheep)["action"], world.explain(sheep).options[0].target) == ("flee", wolf)
    assert spot(look(world, sheep))[1] == pytest.approx(10)


def test_it_hunts_wild_prey_though_its_owners_is_nearer():
    world = meadow({"kinds.grazer.body.speed": 0, "mind.best_of": 1})
    _, dog = pet(world), pet(world, "hunter", 11, 10, hunger=0.2)
    deer = spawn(world, "grazer", 15, 10)
    world.step(2)
    assert (look(world, dog)["action"], world.explain(dog).options[0].target) == ("hunt", deer)


@pytest.mark.parametrize("tamed", [0, 1])
def test_a_pack_is_all_wild_or_has_one_owner(tamed):
    world = meadow({"kinds.hunter.pack.enabled": True})
    put(world, 10, 10, role="ignored")
    pack = [spawn(world, "hunter", 10, 10 + 0.5 * place) for place in range(4)]
    world.step(3)
    assert world.creatures()["pack"].n_unique() == 1
    for wolf in pack[tamed::2]:
        world.apply(Tame(id=wolf, by="player"))
    world.step(3)
    assert [look(world, wolf)["pack"] for wolf in pack] == pack[:2] * 2
    with pytest.raises(WildkinError, match="all wild or has one owner"):
        world.apply(JoinPack(id=pack[1], mate=pack[0]))


def test_one_with_no_fertility_in_this_season_is_refused():
    rules = {"time.day": 600, "seasons.winter": {}, "genes.hardy": {"range": [0, 1]}}
    world = meadow(rules | {"seasonal.breeding.winter": "hardy"})
    barren, fertile = (pet(world, genes={"hardy": it}) for it in (0, 1))
    world.apply(Configure(overrides={"breeding.compatibility": 0}))
    with pytest.raises(WildkinError, match="fertility in this season"):
        world.apply(Breed(id=barren, mate=fertile))
    assert len(world.apply(Breed(id=fertile, mate=barren))) == 1


def test_near_the_top_of_a_range_there_are_young_or_a_refusal_that_changes_nothing():
    world = meadow({"kinds.grazer.numbers": {"range": [0, 24], "margin": 0.5}})
    couples, refusals = [(pet(world), pet(world)) for _ in range(10)], []
    for first, second in couples:
        before = world.digest()
        try:
            assert world.apply(Breed(id=first, mate=second))
        except WildkinError as error:
            refusals.append(("numbers.range" in str(error), world.digest() == before))
    assert 0 < len(refusals) < len(couples)
    assert set(refusals) == {(True, True)}


@pytest.mark.parametrize(
    ("command", "system"),
    [
        (Tame(id=0, by="player"), "obedience.obey"),
        (MakeNoise(x=1, y=1), "fright.react"),
        (Hurt(id=0, amount=1, by="player"), "luring.lure"),
    ],
)
def test_a_system_joins_the_tick_with_the_command_that_needs_it(command, system, tmp_path):
    def systems(world):
        with world.profile() as profile:
            world.step()
        return set(profile.seconds)

    world = meadow()
    spawn(world, "grazer", 10, 10), put(world, 1, 1)
    unused = {"obedience.obey", "obedience.stay", "bonds.inherit", "fright.react", "luring.lure"}
    assert not unused & systems(world)
    world.apply(command)
    world.save(tmp_path / "a.wildkin")
    assert system in systems(world) & systems(wildkin.load(tmp_path / "a.wildkin"))
