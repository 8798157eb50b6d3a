"""A creature fights back, until it is too badly hurt."""

import pytest

import wildkin
from tests.staging import follow, happened, look, meadow, spawn, spot, wait, wait_until, yard
from wildkin.commands import Configure, Hurt, MakeNoise, PlaceActor, RemoveActor

FIGHT = {"verb": "fight", "bias": 10, "pace": 1}
FIERCE = {"fighting.enabled": True, "actions.fight": FIGHT, "body.healing": 0}
BOTH_MINDS = pytest.mark.parametrize(("stage", "kind"), [(meadow, "grazer"), (yard, "orphib")])


def shot(world, kind="grazer", amount=0.01, genes=None):
    bear = spawn(world, kind, 16, 10, genes)
    world.apply(PlaceActor(name="player", x=10, y=10))
    world.step(3)
    world.apply(Hurt(id=bear, amount=amount, by="player"))
    world.step()
    return bear


@BOTH_MINDS
def test_a_bear_does_not_flee_a_scratch_but_charges_and_attacks_until_it_calms(stage, kind):
    world = stage(FIERCE | {"fighting.temper": 6.5})
    bear = shot(world, kind)
    assert world.explain(bear).plan == ["fight against player"]
    assert "It is angry with player" in str(world.explain(bear))
    wait(world, 10)
    attacks = happened(world, "attacked")
    assert set(attacks["id", "actor"].rows()) == {(bear, "player")}
    assert attacks["time"].diff().to_list()[1:] == pytest.approx([1, 1], abs=0.01)
    assert look(world, bear)["action"] != "fight"
    world.check()


@BOTH_MINDS
def test_it_flees_once_it_is_badly_enough_hurt(stage, kind):
    world = stage(FIERCE)
    bear = shot(world, kind, 0.3)
    assert look(world, bear)["action"] == "fight"
    world.apply(Hurt(id=bear, amount=0.3, by="player"))
    world.step()
    assert world.explain(bear).plan == ["flee from player"]
    assert "too badly hurt to fight back" in str(world.explain(bear))


@pytest.mark.parametrize(("courage", "action"), [(0.2, "flee"), (0.4, "fight")])
def test_courage_is_a_gene(courage, action):
    world = meadow(FIERCE | {"genes.pluck": {"range": [0, 1]}, "fighting.courage": "pluck"})
    assert look(world, shot(world, amount=0.3, genes={"pluck": courage}))["action"] == action


def test_the_noise_of_the_shot_does_not_put_it_off_whichever_comes_first():
    world = meadow(FIERCE)
    bear = shot(world)
    for command in (MakeNoise(x=10, y=10), Hurt(id=bear, amount=0.01, by="player")) * 2:
        world.apply(command)
        assert {row["action"] for row in follow(world, bear, 0.3)} == {"fight"}


def test_with_no_action_for_it_it_only_stands_its_ground():
    world = meadow({"fighting.enabled": True})
    bear = shot(world)
    world.apply(PlaceActor(name="player", x=15, y=10))
    assert {spot(row) for row in follow(world, bear, 2)} == {(16, 10)}


@pytest.mark.parametrize(
    "end", [RemoveActor(name="player"), Configure(overrides={"fighting.enabled": False})]
)
@BOTH_MINDS
def test_a_fight_ends_with_its_cause(stage, kind, end):
    world = stage(FIERCE)
    bear = shot(world, kind)
    world.apply(end)
    world.step(2)
    assert look(world, bear)["action"] != "fight"
    world.check()


def test_a_fight_goes_on_after_a_save_and_can_be_turned_on_in_mid_run(tmp_path):
    world = meadow()
    world.apply(Configure(overrides=FIERCE))
    world.check()
    shot(world)
    world.save(tmp_path / "a.wildkin")
    loaded = wildkin.load(tmp_path / "a.wildkin")
    for each in (world, loaded):
        wait(each, 5)
    assert loaded.digest() == world.digest()
    assert len(happened(loaded, "attacked"))


def standoff(prey_fighting, hunter_fighting=None, **needs):
    """Prey that stands, and that no attack kills outright."""
    prey = {"fighting": prey_fighting, "body.toughness": 1000, "fears.hunter": 0}
    hunter = {"fighting": hunter_fighting or {}, "body.toughness": 1, "body.weapon": 0.001}
    overrides = {f"kinds.grazer.{key}": value for key, value in prey.items()}
    overrides |= {f"kinds.hunter.{key}": value for key, value in hunter.items()}
    world = meadow(overrides | {"body.healing": 0})
    boar = spawn(world, "grazer", 16, 16, **needs)
    wolf = spawn(world, "hunter", 14, 16, hunger=0.2)
    wait_until(world, lambda: len(happened(world, "hit")) or len(happened(world, "attacked")), 3)
    return world, boar, wolf


def test_a_blow_wounds_an_attacker_by_weapon_and_toughness_and_drives_it_off():
    world, boar, wolf = standoff({"enabled": True, "blow": 0.6})
    assert (look(world, boar)["health"], look(world, wolf)["health"]) == pytest.approx((1, 0.7))
    assert world.events()["event", "id", "other"].rows() == [
        ("attacked", boar, wolf),
        ("hit", wolf, boar),
        ("attacked", wolf, boar),
    ]
    wait(world, 2)
    assert "it was struck" in str(world.explain(wolf))
    assert look(world, wolf)["x"] < 12


def test_a_brave_attacker_is_killed_and_is_fresh_meat():
    world, boar, wolf = standoff({"enabled": True, "blow": 0.8}, {"enabled": True, "courage": 1})
    wait(world, 10)
    assert world.deaths()["id", "cause", "killer"].rows() == [(wolf, "wounds", boar)]
    assert world.food()["fresh"][0] > 0
    world.check()


@pytest.mark.parametrize(("enabled", "rest"), [(False, 1), (True, 0)])
def test_the_meek_and_the_sleeping_strike_no_blow(enabled, rest):
    world, _, wolf = standoff({"enabled": enabled}, {"enabled": True}, rest=rest)
    assert look(world, wolf)["health"] == 1


def test_mauled_prey_fights_until_its_courage_fails_and_can_die_of_it():
    rules = {"fighting": {"enabled": True, "courage": 0.5, "blow": 0.01, "maul": 10}}
    world = meadow(
        rules
        | {"kinds.grazer.body.toughness": 32, "fears.hunter": 0, "body.healing": 0}
        | {"mind.respite": 1}
    )
    boar = spawn(world, "grazer", 16, 16, {"speed": 0})
    wolf = spawn(world, "hunter", 14, 16, hunger=0.2)
    wait(world, 6)
    assert happened(world, "hit")["id"].to_list() == [wolf, boar, wolf, boar, boar, boar]
    assert len(happened(world, "attacked").filter(id=wolf)) == 4
    assert world.deaths()["id", "cause", "killer"].rows() == [(boar, "hunted", wolf)]
    world.check()
