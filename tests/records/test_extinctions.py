"""Why a species died out, in worlds where the answer is known."""

import pytest

from tests.staging import couple, engine_of, meadow, place, spawn, wait, wait_until
from wildkin import commands as c

# Breeding is free, and a grazer lives for 20 s.
HERD = {
    "genes.life_span.start": [20, 20],
    "breeding": {"free": True, "cost": 0, "gift": 0, "interval": 8, "penalty": 0},
    "comfort.rise": 1,
    "limits.population": 40,
    "actions.flee.range": 0,
}


def thriving(overrides=None):
    world = meadow(HERD | (overrides or {}))
    for step in range(8):
        couple(world, 10 + step / 4, 10)
    wait(world, 60)
    assert world.population >= 20
    return world


def its_end(world):
    wait_until(world, lambda: len(world.extinctions()), within=200)
    return world.extinctions().row(0, named=True)


def test_when_breeding_stops_it_is_births_that_fell_though_deaths_of_old_age_rise():
    world = thriving()
    world.apply(c.Configure(overrides={"breeding.compatibility": 1, "body.maturity": 1}))
    end = its_end(world)
    assert (end["fell"], end["cause"], end["killer_species"]) == ("births", "old_age", None)
    assert end["births_after"] == 0 < end["births_before"]
    assert end["deaths_after"] > end["deaths_before"]
    assert end["why"].startswith("They died out because too few were born. The commonest ")


@pytest.mark.parametrize("limit", [200_000, 100])
def test_when_hunters_come_it_is_survival_that_fell_and_they_are_named(limit):
    world = thriving({"limits.census": limit, "body.kill_share": 0.01})
    world.apply(c.Configure(overrides={"limits.population": 100}))
    for _ in range(12):
        spawn(world, "hunter", 11, 10, {"life_span": 2000}, hunger=0.1)
    end = its_end(world)
    hunters = world.species().filter(kind="hunter").row(0, named=True)
    assert (end["fell"], end["cause"]) == ("survival", "hunted")
    assert end["killer_species"] == hunters["id"]
    assert f"Most to blame was hunting, above all by the {hunters['name']}." in end["why"]


def test_the_rates_are_for_each_head_in_a_minute():
    """Four live for 10 s, in which one eats 20, and then one is removed each second."""
    world = meadow()
    herd = [spawn(world, "grazer", 5, 5, hunger=hunger) for hunger in (0.3, 1, 1, 1)]
    world.step(10)  # the first sample that has them
    place(world, "apple", 5, 5)
    wait(world, 10)
    for each in herd:
        world.step(9)
        world.apply(c.Remove(id=each))
        world.step(1)
    end = world.extinctions().row(0, named=True)
    assert (end["time"], end["decline"]) == (14.9, 4)
    assert end["intake_before"] == pytest.approx(20 / (4 * 10 / 60), rel=1e-3)
    assert end["deaths_after"] == pytest.approx(4 / (8 / 60))
    assert end["why"] == (
        "They died out because too few survived. Most to blame was removal. "
        "It caused 4 of their last 4 deaths. "
        "In their last 4 s they had 0.00 births and 30.00 deaths a head a minute, "
        "against 0.00 and 0.00 before. Each ate 100% less."
    )


def test_a_species_that_lived_between_two_samples_has_a_cause_but_no_rates():
    world = meadow()
    world.apply(c.Remove(id=spawn(world, "grazer", 5, 5)))
    end = world.extinctions().row(0, named=True)
    assert (end["fell"], end["cause"], end["deaths_after"]) == ("survival", "removed", None)


def test_a_merger_is_not_an_extinction():
    world = meadow({"species.threshold": 0.1})
    stranger = world.export(first := spawn(world, "grazer", 5, 5, {"hue": 1}))
    world.apply(c.Edit(id=first, genes={"hue": 0}))
    spawn(world, "grazer", 5, 5, {"hue": 0})
    wait(world, 60)
    (second,) = world.apply(c.Release(creature=stranger, x=9, y=9))
    world.apply(c.Edit(id=second, genes={"hue": 0}))
    wait_until(world, lambda: world.species()["merged_into"].count(), within=120)
    assert world.extinctions().is_empty()


def test_an_extinction_from_before_the_records_says_so():
    world = meadow()
    world.apply(c.Remove(id=spawn(world, "grazer", 5, 5)))
    engine = engine_of(world)
    engine.counters.flows = 0  # as in a save of format 1
    assert world.extinctions()["fell", "why"].rows() == [
        (None, "They died out before these records began.")
    ]
