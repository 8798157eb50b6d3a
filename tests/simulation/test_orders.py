"""A command's compiled steps stand alone, as they must in the native library."""

import pytest

from tests.staging import engine_of, meadow, spawn
from wildkin import WildkinError
from wildkin import commands as c
from wildkin.engine.orders import carry_out, order_type, steps_of
from wildkin.engine.system import COMPILED


@pytest.mark.parametrize("command", c.COMMANDS.values())
def test_whatever_a_host_or_a_scenario_can_give_is_compiled(command):
    steps = steps_of(command)
    assert steps or command is c.Configure or not (command.native or command.timed)
    assert all(step in COMPILED for step in steps)
    assert not steps or order_type(command).itemsize % 8 == 0


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (c.Spawn(kind="grazer", x=-1, y=5), "off the map"),
        (c.Spawn(kind="grazer", x=5, y=5, genes={"speed": 1e6}), "out of its range"),
        (c.Move(id=0, x=5, y=1e9), "off the map"),
        (c.Remove(id=0).model_copy(update={"kind": "grazer"}), "Give one of"),
        (c.Cull(count=1).model_copy(update={"keep": 1}), "Give one of"),
        (c.Cull(count=1).model_copy(update={"first": "lowest"}), "needs `by`"),
        (c.Cull(count=1, by="age", above=2).model_copy(update={"below": 1}), "less than"),
        (c.Cull(count=1).model_copy(update={"x": 5}), "An area needs"),
        (c.PlaceActor(name="a", x=5, y=5, radius=1e9), "out of range"),
        (c.PlaceActor(name="a", x=1e9, y=5), "off the map"),
        (c.MakeNoise(x=5, y=5, radius=-1), "out of range"),
        (c.Hurt(id=0, amount=1, by="nobody"), "no actor named"),
        (c.Tame(id=0, by="x" * 500), "no actor named"),
        (c.PlaceFood(food="apple", x=5, y=5, bait=True), "Only meat"),
        (c.Block(x=30, y=5, width=3), "off the map"),
        (c.Unblock(x=5, y=-1), "off the map"),
        (c.RaiseLand(x=5, y=5, amount=1, radius=1e6), "out of range"),
        (c.RemoveSpawners(x=5, y=1e9), "off the map"),
        (c.BuildFence(fence="rail", x=5, y=5, to_x=5, to_y=1e9), "off the map"),
        (c.BuildFence(fence="rail", x=5, y=5, to_x=5.2, to_y=5), "no length"),
        (c.SetDate(), "Give an hour"),
        (c.SetDate(year=2), "no such date"),
    ],
)
def test_rules_refuse_without_pythons_checks_and_change_nothing(command, words):
    world = meadow({"fences.rail": {"height": 1}})
    spawn(world, "grazer", 5, 5)
    before = world.digest()
    with pytest.raises(WildkinError, match=words):
        carry_out(engine_of(world), command)
    assert world.digest() == before
