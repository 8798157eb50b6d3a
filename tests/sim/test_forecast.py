"""The native library has only the rows that the forecast asks for."""

import pytest

import wildkin
from tests.forecasting import assert_within_forecast, forecast
from tests.staging import DIPLOIDS, MENAGERIE, couple, engine_of, meadow, spawn, wait
from wildkin.commands import Drop, PickUp
from wildkin.engine.engine import Engine
from wildkin.sim.actions.plan import begin_plan
from wildkin.sim.actions.turns import claim
from wildkin.sim.food import food

EAGER = {"map.width": 48, "map.height": 48, "actions.mate.exclusive": False}


@pytest.mark.parametrize(
    ("scenario", "overrides"),
    [
        (MENAGERIE, {}),
        (DIPLOIDS, {}),
        ("wild", EAGER),
        ("wild", EAGER | {"actions.mate.duration": 0.1}),
        ("wild", EAGER | {"actions.mate.duration": 0.24}),
        ("wild", EAGER | {"actions.mate.duration": 2.4, "time.tick": 1, "breeding.litter": 4}),
        ("wild", EAGER | {"actions.mate.exclusive": True}),
    ],
)
def test_no_tick_uses_more_rows_than_its_forecast(scenario, overrides):
    assert assert_within_forecast(wildkin.World(scenario, 3, overrides=overrides), 150)["young"]


@pytest.mark.parametrize("is_exclusive", [False, True])
@pytest.mark.parametrize("seconds", [0, 0.14, 0.2, 0.24, 0.26, "size"])
def test_a_forecast_holds_when_all_have_their_largest_litter_at_once(seconds, is_exclusive):
    litters = {"breeding.cost": 5, "breeding.gift": 0, "breeding.litter": 3}
    world = meadow(litters | {"actions.mate": {"duration": seconds, "exclusive": is_exclusive}})
    for x in (3, 12, 21):
        couple(world, x)
    assert assert_within_forecast(world, 15)["young"] == 9


def test_a_rule_that_wakes_creatures_early_is_caught(monkeypatch):
    def run_and_wake(engine, *systems, run=Engine.run):
        run(engine, *systems)
        if food.rot in systems:
            engine.state.creatures["next_think"] = 0

    world = meadow({"mind.interval": 5})
    spawn(world, "grazer", 5, 5)
    monkeypatch.setattr(Engine, "run", run_and_wake)
    with pytest.raises(AssertionError, match="sort outran"):
        assert_within_forecast(world, 3)


def test_the_forecast_is_far_below_what_the_population_alone_allows():
    world = wildkin.World("wild", 3, overrides=EAGER)
    world.step(50)
    for _ in range(50):
        thinkers, couples = forecast(engine_of(world).model, engine_of(world).state)
        assert thinkers < world.population / 2
        assert couples < world.population / 10
        world.step()


# Python and the library both allow for one couple to every two creatures, and no more.


@pytest.mark.parametrize("seed", range(4))
def test_a_match_by_the_hand_waits_for_a_sire_that_has_just_mated(seed):
    sires = {"breeding.sires": True, "breeding.beside": 1, "actions.mate.exclusive": False}
    world = meadow(sires, seed)
    spawn(world, "grazer", 10, 10)
    world.step()
    rival, matched = (spawn(world, "grazer", x, 10, mating=0) for x in (9.3, 20))
    world.apply(PickUp(id=matched))
    world.apply(Drop(id=matched, x=10.7, y=10))
    assert assert_within_forecast(world, 12)["young"] == 1
    wait(world, 5)
    assert set(world.births()["parent_a"]) == {rival, matched}


def test_a_partner_that_another_has_just_mated_with_does_not_finish_its_dance_too():
    elope = {"verb": "mate", "duration": 0, "exclusive": False}
    world = meadow({"actions.elope": elope, "actions.mate": {"duration": 0.1, "exclusive": True}})
    suitor, partner, rival = (spawn(world, "grazer", x, 10, mating=0) for x in (9.5, 10, 10.5))
    engine = engine_of(world)
    creatures = engine.state.creatures[: world.population]
    for me, action in ((suitor, "mate"), (rival, "elope")):
        row = engine.row_of(me)
        begin_plan(creatures[row], engine.names.actions.index(action), engine.row_of(partner))
    claim(engine.model, engine.state, engine.row_of(suitor))
    creatures["next_think"], creatures["arrived"] = 100, True
    assert assert_within_forecast(world, 1)["young"] == 1
    world.step()
    assert world.births()["parent_a"].to_list() == [rival]
