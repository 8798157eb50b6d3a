"""Infection spreads by contact, costs the sick, ends in immunity, and can be resisted."""

import statistics

import pytest

import wildkin
from benchmarks.infection import final_size, sir_final_size, well_mixed
from tests.staging import engine_of, game_of, look, meadow, spawn, valley, wait
from wildkin.commands import Configure, PickUp, Remove
from wildkin.features.infection.tables import Status
from wildkin.server.protocol.requests import GetChart
from wildkin.server.views.charts import chart

CERTAIN = {"enabled": True, "transmission": 1000, "duration": 1e6, "cost": 0, "resistance_cost": 0}


def ward(**settings):
    """A meadow with one sick grazer, whose id is 0, at (10, 10)."""
    world = meadow({"infection": CERTAIN | settings})
    spawn(world, "grazer", 10, 10)
    engine_of(world).state.cases["status"][0] = Status.SICK
    return world


def status(world, creature):
    return look(world, creature)["infection"]


def test_it_passes_to_any_kind_within_range_and_no_further():
    world = ward(range=3)
    near, far = spawn(world, "scavenger", 11, 10), spawn(world, "grazer", 25, 25)
    world.step(2)
    assert (status(world, near), status(world, far)) == ("sick", "susceptible")


def test_it_crosses_one_contact_in_a_tick():
    world = ward(range=5)
    second, third = spawn(world, "grazer", 14, 10), spawn(world, "grazer", 18, 10)
    world.step(2)
    assert (status(world, second), status(world, third)) == ("sick", "susceptible")
    world.step()
    assert status(world, third) == "sick"


def test_a_held_creature_infects_no_one():
    world = ward()
    neighbour = spawn(world, "grazer", 11, 10)
    world.apply(PickUp(id=0))
    world.step(5)
    assert status(world, neighbour) == "susceptible"


@pytest.mark.parametrize("change", [{"resistance": 1}, {"enabled": False}])
def test_full_resistance_and_a_kind_without_the_sickness_escape_it(change):
    world = ward()
    world.apply(Configure(overrides={"kinds.scavenger.infection": change}))
    safe, other = spawn(world, "scavenger", 11, 10), spawn(world, "grazer", 10, 11)
    world.step(3)
    assert (status(world, safe), status(world, other)) == ("susceptible", "sick")


def test_sickness_and_resistance_each_burn_energy_that_the_ledger_accounts_for():
    def energy_after(**settings):
        world = ward(**settings)
        wait(world, 2)
        world.check()
        return look(world, 0)["energy"], float(engine_of(world).state.creatures["bulk"][0])

    free, bulk = energy_after()
    assert free - energy_after(cost=3)[0] == pytest.approx(2 * 3 * bulk)
    assert free - energy_after(resistance=0.5, resistance_cost=4)[0] == pytest.approx(4 * bulk)


def test_the_sick_recover_and_lose_their_immunity_after_the_mean_times():
    settings = {"first_cases": 1, "duration": 2, "immunity": 6}
    world = wildkin.World(well_mixed(1, 0).scenario, 1, overrides={"infection": settings})
    seconds = {"sick": 0.0, "immune": 0.0}
    for _ in range(500):
        world.step()
        cases = engine_of(world).state.cases["status"][: world.population]
        for name in seconds:
            seconds[name] += 0.1 * (cases == Status[name.upper()]).mean()
    assert seconds == pytest.approx({"sick": 2, "immune": 6}, rel=0.15)


def test_spillover_begins_an_outbreak_in_a_running_world_and_turning_it_off_ends_one():
    world = valley(seed=1)
    assert "infection" not in world.creatures().columns
    assert engine_of(world).state.cases.nbytes == 0
    world.apply(Configure(overrides={"infection": {"enabled": True, "spillover": 0.5}}))
    wait(world, 2)
    assert 0.4 < (world.creatures()["infection"] == "sick").mean() < 0.9
    world.apply(Configure(overrides={"kinds.grazer.infection.enabled": False}))
    assert set(world.creatures().filter(kind="grazer")["infection"]) == {"susceptible"}


@pytest.mark.parametrize(
    ("r0", "resistance", "tick"), [(2, 0, 0.1), (4, 0.5, 0.1), (3, 0, 0.5), (0.5, 0, 0.1)]
)
def test_the_final_size_in_a_well_mixed_crowd_is_the_sir_models(r0, resistance, tick):
    runs = [final_size(well_mixed(seed, r0, resistance, tick)) for seed in range(8)]
    expected = statistics.mean(sir_final_size(first, r0 * (1 - resistance)) for first, _ in runs)
    assert statistics.mean(size for _, size in runs) == pytest.approx(expected, abs=0.04)


def test_an_explanation_names_the_source_while_it_lives():
    world = ward(cost=2, resistance=0.25)
    caught = spawn(world, "grazer", 11, 10)
    world.step(2)
    sick, resists = world.explain(caught).notes["infection"]
    assert sick.startswith("It is sick: it caught an infection from grazer 0 0 s ago")
    assert resists.startswith("It resists 25% of infections")
    world.apply(Remove(id=0))
    assert "from one that has since died" in str(world.explain(caught))


def test_an_outbreak_is_saved_charted_and_drawn(tmp_path):
    world = wildkin.World("outbreak", 1, overrides={"map.width": 64, "map.height": 64})
    world.run(minutes=1)
    world.save(tmp_path / "outbreak.wildkin")
    again = wildkin.load(tmp_path / "outbreak.wildkin")
    for each in (world, again):
        each.run(minutes=0.5)
    assert again.digest() == world.digest()

    counts = dict(world.creatures()["infection"].value_counts().rows())
    assert counts.keys() == {"susceptible", "sick", "immune"}
    assert world.history().select(*counts).row(-1, named=True) == counts
    lines = chart(game_of(again), GetChart(ask="chart", chart="infection")).lines
    assert {line.name: line.values[-1] for line in lines} == counts
    assert list(world.advance(0).infection).count("sick") == counts["sick"]
