"""Each measure in a running world where theory gives the figure."""

import math

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from tests.disks import recording
from tests.nursery import GENERATION, NEUTRAL, next_generation, nursery
from tests.staging import meadow, valley, wait
from wildkin import WildkinError, measures
from wildkin.commands import Spawn
from wildkin.lab.runs.summary import summarise
from wildkin.world import simulation_of

OF_THE_PAST = [
    measures.heritability,
    measures.selection,
    measures.generation_time,
    measures.survivorship,
]
ALL = [measures.diversity, measures.fst, *OF_THE_PAST]


def neutral(table):
    return table.filter(pl.col("gene").is_in(list(NEUTRAL)))


def found(world, count):
    return world.apply(Spawn(kind="orphib", x=1, y=1, count=count))


@pytest.fixture(scope="module")
def selected():
    """Of 120 born in the world, the 60 with the most of neutral_0 breed. Coats are shuffled."""
    shuffled = {"genes.coat": {"start": [0, 1], "group": "coat"}, "genetics.shuffled": "coat"}
    world, dice = nursery(shuffled), np.random.default_rng(0)
    next_generation(world, [found(world, 120)], dice)
    cohort = world.creatures().sort("gene_neutral_0")
    next_generation(world, [cohort["id"].tail(60).to_list()], dice)
    return world, cohort["gene_neutral_0"].cast(pl.Float64)


def test_two_even_draws_differ_by_a_third_of_the_range():
    world = meadow({"genes.hue.start": [0, 1]})
    for kind, count in (("grazer", 1000), ("hunter", 500), ("scavenger", 500)):
        world.apply(Spawn(kind=kind, x=1, y=1, count=count))
    whole = measures.diversity(world).select("richness", "shannon", "simpson").row(0)
    assert whole == pytest.approx((3, 1.5 * math.log(2), 0.625))
    by_guild = measures.diversity(world, by="guild")["genetic_diversity"].to_list()
    assert by_guild == pytest.approx([0.3 / 3] * 3, rel=0.05)  # hue is 0.3 of similarity


def test_regions_are_in_the_hosts_units():
    world = meadow({"map": {"scale": 16, "origin": [-256, 0]}})
    for x, hue in ((-200, 0), (200, 1)):
        world.apply(Spawn(kind="grazer", x=x, y=99, count=5, genes={"hue": hue}))
    sides = {"west": (-256, 0, 0, 512), "east": (0, 0, 256, 512)}
    assert measures.fst(world, sides).rows() == [("grazer", 2, 10, 1)]


def test_isolated_demes_drift_apart_at_wrights_rate():
    size, generations, dice = 8, 6, np.random.default_rng(0)
    world = nursery({"genes": {name: {"range": [0, 1]} for name in NEUTRAL}})
    demes = [found(world, size) for _ in range(4)]
    for generation in range(generations + 1):
        between = {str(n): pl.col("id").is_in(deme) for n, deme in enumerate(demes)}
        expected = 1 - (1 - 1 / (2 * size - 2)) ** generation
        assert measures.fst(world, between)["fst"].item() == pytest.approx(expected, abs=0.04)
        demes = next_generation(world, demes, dice)
    later = measures.generation_time(world, since=GENERATION)
    assert later["generation_time"].item() == pytest.approx(GENERATION, abs=0.05)


def test_a_gene_is_wholly_heritable_within_its_stated_error_unless_it_is_shuffled(selected):
    table = measures.heritability(selected[0])
    errors = neutral(table).select((pl.col("heritability") - 1) / pl.col("se")).to_series()
    assert (errors.mean(), errors.std()) == pytest.approx((0, 1), abs=0.2)
    _, slope, error = table.filter(gene="coat").select("young", "heritability", "se").row(0)
    assert abs(slope) < 2.5 * error < 1


def test_truncation_gives_its_differential_and_the_breeders_response(selected):
    world, cohort = selected
    table = measures.selection(world)
    row = table.filter(gene="neutral_0").row(0, named=True)
    assert row["differential"] == pytest.approx(cohort.tail(60).mean() - cohort.mean())
    assert row["intensity"] == pytest.approx(3**0.5 / 2, abs=0.04)  # the top half of an even spread
    response = world.creatures()["gene_neutral_0"].mean() - cohort.mean()
    assert response == pytest.approx(row["differential"], abs=0.04)
    errors = neutral(table)[1:].select(pl.col("differential") / pl.col("se")).to_series()
    assert (errors.mean(), errors.std()) == pytest.approx((0, 1), abs=0.2)


def test_a_constant_risk_gives_geometric_survival_though_many_still_live():
    safe = {"kinds.hunter": False, "body.upkeep": 0, "needs.thirst.decay": 0}
    risk = {"mortality": {"interval": 1, "curve": [0.04, 0.04]}, "body.maturity": 0.05}
    world = valley(safe | risk | {"map.width": 320}, seed=1)
    wait(world, 40)
    table = measures.survivorship(world, by=None)
    assert table["censored"].sum() > table["deaths"].sum() / 2 > 50
    for age in (5, 10, 20):
        row = table.filter(pl.col("age") <= age).row(-1, named=True)
        assert abs(row["surviving"] - 0.96**age) < 2.5 * row["se"] < 0.1


@pytest.mark.parametrize("table_format", ["parquet", "csv"])
def test_forgotten_logs_are_refused_but_the_runs_folder_has_them(
    table_format, tmp_path, monkeypatch
):
    monkeypatch.setattr("wildkin.lab.reports.run_report.write_report", lambda *_: None)
    whole, forgetful = valley(seed=1), valley({"limits.births_and_deaths": 40}, seed=1)
    whole.step(900)
    with recording(forgetful, tmp_path, table_format) as results:
        forgetful.step(900)
        results.write(summarise(simulation_of(forgetful)), [])
    since = max(forgetful.complete_from().values())
    for measure in OF_THE_PAST:
        with pytest.raises(WildkinError, match=r"births before [\d.]+ s have been forgotten"):
            measure(forgetful)
        assert_frame_equal(measure(forgetful, since=since), measure(whole, since=since))
    for measure in ALL:
        expected = measure(whole, by="guild")
        assert len(expected)
        assert_frame_equal(measure(tmp_path, by="guild"), expected)

    (tmp_path / f"deaths.{table_format}").write_bytes(b"id")
    with pytest.raises(WildkinError, match="has changed since"):
        measures.survivorship(tmp_path)
    with pytest.raises(WildkinError, match="is not a folder with a readable"):
        measures.survivorship(tmp_path / "world.wildkin")


@pytest.mark.parametrize("by", [None, "kind", "species"])
@pytest.mark.parametrize("measure", ALL)
def test_an_empty_world_gives_the_usual_columns_and_no_figures(measure, by, busy):
    digest, table = busy.digest(), measure(meadow(), by=by)
    assert table.schema == measure(busy, by=by).schema
    assert not any(column.count() for column in table if column.dtype == pl.Float64)
    assert busy.digest() == digest
