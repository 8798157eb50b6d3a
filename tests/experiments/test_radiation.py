import polars as pl
import pytest

import wildkin
from wildkin.experiments.radiation import arms, measures

SMALL = {"map.width": 48, "map.height": 48}
KILLER = {"gut_prey": 0.9, "gut_carrion": 0.1, "fangs": 0.6, "legs": 0.7}


@pytest.fixture(scope="module")
def hunted():
    """A small world with a species of killers put into it."""
    world = wildkin.World("origins", 1, overrides={"species.least_crosses": 0})
    world.run(10)
    x, y = world.creatures().select("x", "y").row(0)
    world.apply(wildkin.commands.Spawn(kind="animal", x=x, y=y, count=25, genes=KILLER))
    world.run(3)
    return world


def test_the_ancestor_is_one_species_of_plant_eater():
    world = wildkin.World("origins", 1, overrides=SMALL)
    *_, survey = measures.surveys(world, 3)
    assert (survey.species, survey.killers, survey.scavengers, survey.crosses) == (1, 0, 0, 0)
    assert 3 <= survey.generation < 8
    assert measures.meat_eaters(world) == []
    world.check()


def test_a_survey_finds_a_killer_and_in_the_safe_twin_none_kills(hunted):
    world, safe = hunted.fork(), hunted.fork()
    safe.apply(wildkin.commands.Configure(overrides=arms.NO_KILLING))
    survey = next(measures.surveys(world, 100))
    assert survey.killers == len(measures.meat_eaters(world)) == 1
    assert next(measures.surveys(safe, 100)).killers == 0
    assert safe.deaths().filter(cause="hunted")["time"].max() <= hunted.time


def test_in_the_control_a_killer_could_live_on_its_kills():
    world = wildkin.World("origins", 1, overrides=SMALL | arms.ONE_FOOD)
    x, y = world.creatures().select("x", "y").row(0)
    world.apply(wildkin.commands.Spawn(kind="animal", x=x, y=y, count=10, genes=KILLER))
    world.run(2)
    intake = world.history().row(-1, named=True)
    assert intake["hunter_intake_prey"] > intake["hunter_intake_carrion"] == 0


def test_the_extremes_of_bodies_are_among_species(hunted):
    world = hunted.fork()
    next(measures.surveys(world, 100))
    found = measures.extreme_bodies(world)
    assert found["most_developed"] == pytest.approx(KILLER["legs"], abs=0.05)
    assert 1 < found["size_span"] < 64


def test_the_control_has_one_plant_and_no_carrion_to_eat():
    world = wildkin.World("origins", 1, overrides=SMALL | arms.ONE_FOOD)
    world.run(10)
    assert world.food_web().filter(pl.col("source") != "kill").select("source", "food").rows() == [
        ("plant", "grass")
    ]
    assert len(world.deaths()) > 100
