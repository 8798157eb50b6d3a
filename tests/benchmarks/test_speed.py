"""What the speed benchmark measures is the real thing."""

import pytest

import wildkin
from benchmarks.mesa_wild.model import Wild
from benchmarks.speed.worlds import tiled

SMALL = {"map.width": 48, "map.height": 48}


def test_mesas_creatures_eat_breed_and_die_much_as_the_engines_do():
    world = wildkin.World("coevolution-paper", 1, overrides=SMALL)
    model = Wild(world)
    for _ in range(900):
        world.step()
        model.step()
    assert len(world.births()) > 50
    assert model.births == pytest.approx(len(world.births()), rel=0.3)
    assert model.deaths.total() == pytest.approx(len(world.deaths()), rel=0.3)


def test_a_tiled_world_has_copies_that_go_their_own_ways():
    world = wildkin.World("coevolution-paper", 1, overrides=SMALL)
    world.step(100)
    larger = tiled(world, 2, threads=1)
    assert larger.population == 4 * world.population
    larger.step(100)
    larger.check()
    assert (larger.creatures()["x"] % 48).round(2).n_unique() > 2 * world.population
