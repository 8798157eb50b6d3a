import pytest

import wildkin
from tests.staging import paint, wait, yard
from wildkin.commands import PlaceSpawner, RemoveSpawners, SetAbundance

ONE_A_DROP = {
    "spawners.tree.drops": [1, 1],
    "spawners.tree.radius": [0, 0],
    "foods.apple.lasts": 99,
}


def test_a_planted_tree_bears_after_one_interval_and_a_cleared_one_no_more():
    world = yard(ONE_A_DROP)
    for x in (5, 7, 12):
        world.apply(PlaceSpawner(spawner="tree", x=x, y=5))
    wait(world, 2)
    assert len(world.food()) == 0
    world.step()
    assert world.food()["x"].to_list() == [5, 7, 12]
    world.apply(RemoveSpawners(x=6, y=5, radius=1.5))
    wait(world, 2)
    assert world.food()["x"].to_list() == [5, 7, 12, 12]
    world.check()


@pytest.mark.parametrize("level", [0, 0.3, 1, 3, 10])
def test_abundance_multiplies_the_rate_at_once(level):
    world = yard(ONE_A_DROP | {"spawners.tree.count": 200})
    wait(world, 1)
    before = len(world.food())
    world.apply(SetAbundance(level=level))
    wait(world, 1)
    assert len(world.food()) - before == pytest.approx(100 * level, rel=0.3)
    wait(world, 19)
    assert len(world.food()) - before == pytest.approx(2000 * level, rel=0.01)


def test_a_famine_ends_with_no_glut():
    world, paused = (yard(ONE_A_DROP | {"spawners.tree.count": 50}) for _ in range(2))
    paused.apply(SetAbundance(level=0))
    wait(paused, 30)
    paused.apply(SetAbundance(level=1))
    for each in (world, paused):
        wait(each, 1)
    assert 0 < len(paused.food()) == len(world.food()) < 50


def test_a_command_that_cannot_be_obeyed_changes_nothing():
    world = yard()
    paint(world, "water", 3, 3)
    before = world.digest()
    for command, words in (
        (PlaceSpawner(spawner="tree", x=3.5, y=3.5), "is water"),
        (PlaceSpawner(spawner="tre", x=1, y=1), "Did you mean tree"),
        (PlaceSpawner(spawner="tree", x=-1, y=1), "off the map"),
        (RemoveSpawners(x=1, y=24), "off the map"),
    ):
        with pytest.raises(wildkin.WildkinError, match=words):
            world.apply(command)
    assert world.digest() == before
