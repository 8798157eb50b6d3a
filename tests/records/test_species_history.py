"""History by species and by kind."""

import polars as pl
import pytest

import wildkin
from tests.staging import couple, meadow, spawn, wait
from wildkin import commands as c


@pytest.mark.parametrize("by", ["species", "kind"])
def test_the_last_rows_agree_with_the_creatures_births_and_deaths(busy, by):
    rows = busy.history(by=by).filter(time=busy.time)
    assert len(rows) > 1
    for row in rows.iter_rows(named=True):
        own = pl.col(by) == row[by]
        counts = [len(it.filter(own)) for it in (busy.creatures(), busy.births(), busy.deaths())]
        assert [row["population"], row["births"], row["deaths"]] == counts
        means = busy.creatures().filter(own).select("^gene_.*$").mean().row(0, named=True)
        assert {gene: row[gene] for gene in means} == pytest.approx(means, rel=1e-5, abs=1e-6)


def test_the_kinds_add_up_to_history_at_every_time(busy):
    columns = ("population", "births", "deaths")
    sums = busy.history(by="kind").group_by("time").agg(pl.sum(*columns, "intake")).sort("time")
    history = busy.history()
    assert sums.drop("intake").equals(history.select("time", *columns))
    eaten = history.select(pl.sum_horizontal("^.*_intake_.*$")).to_series()
    assert sums["intake"].to_list() == pytest.approx(eaten.to_list())


def test_a_kind_keeps_the_totals_of_its_extinct_species_and_has_rows_while_it_is_gone():
    world = meadow()
    couple(world)
    wait(world, 3)
    world.apply(c.Remove(kind="grazer"))
    wait(world, 1)
    spawn(world, "grazer", 5, 5, {"speed": 3})
    wait(world, 1)
    rows = world.history(by="kind").filter(pl.col("time") >= 3, kind="grazer")
    assert rows["population", "births", "deaths", "gene_speed"].rows() == [
        (3, 1, 0, 2),
        (0, 1, 3, None),
        (1, 1, 3, 3),
    ]
    assert world.history(by="species")["species"].to_list() == [0, 0, 0, 1]


def test_a_gene_that_is_added_is_null_in_the_earlier_rows():
    world = meadow({"kinds.grazer.count": 1})
    world.apply(c.Configure(overrides={"genes.tail": {"range": [0, 1], "start": [0.5, 0.5]}}))
    wait(world, 1)
    for by in ("species", "kind"):
        assert world.history(by=by).filter(kind="grazer")["gene_tail"].to_list() == [None, 0.5]


def test_an_unknown_division_is_refused():
    with pytest.raises(wildkin.WildkinError, match=r"by='kinds' is not a way .* kind"):
        meadow().history(by="kinds")
