from itertools import pairwise

import numpy as np
import pytest

from tests.reference import mind
from tests.staging import film, look, meadow, rules_of, spawn, spot, wait

ROAMING = {"map.width": 64, "map.height": 64, "actions.migrate.pace": 1}


def headings(before, after):
    ways = {id: complex(*spot(after[id])) - complex(*spot(me)) for id, me in before.items()}
    return {id: way / abs(way) for id, way in ways.items()}


def roam(flocking, ticks):
    """Each tick's creatures, with the headings that they then took."""
    world, random = meadow(ROAMING | {"flocking": flocking}), np.random.default_rng(0)
    for kind in ["grazer"] * 20 + ["scavenger"] * 5:
        spawn(world, kind, *random.uniform(24, 40, 2), {"plants": 1})
    scenes = film(world, ticks, "index", "move")
    return world, [(a.creatures, headings(a.creatures, b.creatures)) for a, b in scenes]


@pytest.mark.parametrize(("cohesion", "separation"), [(0, 0), (0.8, 0), (0, 0.6), (-0.5, 0.9)])
def test_flocking_agrees_with_the_twin(cohesion, separation):
    world, ticks = roam({"cohesion": cohesion, "separation": separation, "spacing": 3}, 20)
    for (_, earlier), (creatures, taken) in pairwise(ticks):
        for id, me in creatures.items():
            expected = mind.flock_heading(rules_of(world, me), me, earlier[id], creatures.values())
            assert abs(taken[id] - expected) < 2e-3


def test_wandering_turns_either_way_by_up_to_its_setting():
    _, ticks = roam({"wander": 0.3}, 40)
    ways = np.array([list(taken.values()) for _, taken in ticks])
    turns = np.angle(ways[1:] / ways[:-1])
    assert (turns.min(), turns.mean(), turns.max()) == pytest.approx((-0.3, 0, 0.3), abs=0.02)


@pytest.mark.parametrize(
    ("hunters", "way"), [([(2, 0)], -1), ([(0, -2)], 1j), ([(2, 1), (-2, 1)], -1j)]
)
def test_prey_runs_straight_away_from_all_the_hunters_near(hunters, way):
    world = meadow()
    me = spawn(world, "grazer", 16, 16)
    for dx, dy in hunters:
        spawn(world, "hunter", 16 + dx, 16 + dy)
    wait(world, 0.3)
    assert complex(*spot(look(world, me))) == pytest.approx(16 + 16j + 0.6 * way, abs=1e-3)
