import polars as pl

from wildkin import World
from wildkin.experiments.beyond import scent


def test_trails_shorten_the_search_for_a_mate():
    smelling, blind = (scent.search(1, smelling).measures["search"] for smelling in (True, False))
    assert smelling < blind / 2


def test_grazers_that_are_set_to_shun_musk_are_killed_less():
    kills = {}
    for response in (-3, 0):
        preset = {"kinds.grazer.genes.response.start": [response, response]}
        world = World(scent.HEATH, 1, overrides=scent.FIXED_HUNTERS | scent.HEEDING_MUSK | preset)
        world.run(2)
        kills[response] = len(world.deaths().filter(cause="hunted"))
        assert len(scent.killers(world)) == kills[response]
    assert kills[-3] < 0.7 * kills[0]


def test_a_set_lure_pays_only_where_prey_follow_their_scent():
    lured, unlured = (scent.lure_trial(1, on).measures["catch_ratio"] for on in (True, False))
    assert unlured < 1.3 < lured


def test_founders_are_neutral_and_their_young_come_to_shun_musk():
    series = scent.avoidance(1, musky=True, minutes=10).series
    assert abs(series["response"][0]) < 0.1
    assert series["response"][-1] < -0.5
    assert series.select((pl.col("hunters") == 8).all()).item()


def test_both_arms_of_mimicry_start_alike():
    lured, unlured = (scent.mimicry(1, on, minutes=1).series for on in (True, False))
    assert lured[0].equals(unlured[0])
    assert not lured[1].equals(unlured[1])
