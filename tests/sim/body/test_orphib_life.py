"""An Orphib from egg to death."""

import math
from collections import Counter

import numpy as np
import pytest
from scipy import stats

from tests.staging import happened, look, place, spawn, wait, wait_until, yard
from wildkin.commands import Configure, Remove, Spawn


def court(world, hunger=(1, 1), x=12):
    """A suitor, and within its reach a partner that has had its first thought."""
    partner = spawn(world, "orphib", x + 0.1, 12, hunger=hunger[1])
    world.step()
    return spawn(world, "orphib", x, 12, mating=0, hunger=hunger[0]), partner


def lay(world):
    wait_until(world, lambda: len(world.births()), within=6)
    return world.births()["id"][0]


@pytest.mark.parametrize(("eye", "eyesight"), [(1, 1), (0, 0.5)])
def test_needs_fall_by_the_papers_laws(eye, eyesight):
    decays = {"rest": 1, "fun": 0.7, "social": 1.7, "mating": 4}
    world = yard(
        {
            "needs": {need: {"decay": decay} for need, decay in decays.items()},
            "body": {"metabolism": 0.004, "upkeep": 110},
            "mind.least_score": 100,
        }
    )
    me = spawn(world, "orphib", 12, 12, {"eye": eye, "life_span": 120}, age=2)
    wait(world, 10)
    assert look(world, me)["need_mating"] == 1
    wait(world, 20)
    multiples = {"hunger": 1.1, "fun": 0.7, "social": 1.7, "rest": 1.7 - eyesight}
    for need, multiple in multiples.items():
        assert 1 - look(world, me)[f"need_{need}"] == pytest.approx(30 * 0.004 * multiple, rel=1e-3)
    integral = 4 * 2 * 60 * math.log(1 + 20 / 60)  # of 4 maxAge / (1 + minutes since puberty)
    assert 1 - look(world, me)["need_mating"] == pytest.approx(0.004 * integral, rel=0.01)


def test_the_light_goes_from_noon_to_midnight_and_the_dark_is_tiring():
    world = yard({"time.day": 8, "needs.rest.decay": 0.01, "mind.least_score": 100})
    me, lights, rests = spawn(world, "orphib", 12, 12), [], []
    for _ in range(5):
        lights.append(world.light)
        rests.append(look(world, me)["need_rest"])
        wait(world, 2)
    assert lights == pytest.approx([1, 0.5, 0, 0.5, 1])
    by_day, by_night = 0.5 + 1 / math.pi, 0.5 - 1 / math.pi
    strains = [1.7 - light for light in (by_day, by_night, by_night, by_day)]
    assert -np.diff(rests) / 0.02 == pytest.approx(strains, abs=0.02)


@pytest.mark.parametrize(("hour", "eye", "sight"), [(0, 1, 8), (0, 0, 5), (1, 1, 5), (2, 1, 2)])
def test_sight_runs_between_the_vision_genes_by_the_light_and_the_eye(hour, eye, sight):
    world = yard({"time.day": 4, "eyes.omniscient": False})
    wait(world, hour)
    place(world, "apple", 12, 12)
    both = [spawn(world, "orphib", 12 + sight + d, 12, {"eye": eye}, hunger=0) for d in (-0.1, 0.1)]
    world.step()
    assert [look(world, id)["action"] for id in both] == ["eat", "wander"]


@pytest.mark.parametrize(
    ("age", "stage", "share", "fade"),
    [(0, "young", 0.25, 0), (250, "adult", 0.625, 0), (750, "adult", 1, 0.25)],
)
def test_height_and_colour_follow_their_curves(age, stage, share, fade):
    world = yard()
    me = look(world, spawn(world, "orphib", 12, 12, {"size": 1.5}, age=age))
    assert me["stage"] == stage
    assert (me["height"], me["fade"]) == pytest.approx((1.5 * share, fade))


def test_the_death_check_kills_at_the_rate_of_its_formula_and_only_when_due():
    world = yard(
        {
            "mortality": {"interval": 0.5, "weight": 0.6, "curve": [0, 0.1, 0.9]},
            "needs.rest": {"risk": 0.4, "risk_curve": [1, 0]},
            "mind.least_score": 100,
        }
    )
    world.apply(Spawn(kind="orphib", x=12, y=12, count=4000, age=749.6, needs={"rest": 0.75}))
    wait(world, 0.9)
    assert set(world.deaths()["age"]) == {750}
    causes = Counter(world.deaths()["cause"])
    counts = [causes["chance"], causes["old_age"], causes["lack_of_rest"], world.population]
    shares = [0.6 * 0.1, 0.6 * (0.5 - 0.1), 0.4 * 0.25, 0.6]
    assert stats.chisquare(counts, 4000 * np.array(shares)).pvalue > 0.001


@pytest.mark.parametrize("curve", [[0.5, 0.5], [0, 1], [1, 0, 1]])
def test_the_young_never_die_of_old_age(curve):
    world = yard({"mortality": {"interval": 1, "curve": curve}, "mind.least_score": 100})
    world.apply(Spawn(kind="orphib", x=12, y=12, count=2000, age=0))
    wait(world, 4)
    assert set(world.deaths()["cause"]) == {"chance"}


def test_under_a_death_check_the_life_span_is_no_hard_limit():
    world = yard({"mortality": {"interval": 1, "curve": [0, 0]}})
    spawn(world, "orphib", 12, 12, age=999)
    wait(world, 3)
    assert world.population == 1


def test_an_egg_lies_still_and_unnoticed_and_hatches_on_time():
    world = yard({"needs.fun.decay": 0.001, "actions.wander.pace": 1, "actions.flee": False})
    court(world)
    egg = lay(world)
    laid = look(world, egg)
    for parent in (laid["parent_a"], laid["parent_b"]):
        world.apply(Remove(id=parent))
    world.apply(Configure(overrides={"kinds.fox.actions.wander.pace": 0}))
    fox = spawn(world, "fox", laid["x"] + 2, laid["y"], hunger=0)
    wait(world, 9.8)
    assert look(world, egg) | {"age": 0} == laid | {"age": 0, "stage": "egg"}
    assert look(world, fox)["action"] == "wander"
    assert happened(world, "hatched").is_empty()
    world.step()
    assert (look(world, egg)["stage"], look(world, egg)["age"]) == ("young", 0)
    assert world.time == pytest.approx(world.births()["time"][0] + 10)
    assert happened(world, "hatched")["id"].to_list() == [egg]
    world.step()
    assert look(world, fox)["action"] == "hunt"


def test_an_egg_is_seen_to_hatch_though_no_more_are_to_be_laid():
    world = yard()
    court(world)
    egg = lay(world)
    world.apply(Configure(overrides={"breeding.incubation": 0}))
    wait(world, 11)
    assert happened(world, "hatched")["id"].to_list() == [egg]


def test_eggs_count_toward_the_population_limit():
    world = yard({"limits.population": 5})
    court(world, x=4)
    wait(world, 1)
    court(world, x=20)
    wait(world, 6)
    last = world.history().row(-1, named=True)
    assert (last["population"], last["eggs"], last["refused_births"]) == (5, 1, 1)


@pytest.mark.parametrize(("cost", "imported"), [(0, 200), (30, 140)])
def test_what_the_parents_do_not_pay_of_a_free_child_is_booked_as_imported(cost, imported):
    world = yard({"breeding.cost": cost})
    parents = court(world)
    before = world.ledger()["imported"]
    child = look(world, lay(world))
    assert (child["body"], child["energy"]) == (100, 100)
    assert [look(world, id)["energy"] for id in parents] == [100 - cost] * 2
    assert world.ledger()["imported"] - before == imported
    world.check()


@pytest.mark.parametrize(
    ("hunger", "after"),
    [((0.5, 0.5), [20, 20]), ((0.49, 1), [49, 100]), ((1, 0.49), [100, 49])],
)
def test_each_parent_needs_the_reserve_and_pays_the_cost(hunger, after):
    world = yard({"breeding": {"reserve": 0.5, "cost": 30}})
    parents = court(world, hunger)
    wait(world, 6)
    assert [look(world, id)["energy"] for id in parents] == pytest.approx(after)
    assert len(world.births()) == (min(hunger) >= 0.5)
