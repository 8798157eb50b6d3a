import numpy as np
import polars as pl
import pytest

import wildkin
from wildkin.experiments.speciation import arms, measures
from wildkin.experiments.speciation.arms import EAST, WEST
from wildkin.sim.heredity.settings import Gene

GENES = {"a": Gene(range=(0, 1), weight=3), "b": Gene(range=(0, 10))}
IDEALS = [np.array([0.1]), np.array([0.9])]


def herd(count=10, species=0, island=WEST, a=0.5, b=0.0):
    row = {"species": species, "island": island, "gene_a": a, "gene_b": b}
    return pl.DataFrame([row] * count)


def two(west, east, counts=(10, 10)):
    return pl.concat([herd(counts[0], 0, WEST, west), herd(counts[1], 1, EAST, east)])


def land_of(world):
    return world.terrain() != "water"


def reached_from(land, start):
    """The land that can be walked to, diagonals included."""
    reached = np.zeros_like(land)
    reached[start] = True
    while True:
        around = np.lib.stride_tricks.sliding_window_view(np.pad(reached, 1), (3, 3))
        further = around.any(axis=(2, 3)) & land
        if (further == reached).all():
            return reached
        reached = further


def test_distance_weighs_the_gaps_between_mean_genes():
    mixed = pl.concat([herd(a=0.0), herd(a=0.4)])
    assert measures.distance(mixed, herd(a=0.6, b=2.0), GENES) == pytest.approx(0.35)


def test_fertility_is_counted_pair_by_pair():
    assert measures.share_fertile(two(0.1, 0.6, (3, 1)), herd(a=0.9), GENES, 0.75) == 0.25
    assert measures.share_fertile(herd().clear(), herd(), GENES, 0.75) is None


def test_a_species_needs_a_tenth_and_another_beside_it():
    assert measures.each_holds_a_share(two(0.1, 0.9, (18, 2)))
    assert not measures.each_holds_a_share(two(0.1, 0.9, (19, 2)))
    assert not measures.each_holds_a_share(herd())


@pytest.mark.parametrize(
    ("grazers", "first", "suits"),
    [
        (two(0.25, 0.75), 0.5, True),
        (two(0.25, 0.65), 0.5, False),  # the east has come less than half way
        (two(0.75, 0.25), 0.5, False),
        (two(0.1, 0.46), 0.0, False),  # half way, but the east is still nearer the west's
        (two(0.1, 0.1).with_columns(island=WEST), 0.5, False),
        (herd().clear(), 0.5, False),
    ],
)
def test_each_species_must_have_moved_to_its_own_islands_ideal(grazers, first, suits):
    assert measures.each_suits_its_home(grazers, herd(a=first), ["gene_a"], IDEALS) is suits


@pytest.mark.parametrize(
    ("after", "distinct"),
    [
        (two(0.3, 0.6), True),
        (two(0.4, 0.6), False),  # two names, but under the threshold
        (two(0.1, 0.9, (50, 2)), False),
        (herd(), False),
        (herd().clear(), False),
    ],
)
def test_distinct_species_keep_their_distance_and_their_numbers(after, distinct):
    assert measures.still_distinct(two(0.1, 0.9), after, GENES, 0.2) is distinct


def test_those_off_their_species_island_are_abroad():
    assert measures.share_abroad(pl.concat([two(0.1, 0.9), herd(5, 0, EAST)])) == 0.2


def test_hybrids_have_parents_of_two_species():
    elders = pl.DataFrame({"id": [0, 1, 2], "species": [0, 0, 1]})
    births = pl.DataFrame(
        {"id": [3, 4, 5], "species": [0, 1, 1], "parent_a": [0, 2, 4], "parent_b": [1, 3, 2]}
    )
    assert measures.share_of_hybrids(births, elders) == pytest.approx(1 / 3)


@pytest.mark.parametrize("seed", range(1, 9))
def test_a_strait_parts_the_islands_until_the_bridge_joins_them(seed):
    world = wildkin.World("islands", seed)
    land = land_of(world)
    height, width = land.shape
    west, east = (height // 2, width // 4), (height // 2, 3 * width // 4)
    assert land[west]
    assert not land[:, width // 2 - 1 : width // 2 + 1].any()
    arms.build_bridge(world)
    assert reached_from(land_of(world), west)[east]


def test_islands_keeps_the_thresholds_of_wild():
    ours, wild = wildkin.load_scenario("islands"), wildkin.load_scenario("wild")
    assert ours.species == wild.species
    assert ours.biologies["grazer"].breeding == wild.biologies["grazer"].breeding


def test_the_founders_favour_neither_island():
    world = wildkin.World("islands", 1)
    founders = arms.of_kind(world, "grazer")
    habitats = [arms.habitat(world.scenario, island) for island in (WEST, EAST)]
    for columns, ideals in zip((arms.COAT, arms.TASTES), zip(*habitats, strict=True), strict=True):
        west, east = np.abs(measures.centre(founders, columns) - ideals).mean(axis=1)
        assert west > 0.2
        assert west == pytest.approx(east, abs=0.02)


def test_the_control_has_the_same_land_and_one_habitat():
    unlike = wildkin.World("islands", 1)
    uniform = wildkin.World("islands", 1, overrides=arms.uniform_habitat())
    assert np.array_equal(unlike.terrain(), uniform.terrain())
    west, east = (arms.habitat(uniform.scenario, island) for island in (WEST, EAST))
    assert np.array_equal(west.colour, east.colour)
    assert np.array_equal(west.foods, east.foods)
    uniform.run(0.5)
    assert set(uniform.food()["food"]) - {"carcass"} == {"apple", "berry"}


def test_a_run_too_short_for_a_split_meets_no_claim():
    run = arms.unlike(1, minutes=2, generations=1)
    assert run.series["species"].to_list() == [1, 1]
    assert not any(
        value is True for name, value in run.measures.items() if name != "hunters_lasted"
    )
