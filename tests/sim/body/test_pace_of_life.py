"""One setting for how fast lives go."""

import pytest

from tests.staging import couple, engine_of, follow, happened, look, meadow, spawn, wait
from wildkin.commands import Configure, PlaceSpawner
from wildkin.sim.body.body import price_of_young

LIVELY = {
    "body": {"upkeep": 0.5, "life_span": 16, "maturity": 0.25},
    "comfort.rise": 0.5,
    "breeding": {"interval": 4, "incubation": 2, "cost": 5, "gift": 0.1},
    "actions.mate.duration": 0,
}


def family_history(pace):
    world = meadow(LIVELY | {"time.pace_of_life": pace})
    couple(world)
    wait(world, 9 / pace)
    world.check()
    return {it: happened(world, it)["time"].to_list() for it in ("born", "hatched", "died")}


def test_at_half_the_pace_a_family_has_the_same_history_in_twice_the_time():
    usual, slow = family_history(1), family_history(0.5)
    assert [len(times) for times in usual.values()] == [2, 2, 2]
    for event, times in usual.items():
        assert [it / 2 for it in slow[event]] == pytest.approx(times, abs=0.25)


def test_food_is_grown_burned_and_eaten_at_the_pace():
    def flows(pace):
        lawn = {"plants.lawn": {"food": "apple", "start": 0.1, "regrowth": 0.001}}
        world = meadow(lawn | {"time.pace_of_life": pace, "body.upkeep": 1, "map.height": 8})
        spawn(world, "scavenger", 5, 5)
        wait(world, 4)
        orchard = meadow({"time.pace_of_life": pace, "spawners.tree.interval": 0.4})
        orchard.apply(PlaceSpawner(spawner="tree", x=10, y=10))
        wait(orchard, 1)
        before = len(orchard.food())
        wait(orchard, 2)
        return [world.ledger()["grown"], world.ledger()["burned"], len(orchard.food()) - before]

    assert flows(2) == pytest.approx([2 * it for it in flows(1)], rel=0.01)


def test_a_hunter_burns_as_it_did_as_it_can_chase_no_faster():
    world = meadow({"time.pace_of_life": 3, "body.upkeep": 1})
    hunter = spawn(world, "hunter", 5, 5)
    mixed = spawn(world, "hunter", 25, 25, {"prey": 0.5, "plants": 0.5})
    wait(world, 2)
    assert [look(world, it)["energy"] for it in (hunter, mixed)] == pytest.approx([98, 96])


@pytest.mark.parametrize(
    ("kind", "pace", "share"), [("hunter", 4, 0.25), ("hunter", 0.5, 1), ("grazer", 4, 1)]
)
def test_a_hunters_body_and_young_cost_less_at_a_quicker_pace(kind, pace, share):
    def costs(pace):
        world = meadow({"time.pace_of_life": pace})
        spawn(world, kind, 5, 5)
        engine = engine_of(world)
        me, genome = engine.state.creatures[0], engine.state.genes[0]
        return [me["full_body"], price_of_young(engine.model, me, genome)]

    assert costs(pace) == pytest.approx([share * it for it in costs(1)])


def test_a_grown_hunter_stays_grown_as_the_pace_changes():
    world = meadow()
    hunter = spawn(world, "hunter", 5, 5)
    for pace in (4, 1):
        world.apply(Configure(overrides={"time.pace_of_life": pace}))
        world.check()
        assert look(world, hunter)["stage"] == "adult"


def test_walking_and_thirst_are_as_they_were():
    def walk(pace):
        rules = {"time.pace_of_life": pace, "actions.migrate.pace": 1, "needs.thirst.decay": 0.1}
        world = meadow(rules)
        rows = follow(world, spawn(world, "grazer", 16, 16), 1)
        return [(row["x"], row["y"], row["need_thirst"]) for row in rows]

    assert walk(4) == walk(1)
    assert len(set(walk(4))) > 5


def test_a_change_in_mid_run_keeps_each_at_its_stage_of_life():
    world = meadow({"body.life_span": 40})
    old, young = (spawn(world, "grazer", 5, 5, age=age) for age in (36, 2))
    world.apply(Configure(overrides={"time.pace_of_life": 4}))
    world.check()
    assert [look(world, it)["stage"] for it in (old, young)] == ["adult", "young"]
    wait(world, 2)
    assert world.deaths()["id", "time"].rows() == [(old, pytest.approx(1, abs=0.11))]
