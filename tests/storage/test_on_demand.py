"""A table that is on demand takes no bytes until a command needs it, and is then like any other."""

import pytest

import wildkin
from tests.staging import engine_of, meadow, spawn
from wildkin.commands import Configure, Hurt, PlaceFood, Remove


@pytest.mark.parametrize(
    ("table", "command"),
    [
        ("wounds", Hurt(id=2, amount=0.25)),
        ("rebuffs", PlaceFood(food="apple", x=20, y=20, to=2)),
    ],
)
def test_it_is_empty_until_used_and_then_follows_its_creature(tmp_path, table, command):
    def told(world):
        return world.creatures()["health"][1], world.explain(2).note

    world = meadow({"body.healing": 0})
    for kind, x in (("grazer", 2), ("grazer", 4), ("hunter", 20)):
        spawn(world, kind, x, 20)
    world.save(path := tmp_path / "a.wildkin")
    before, unused = world.fork(), wildkin.load(path)
    world.apply(command)
    sizes = [getattr(engine_of(it).state, table).nbytes for it in (before, unused, world)]
    assert sizes[0] == sizes[1] == 0 < sizes[2]

    for each in (before, world):
        each.apply(Remove(id=0))  # the hunter takes its row
    expected = told(world)
    assert expected != told(before)
    world.apply(Configure(overrides={"about": "The same."}))
    world.save(path)
    for copy in (world.fork(), wildkin.load(path)):
        assert (told(copy), copy.digest()) == (expected, world.digest())


def test_outside_terms_take_room_only_once_a_system_changes_a_score():
    def favour_sleep(view):
        view.options.score += bonus * (view.options.action == "sleep")

    world, bonus = meadow(), 0
    me = spawn(world, "grazer", 20, 20, rest=0.1)
    world.add_system(favour_sleep, after="score")
    world.step(10)
    assert not engine_of(world).state.outside_terms.nbytes
    world.apply(Remove(id=me))
    me, bonus = spawn(world, "grazer", 20, 20, rest=0.1), 2
    world.step(10)
    assert world.explain(me).options[0].terms["adjustment"] == pytest.approx(2)
