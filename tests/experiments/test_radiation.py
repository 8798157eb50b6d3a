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
    *_, look = measures.looks(world, 3)
    assert (look.species, look.killers, look.scavengers, look.crosses) == (1, 0, 0, 0)
    assert 3 <= look.generation < 8
    assert measures.meat_eaters(world) == []
    world.check()


def test_a_look_finds_a_killer_and_in_the_safe_twin_none_kills(hunted):
    world, safe = hunted.fork(), hunted.fork()
    safe.apply(wildkin.commands.Configure(overrides=arms.NO_KILLING))
    look = next(measures.looks(world, 100))
    assert look.killers == len(measures.meat_eaters(world)) == 1
    assert next(measures.looks(safe, 100)).killers == 0
    assert safe.deaths().filter(cause="hunted")["time"].max() <= hunted.time


def test_the_control_has_one_plant_and_no_meat_to_eat():
    world = wildkin.World("origins", 1, overrides=SMALL | arms.ONE_FOOD)
    world.run(10)
    assert world.food_web().select("source", "food").rows() == [("plant", "grass")]
    assert len(world.deaths()) > 100
