import pytest

from tests.staging import meadow, spawn, wait
from wildkin.commands import Remove


@pytest.mark.parametrize(
    ("overrides", "cause", "time", "carcass"),
    [
        ({"body.life_span": 505}, "old_age", 5, 200),
        ({"body.upkeep": 25}, "starvation", 4, 100),
        ({"needs.thirst.decay": 0.5}, "thirst", 2, 200),
        ({"needs.fun": {"law": "linear", "decay": 1, "fatal": "boredom"}}, "boredom", 1, 200),
    ],
)
def test_a_death_has_its_cause_and_leaves_the_body_and_stores(overrides, cause, time, carcass):
    world = meadow(overrides)
    me = spawn(world, "grazer", 5, 7, age=500)
    wait(world, 6)
    (death,) = world.deaths().to_dicts()
    assert (death["id"], death["cause"], death["x"], death["y"]) == (me, cause, 5, 7)
    assert (death["time"], death["age"]) == pytest.approx((time, 500 + time), abs=0.11)
    assert world.food().select("food", "x", "y", "fresh").rows() == [("carcass", 5, 7, 0)]
    assert world.food()["energy"].item() == pytest.approx(carcass, abs=0.01)
    assert world.death_toll().rows() == [("grazer", cause, 1)]
    assert world.population == 0
    world.check()


def test_a_need_that_is_not_fatal_can_stay_at_nothing():
    world = meadow({"actions.sleep": False})
    spawn(world, "grazer", 5, 5, rest=0)
    wait(world, 5)
    assert world.creatures()["need_rest"].to_list() == [0]


def test_a_species_is_extinct_from_its_last_death_and_newcomers_found_another():
    world = meadow()
    assert world.species().is_empty()
    wait(world, 1)
    for creature in [spawn(world, "hunter", 5, 5) for _ in range(2)]:
        assert world.species()["extinct"].item() is None
        wait(world, 1)
        world.apply(Remove(id=creature))
    columns = ("kind", "appeared", "extinct", "population")
    assert world.species().select(columns).rows() == [("hunter", 1, 3, 0)]
    spawn(world, "hunter", 5, 5)
    assert world.species().select(columns).rows() == [("hunter", 1, 3, 0), ("hunter", 3, None, 1)]
