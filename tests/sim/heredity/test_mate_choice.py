import pytest

from tests.staging import couple, look, meadow, spawn, wait, wait_until


def chosen(world, *suitors):
    """Which of the (hue, distance) suitors a grazer of hue 0 picks."""
    me = spawn(world, "grazer", 16, 16, {"hue": 0}, mating=0)
    ids = [spawn(world, "grazer", 16 + far, 16, {"hue": hue}, mating=0) for hue, far in suitors]
    world.step(2)
    return ids.index(world.explain(me).options[0].target)


def test_of_two_alike_the_nearer_is_chosen():
    assert chosen(meadow(), (0.3, -6), (0.3, 4)) == 1


def test_of_two_as_near_the_more_alike_is_chosen():
    assert chosen(meadow(), (0.8, -5), (0.4, 5)) == 1


@pytest.mark.parametrize(("penalty", "winner"), [(5, 1), (0, 0)])
def test_the_penalty_puts_a_cousin_before_a_clone(penalty, winner):
    assert chosen(meadow({"breeding.penalty": penalty}), (0, -5), (0.3, 5)) == winner


@pytest.mark.parametrize(("hue", "young"), [(0.8, 1), (0.9, 0)])
def test_below_the_compatibility_threshold_there_are_no_young(hue, young):
    world = meadow()
    couple(world, first={"hue": 0}, second={"hue": hue})
    wait(world, 5)
    assert len(world.births()) == young


def test_different_kinds_do_not_breed_even_with_the_same_genes():
    world = meadow()
    spawn(world, "grazer", 5, 5, mating=0)
    spawn(world, "scavenger", 5, 5, {"plants": 1}, mating=0)
    wait(world, 5)
    assert world.births().is_empty()


def test_with_sires_a_suitor_chooses_among_all_adults_and_pays_alone():
    rules = {"sires": True, "gift": 0, "penalty": 0, "nearness_weight": 0}
    world = meadow({"breeding": rules})
    hues = (0.9, 0.8, 0.55, 0.1, 0.3)
    adults = [spawn(world, "grazer", 11 + n, 10, {"hue": it}) for n, it in enumerate(hues)]
    spawn(world, "grazer", 10, 11, age=0)
    world.step()
    suitor = spawn(world, "grazer", 10, 10, mating=0)
    wait_until(world, lambda: len(world.births()), 10)
    [birth] = world.births().to_dicts()
    assert (birth["parent_a"], birth["parent_b"], birth["candidates"]) == (suitor, adults[2], 5)
    assert [look(world, it)["energy"] for it in (suitor, adults[2])] == pytest.approx([60, 100])


@pytest.mark.parametrize(("far", "young"), [(0, 0), (8, 0), (12, 1)])
def test_a_mate_out_of_sight_is_found_within_the_breeding_range(far, young):
    world = meadow({"body.sight": 3, "breeding.range": far, "actions.migrate": False})
    for x in (10, 20):
        spawn(world, "grazer", x, 10, mating=0)
    wait(world, 10)
    assert len(world.births()) == young


def test_a_sire_has_one_young_in_a_tick():
    world = meadow(
        {"breeding.sires": True, "breeding.compatibility": 0.8, "actions.mate.duration": 0}
    )
    spawn(world, "grazer", 10, 10)
    world.step()
    for x, hue in ((9.5, 0), (10.5, 1)):  # each is too unlike the other
        spawn(world, "grazer", x, 10, {"hue": hue}, mating=0)
    wait_until(world, lambda: len(world.births()) == 2, 5)
    assert world.births()["time"].n_unique() == 2
