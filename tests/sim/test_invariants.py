"""check() must fail on each sort of corruption, or its passing elsewhere means nothing."""

import math

import pytest

from tests.staging import engine_of, meadow, place, spawn
from wildkin import WildkinError


@pytest.fixture
def world():
    """Row 0 is making for an apple, row 1 is hunting row 0, and row 2 stands about."""
    world = meadow({"spawners.tree.count": 1, "limits.population": 3})
    spawn(world, "grazer", 5, 5, hunger=0.2)
    spawn(world, "hunter", 5, 11, hunger=0.2)
    spawn(world, "scavenger", 25, 25)
    place(world, "apple", 9, 5)
    world.step(2)
    world.check()
    return world


def row_of(world, creature):
    return engine_of(world).row_of(creature)


@pytest.mark.parametrize(
    ("creature", "field", "value", "rule"),
    [
        (0, "x", math.nan, "finite"),
        (0, "x", 32, "on the map"),
        (0, "y", -1, "on the map"),
        (0, "id", 1, "no id is used twice"),
        (0, "id", 3, "no id is used twice"),
        (0, "kind", 3, "kind is in range"),
        (0, "guild", -1, "guild is in range"),
        (0, "cause", 1, "alive"),
        (0, "born", 99, "eggs .* have no plan"),
        (0, "comfort", 1.5, "comfort"),
        (0, "energy", -1, "empty to full"),
        (0, "energy", 101, "empty to full"),
        (0, "energy", 20.001, "accounted for"),
        (0, "body", 101, "larger than grown"),
        (0, "life_span", 0, "life_span is in range"),
        (0, "speed", 1e9, "speed is in range"),
        (0, "action", 99, "action is in range"),
        (0, "action", -1, "idle creature"),
        (0, "active_need", 4, "active_need is in range"),
        (0, "target", 50, "eater or user has a thing"),
        (1, "target", 3, "follower has a creature"),
        (1, "target", 1, "follows itself"),
        (1, "goal_y", 1e9, "every target is on the map"),
        (2, "led", True, "only those with a target"),
        (2, "upkeep", -1, "upkeep is in range"),
        (2, "target", 0, "no one else"),
    ],
)
def test_a_corrupt_creature_fails_the_check(world, creature, field, value, rule):
    row = row_of(world, creature)
    engine_of(world).state.creatures[field][row] = row if rule == "follows itself" else value
    with pytest.raises(WildkinError, match=rule):
        world.check()


@pytest.mark.parametrize(
    ("table", "index", "value", "rule"),
    [
        ("genes", (0, 0), 4.5, "within its range"),
        ("genes", (slice(None), 4), 0.5, "budget"),
        ("needs", (0, 1), -0.1, "needs is in range"),
        ("terrain", (3, 3), 5, "terrain is in range"),
        ("elevation", (3, 3), math.inf, "finite"),
        ("things", "type_id", 2, "type_id is in range"),
        ("things", "x", 40, "on the map"),
        ("things", "energy", 0, "has energy"),
        ("things", "energy", 25, "accounted for"),
        ("things", "fresh", 25, "fresh part"),
        ("spawners", "type_id", 1, "type_id is in range"),
        ("considered", "action", 99, "action is in range"),
        ("counters", "creatures", 10**6, "match the rows"),
        ("counters", "tick", -1, "tick is in range"),
    ],
)
def test_any_other_corrupt_table_fails_the_check_and_changes_the_digest(
    world, table, index, value, rule
):
    digest = world.digest()
    getattr(engine_of(world).state, table)[index] = value
    with pytest.raises(WildkinError, match=rule):
        world.check()
    assert world.digest() != digest
