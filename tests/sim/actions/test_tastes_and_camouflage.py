import pytest

from tests.staging import look, paint, place, spawn, wait, yard


@pytest.mark.parametrize(
    ("food", "taste", "power", "gain"),
    [("berry", 0.5, 1, 25), ("berry", 0.5, 2, 12.5), ("apple", 0.5, 2, 50), ("berry", 0.09, 1, 0)],
)
def test_a_food_is_digested_by_the_taste_for_it_or_left_alone(food, taste, power, gain):
    world = yard({"diet.taste_power": power})
    place(world, food, 12, 12)
    me = spawn(world, "orphib", 12, 12, {"taste": taste}, hunger=0)
    wait(world, 4)
    assert look(world, me)["energy"] == pytest.approx(gain, abs=0.01)
    assert len(world.food()) == (gain == 0)
    world.check()


@pytest.mark.parametrize(("taste", "choice"), [(0.3, "apple"), (1, "berry")])
def test_it_goes_past_a_food_that_it_likes_less(taste, choice):
    world = yard({"mind.best_of": 1, "eyes.omniscient": False})
    foods = {"berry": place(world, "berry", 13, 12), "apple": place(world, "apple", 16, 12)}
    me = spawn(world, "orphib", 12, 12, {"taste": taste}, hunger=0)
    world.step()
    assert world.explain(me).options[0].target == foods[choice]


@pytest.mark.parametrize(
    ("ground", "coat", "cover", "seen_from"),
    [
        ("snow", 0, 0, 8),
        ("snow", 1, 0, 2),
        ("snow", 0.5, 0, 5),
        ("soot", 0, 0, 2),
        ("soot", 1, 0, 8),
        ("soot", 0.5, 0.5, 2.5),
    ],
)
def test_a_coat_like_the_ground_under_it_shortens_a_hunters_range(ground, coat, cover, seen_from):
    world = yard({"terrain.soot.cover": cover})
    paint(world, ground, 12, 12)
    spawn(world, "orphib", 12, 12, {"coat": coat})
    foxes = [spawn(world, "fox", 12 + seen_from + d, 12, hunger=0) for d in (-0.1, 0.1)]
    world.step()
    assert [look(world, fox)["action"] for fox in foxes] == ["hunt", "wander"]


def test_a_childs_coat_and_build_are_midway_between_its_parents():
    world = yard()
    spawn(world, "orphib", 12, 12, {"coat": 0.25, "size": 0.5}, mating=0)
    spawn(world, "orphib", 12, 12, {"coat": 1, "size": 1})
    wait(world, 7)
    assert world.births().select("gene_coat", "gene_size").rows() == [(0.625, 0.75)]
