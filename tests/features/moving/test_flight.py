import pytest

import wildkin
from tests.features.moving.stage import RESTLESS, fence, ground, shore
from tests.staging import (
    follow,
    happened,
    look,
    paint,
    place,
    spawn,
    split_every_stage,
    wait,
    wait_until,
)
from wildkin.commands import Configure, Move

ROAMING = {"kinds.crow.actions.migrate.pace": 0.2}


@pytest.mark.parametrize("tick", [0.1, 1])
def test_a_crow_flies_over_water_and_a_fence_and_lands_to_eat(tick):
    world = shore({"time.tick": tick})
    paint(world, "water", 7, 0, 3, 32)
    fence(world, "stockade", 11, 0, 11, 32)
    place(world, "apple", 11.2, 5)
    crow, highest = spawn(world, "crow", 5, 5, hunger=0.2), 0
    while not len(happened(world, "ate")):
        assert world.time < 7
        world.step()
        row = look(world, crow)
        highest = max(highest, row["altitude"])
        assert row["altitude"] > 0 or not 7 <= row["x"] < 10
    assert highest > 1.5
    assert row["altitude"] == 0
    assert row["x"] >= 11
    world.check()


def test_a_crow_walks_to_what_is_near():
    world = shore()
    place(world, "apple", 6.8, 5)
    crow = spawn(world, "crow", 5, 5, hunger=0.2)
    assert {row["altitude"] for row in follow(world, crow, 2)} == {0}
    assert len(happened(world, "ate"))


@pytest.mark.parametrize("need", ["rest", "thirst"])
def test_a_crow_over_water_makes_for_land_to_sleep_or_drink(need):
    world = shore()
    paint(world, "water", 10, 0, 22, 32)
    crow = spawn(world, "crow", 14, 5, **{need: 0.2})
    wait_until(world, lambda: look(world, crow)[f"need_{need}"] > 0.3, 5)
    assert (look(world, crow)["altitude"], ground(world, world.creatures())) == (0, {"grass"})


@pytest.mark.parametrize("sires", [False, True])
def test_roaming_crows_land_to_mate(sires):
    world = shore(ROAMING | {"breeding.sires": sires})
    partner = spawn(world, "crow", 15, 15, mating=int(sires))
    wait(world, 1)
    assert look(world, partner)["altitude"] > 2
    spawn(world, "crow", 18, 15, mating=0)
    wait_until(world, lambda: len(happened(world, "mated")), 8)
    assert world.creatures()["altitude"].to_list() == [0, 0, 0]


@pytest.mark.parametrize(
    ("is_up", "hunter_flies", "is_taken"),
    [(False, False, True), (True, False, False), (True, True, True)],
)
def test_only_a_flier_takes_a_crow_in_the_air(is_up, hunter_flies, is_taken):
    rules = {"actions.flee.range": 0, "kinds.hunter.flight.enabled": hunter_flies}
    world = shore(rules | (ROAMING if is_up else {}))
    spawn(world, "crow", 15, 15)
    world.step()
    hunter = spawn(world, "hunter", 13, 15, hunger=0.2)
    actions = {row["action"] for row in follow(world, hunter, 3)}
    assert len(world.deaths()) == ("hunt" in actions) == is_taken


def test_a_hunter_that_sees_its_plans_through_gives_up_prey_that_takes_off():
    world = shore(
        {"kinds.hunter.mind.scorer": "utility", "kinds.crow.genes.speed.start": [0.1, 0.1]}
    )
    spawn(world, "crow", 15, 15)
    hunter = spawn(world, "hunter", 10, 15, hunger=0.1)
    actions = [row["action"] for row in follow(world, hunter, 2)]
    assert actions[2] == "hunt" != actions[-1]
    assert not len(happened(world, "attacked"))


def test_flight_is_paid_for_explained_and_in_frames_in_the_hosts_units():
    world = shore(ROAMING | {"flight.cost": 2, "map.scale": 10})
    crow = spawn(world, "crow", 150, 150)
    wait(world, 2)
    frame = world.advance(0)
    assert (frame.altitude[0], frame.pose[0]) == (30, "fly")
    assert look(world, crow)["energy"] == pytest.approx(100 - 2 * 2, abs=0.21)
    assert "It is flying 3.0 tiles up" in str(world.explain(crow))
    world.check()


def test_a_crow_that_loses_its_wings_over_water_swims_ashore():
    world = shore(ROAMING)
    paint(world, "water", 10, 0, 22, 32)
    crow = spawn(world, "crow", 5, 5)
    wait(world, 0.5)
    world.apply(Move(id=crow, x=10.5, y=5))
    world.apply(Configure(overrides={"kinds.crow.flight.enabled": False}))
    world.check()
    wait(world, 1)
    assert (look(world, crow)["altitude"], ground(world, world.creatures())) == (0, {"grass"})


def test_a_mixed_world_is_the_same_on_threads_and_across_a_save(tmp_path, monkeypatch):
    rules = RESTLESS | {"terrain.lake.share": 0.3, "fences.rail.lines": [[[0, 3], [32, 20]]]}
    for kind in ("fish", "crow", "deer", "bear"):
        rules[f"kinds.{kind}"] = {"count": 4, "levels": [0.2, 1]}
    world = shore(rules)
    world.step(10)
    world.save(tmp_path / "a.wildkin")
    loaded = wildkin.load(tmp_path / "a.wildkin")
    world.step(10)
    loaded.step(10)
    split_every_stage(monkeypatch)
    threaded = shore(rules, threads=3)
    threaded.step(20)
    assert world.digest() == loaded.digest() == threaded.digest()
