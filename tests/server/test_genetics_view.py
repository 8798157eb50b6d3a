"""What the game shows of a genotype."""

import polars as pl
import pytest

import wildkin
from tests.staging import DIPLOIDS, by_id, game_of, meadow
from wildkin.commands import Remove
from wildkin.server.protocol.requests import GetChart
from wildkin.server.views.charts import chart
from wildkin.server.views.portrait import portrait
from wildkin.server.views.spreadsheets import Sheet, logs_of


@pytest.fixture
def world():
    world = wildkin.World(DIPLOIDS, 1)
    world.step(100)
    return world


def test_a_creatures_page_has_its_alleles_beside_its_parents_even_if_they_are_dead(world):
    known = by_id(world.genotypes(ever=True))
    child = world.genotypes().filter(kind="grazer").row(-1, named=True)
    world.apply(Remove(id=child["parent_a"]))
    page = portrait(game_of(world), child["id"])
    assert [it.locus for it in page.genotypes] == ["coat", "lethal"]
    for it in page.genotypes:
        family = (known[child[who]][f"locus_{it.locus}"] for who in ("id", "parent_a", "parent_b"))
        assert [it.alleles, *it.parents] == [*family]
    [speed] = (it for it in page.genes if it.name == "speed")
    assert speed.value != speed.genotypic == pytest.approx(sum(speed.copies) / 2)


def test_the_chart_of_alleles_has_historys_frequencies(world):
    lines = chart(game_of(world), GetChart(ask="chart", chart="alleles")).lines
    assert [it.name for it in lines] == ["coat: dark", "lethal: a", "heterozygosity"]
    assert lines[0].values == pytest.approx([*world.history()["frequency_coat_dark"]], abs=1e-4)


def test_a_game_with_loci_offers_their_frequencies_to_download(world):
    game = game_of(world)
    assert set(logs_of(game)) - set(logs_of(game_of(meadow()))) == {"allele_frequencies"}
    rows = pl.concat(Sheet(game, "allele_frequencies", of_twin=False).frames())
    assert rows.equals(world.allele_frequencies())
