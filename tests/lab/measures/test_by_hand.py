"""Each measure on tables small enough to work out on paper."""

import math

import numpy as np
import polars as pl
import pytest
from scipy import stats

from tests.staging import MEADOW
from wildkin import WildkinError, World, measures
from wildkin.world import simulation_of


class OnPaper(World):
    """The meadow at 100 s, with these rows for its tables. Cells that aren't given are usual."""

    time = 100.0

    def __init__(self, creatures=(), births=(), deaths=(), overrides=None):
        super().__init__(MEADOW, overrides=overrides)
        empty = {"creatures": super().creatures(), "births": self.births()}
        empty["deaths"] = self.deaths()
        self.rows = {}
        for (name, like), rows in zip(empty.items(), (creatures, births, deaths), strict=True):
            usual = {"kind": "grazer", "species": 0, "guild": "grazer"}
            usual |= {column: 1.0 for column in like.columns if column.startswith("gene_")}
            filled = [{"id": id, **usual, **row} for id, row in enumerate(rows)]
            self.rows[name] = pl.DataFrame(filled, like.schema)
        simulation_of(self).log = self.rows.get

    def creatures(self):
        return self.rows["creatures"]


def only(table, **where):
    [row] = (table.filter(**where) if where else table).to_dicts()
    return row


def born(id, time, hue=1.0, parents=(0, 1)):
    return {"id": id, "time": time, "gene_hue": hue, "parent_a": parents[0], "parent_b": parents[1]}


def died(id, birth, age, cause="hunted"):
    return {"id": id, "time": birth + age, "age": age, "cause": cause}


def test_diversity():
    world = OnPaper([{"species": s, "gene_hue": hue} for s, hue in enumerate((0, 0, 1))])
    assert only(measures.diversity(world))["shannon"] == pytest.approx(math.log(3))
    world = OnPaper([{"species": s, "gene_hue": h} for s, h in ((0, 0), (0, 0), (1, 0), (2, 1))])
    # Hue is 0.3 of similarity, and three of the six pairs differ wholly in it.
    expected = {"population": 4, "richness": 3, "shannon": 1.5 * math.log(2), "simpson": 0.625}
    assert only(measures.diversity(world)) == pytest.approx(expected | {"genetic_diversity": 0.15})
    by_species = measures.diversity(world, by="species")
    assert by_species.select("species", "shannon", "genetic_diversity").rows() == [
        (0, 0, 0),
        (1, 0, None),
        (2, 0, None),
    ]


def test_fst_of_two_alleles_is_weir_and_cockerhams_theta_for_haploids():
    """Frequencies 0.8 and 0.2 in tens: MSP = 1.8 and MSG = 3.2 / 18."""
    west = [{"species": 0, "x": 1, "y": 1, "gene_hue": n < 8} for n in range(10)]
    east = [{"species": 5, "x": 9, "y": 1, "gene_hue": n < 2} for n in range(10)]
    world, theta = OnPaper(west + east), (1.8 - 3.2 / 18) / (1.8 + 9 * 3.2 / 18)
    areas = {"west": (0, 0, 9, 9), "east": (9, 0, 18, 9), "empty": (50, 50, 60, 60)}
    for between in ("species", areas, {"w": pl.col("x") < 5, "e": pl.col("species") == 5}):
        expected = {"kind": "grazer", "populations": 2, "creatures": 20, "fst": theta}
        assert only(measures.fst(world, between)) == pytest.approx(expected)
    each = measures.fst(world, each_gene=True).drop_nulls()
    assert each.select("gene", "fst").rows() == [("hue", pytest.approx(theta))]


def test_heritability_is_the_slope_on_the_midparent_and_leaves_out_founders_young():
    parents = [born(2, 1, 0.0), born(3, 1, 0.5), born(4, 1, 1.0)]
    couples = {(2, 3): (0.25, 0.5), (3, 4): (0.5, 0.75), (0, 4): (0.0,)}
    young = [(pair, hue) for pair, hues in couples.items() for hue in hues]
    world = OnPaper(births=parents + [born(5 + n, 9, h, p) for n, (p, h) in enumerate(young)])
    row = only(measures.heritability(world), gene="hue")
    points = np.array([[0.25, 0.25, 0.75, 0.75], [0.25, 0.5, 0.5, 0.75]])
    without_one = [stats.linregress(*np.delete(points, n, axis=1)).slope for n in range(4)]
    assert (row["young"], row["heritability"]) == (4, 0.5)
    assert row["se"] == pytest.approx(math.dist(without_one, [0.5] * 4))  # as HC3 is a jackknife
    assert only(measures.heritability(world), gene="speed")["heritability"] is None


def test_selection_weighs_by_lifetime_offspring_and_stops_at_the_first_still_alive():
    cohort = [born(2, 1, 0.0), born(3, 2, 0.5), born(4, 3, 1.0)]
    young = [born(5, 7, 0, (3, 4)), born(6, 8, 0, (4, 0)), born(7, 9, 0, (1, 4))]
    world = OnPaper([{"id": 5}], cohort + young)
    row = only(measures.selection(world), gene="hue")
    # The parents' mean, by their 0, 1 and 3 young, is 0.875.
    assert (row["until"], row["creatures"], row["mean"]) == (7, 3, 0.5)
    assert (row["differential"], row["intensity"]) == pytest.approx((0.375, 0.375 * 6**0.5))
    assert only(measures.selection(world, until=3), gene="hue")["differential"] == 0.25


def test_generation_time_counts_founders_from_before_the_start_and_eggs_from_hatching():
    living = [{"id": 0, "age": 130}, {"id": 3, "age": -2}]  # an egg, due at 102 s
    births = [born(2, 10), born(3, 92, parents=(0, 2))]
    world = OnPaper(living, births, [died(1, -10, 50), died(2, 20, 75)])
    gaps = [50, 30, 132, 82]
    expected = {"kind": "grazer", "births": 2, "generation_time": 73.5, "sd": stats.tstd(gaps)}
    assert only(measures.generation_time(world)) == pytest.approx(expected)
    assert only(measures.generation_time(world, since=50))["generation_time"] == 107


def test_survivorship_censors_the_living_and_the_removed_and_leaves_out_founders_and_eggs():
    deaths = [died(0, -90, 95), died(2, 0, 10), died(3, 0, 15.1, "removed"), died(4, 0, 20)]
    deaths += [died(5, 1.1, 20), died(8, 50, -3)]
    living = [{"id": 1, "age": 150}, {"id": 6, "age": 20}, {"id": 7, "age": 30.1}]
    world = OnPaper(living, [born(id, 0) for id in range(2, 9)], deaths)
    table = measures.survivorship(world)
    assert table.select("age", "at_risk", "deaths", "censored").rows() == [
        (0, 6, 0, 0),
        (10, 6, 1, 0),
        (15, 5, 0, 1),
        (19.9, 4, 0, 1),
        (20, 3, 2, 0),
        (30, 1, 0, 1),
    ]
    assert table["surviving"].to_list() == pytest.approx([1, *[5 / 6] * 3, *[5 / 18] * 2])
    curve = stats.ecdf(stats.CensoredData([10, 20, 20], right=[15, 19.9, 30])).sf
    low = curve.confidence_interval(stats.norm.cdf(1) * 2 - 1).low.evaluate(20)
    # With six creatures and no shared fate, periods and kin each add a fifth to the variance.
    assert table["se"][4] == pytest.approx(1.4**0.5 * (5 / 18 - low), rel=0.06)


def test_a_fate_that_contemporaries_share_widens_the_error_of_survivorship():
    """Four of eight periods are deadly, so the evidence is eight periods and not 400 lives."""
    births = [born(id, id / 10, parents=(1000 + id, 2000 + id)) for id in range(400)]
    deaths = [died(id, id / 10, 5 if id // 50 % 2 else 9) for id in range(400)]
    row = only(measures.survivorship(OnPaper([], births, deaths)), age=5)
    assert (row["surviving"], row["se"]) == pytest.approx((0.5, stats.sem([0, 1] * 4)), rel=0.01)


def test_siblings_are_less_evidence_of_selection_than_strangers():
    """Eight pale ones have two young each, and eight dark ones have none."""

    def error(parents):
        cohort = [born(id, 1, id < 8, parents(id)) for id in range(16)]
        young = [born(16 + n, 9, 1, (n, (n + 1) % 8)) for n in range(8)]
        row = only(measures.selection(OnPaper([], cohort + young), until=5), gene="hue")
        assert row["differential"] == 0.5
        return row["se"]

    assert error(lambda id: (100 + id, 200 + id)) == pytest.approx(0.5 / 16**0.5)
    assert error(lambda id: (100 + id // 8, 200 + id // 8)) == pytest.approx(0.5 / 2**0.5)


@pytest.mark.parametrize(
    ("measure", "arguments", "advice"),
    [
        (measures.diversity, {"by": "specie"}, "Did you mean species"),
        (measures.survivorship, {"by": ["kind"]}, "not a way to group"),
        (measures.fst, {"between": "region"}, "Choose from: kind, guild, species"),
        (measures.fst, {"between": {"a": (0, 0, 9, 9)}}, "two or more"),
        (measures.fst, {"between": {"a": (0, 0, 9, 9), "b": (0, 0, 5, 5)}}, "'a' and 'b' share"),
        (measures.fst, {"between": {"a": (9, 0, 0, 9), "b": (0, 0, 5, 5)}}, "'a' must be an area"),
        (measures.fst, {"between": {"a": (0, 9), "b": 3}}, "'a' must be an area"),
        (measures.fst, {"between": {"a": pl.col("z") < 1, "b": (0, 0, 1, 1)}}, '"z"'),
        (measures.selection, {"since": -1}, "since must be a number of seconds"),
        (measures.heritability, {"until": "9"}, "until must be a number of seconds"),
        (measures.generation_time, {"since": 9, "until": 9}, "later than since"),
    ],
)
def test_mistakes_are_named(measure, arguments, advice):
    with pytest.raises(WildkinError, match=advice):
        measure(OnPaper([{"x": 1, "y": 1}]), **arguments)


def test_a_moving_mean_does_not_pass_for_heredity():
    """In each of two generations the young keep half of their parents' lead. The mean rises."""
    leads, rows = (-0.125, 0, 0.125), []
    for start, mean in ((0, 0.25), (50, 0.75)):
        for lead in leads:
            id = 2 + len(rows)
            rows += [born(id + n, start + 1, mean + lead) for n in range(2)]
            rows.append(born(id + 2, start + 11, mean + lead / 2, (id, id + 1)))
    world = OnPaper(births=rows, overrides={"genes.hue.environment": 0.1})
    assert only(measures.heritability(world), gene="hue")["heritability"] == pytest.approx(0.5)
