import polars as pl
import pytest

from wildkin import World
from wildkin.commands import Drop, PickUp
from wildkin.experiments.garden import controls, selection
from wildkin.experiments.garden.controls import Outcome, unattended


def test_the_garden_stays_in_range_after_its_founders_are_gone():
    run = unattended(1, minutes=25)
    assert run.measures["in_range"]
    assert run.measures["most"] >= run.series["population"].max()
    assert run.measures["first_egg"] < 120
    assert 10 <= run.measures["life"] <= 20


@pytest.mark.parametrize(
    "overrides", [{"spawners.apple_tree.count": 60}, {"limits.population": 18}]
)
def test_a_glut_or_a_cap_is_out_of_range(overrides):
    assert not unattended(1, minutes=7, overrides=overrides).measures["in_range"]


def test_the_breeder_mates_the_most_playful_with_only_the_hand():
    world = World("garden", 1)
    best = world.creatures().sort(selection.PLAYFULNESS, descending=True)["id"].to_list()
    line, generations = selection.breed_line(world, playful=True, generations=1)
    assert {type(command) for _, command in world.commands()} == {PickUp, Drop}
    assert (len(line), generations) == (selection.BROOD, 1)
    parents = world.births().filter(pl.col("id").is_in(line)).select("parent_a", "parent_b")
    assert set(map(frozenset, parents.rows())) == {frozenset(best[n : n + 2]) for n in (0, 2, 4)}
    assert world.creatures().filter(held=False)["id"].to_list() == line

    commands = world.commands()
    assert 0 < selection.play_share(world, line) < 1
    assert world.commands() == commands


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ([15, 40, 60, 70, 65, 60], Outcome.STABILISES),
        ([15, 20, 30, 40, 60, 80], Outcome.GROWS),
        ([15, 20, 12, 8, 4, 2], Outcome.DWINDLES),
        ([15, 100, 300], Outcome.EXPLODES),
        ([15, 4, 0], Outcome.DIES_OUT),
    ],
)
def test_only_a_level_population_counts_as_stable(counts, expected):
    assert controls.outcome(counts) is expected


@pytest.mark.parametrize("control", controls.CONTROLS)
def test_each_control_starts_with_the_same_orphibs(control):
    plain = World("orphibs-paper", 1).creatures()
    changed = World("orphibs-paper", 1, overrides=controls.CONTROLS[control]).creatures()
    assert changed.filter(kind="orphib").select("^gene_.*$").equals(plain.select("^gene_.*$"))
