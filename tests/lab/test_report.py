import re
from base64 import b64decode
from xml.etree import ElementTree

import polars as pl
import pytest

import wildkin
from tests.disks import recording
from tests.food_chain import chain
from tests.lineages import tangled
from tests.staging import meadow, wait
from wildkin.commands import Edit, Spawn
from wildkin.lab.reports.run_report import MAX_SPECIES, changes, guild_names, species_rows
from wildkin.lab.runs.summary import summarise
from wildkin.world import simulation_of

BARE = {
    "map": {"width": 8, "height": 8},
    "terrain": {"grass": {"colour": "#a9c873"}, "water": {"colour": "#6aa9d1"}},
    "foods": {"carcass": {"energy": 1, "diet": "carrion"}},
    "kinds": {"vole": {"about": "", "count": 5}},
}


@pytest.fixture
def report(tmp_path):
    def write(ticks, overrides=None, scenario=None):
        world = wildkin.World(scenario or wildkin.Scenario(**BARE), overrides=overrides)
        with recording(world, tmp_path, "parquet") as results:
            world.step(ticks)
            results.write(summarise(simulation_of(world)), ["wildkin run <it>"])
        return (tmp_path / "report.html").read_text(encoding="utf-8")

    return write


def words_in_figures(page):
    images = (b64decode(data) for data in re.findall(r'src="data:[^,]+,([^"]+)"', page))
    return {text for image in images for text in ElementTree.fromstring(image).itertext()}


def test_a_report_shows_every_guild_and_gene_and_fetches_nothing(report):
    page = report(10, {"map.width": 48, "map.height": 48}, "wild")
    assert {"Grazers", "Scavengers", "Hunters", "water"} <= words_in_figures(page)
    for name in wildkin.load_scenario("wild").genes:
        assert f"The mean and spread of {name} over time" in page
    assert set(re.findall(r'(?:src|href)="(.{5})', page)) == {"data:"}


def test_zero_ticks_one_guild_and_no_genes_are_said_in_words(report):
    page = report(0)
    for sentence in ("Nothing has died", "Nothing has eaten", "no genes to follow"):
        assert sentence in page
    assert words_in_figures(page) & {"Vole", "Grazers", "Hunters"} == {"Vole"}


def test_an_extinction_is_announced(report):
    page = report(100, {"body.life_span": 2, "genes.fixed": {"range": [1, 1]}})
    assert re.search(r"Extinct: \w+ \(vole\) at [\d.]+ s; nothing is left", page)
    assert {"old age", "100% (5)"} <= words_in_figures(page)


def test_a_world_without_founders_has_a_report(report):
    assert "Nothing has lived" in report(60, {"kinds.vole.count": 0, "genes.x": {"range": [0, 1]}})


def test_users_text_is_escaped_and_may_be_in_any_script(report):
    text = r"<script>$\nonsense$ {{ 1 }}"
    gene, tile = {"range": [0, 1], "about": text}, {"colour": "#00ff00"}
    page = report(0, {"name": text, "about": text, "genes.x": gene, "terrain.草原": tile})
    assert "<script>$" not in page
    assert "<it>" not in page
    assert r"<b>x</b>&lt;script&gt;$\nonsense$ {{ 1 }}" in page
    assert "草原" in words_in_figures(page)


def test_a_report_says_why_it_has_no_portraits(report, monkeypatch, tmp_path):
    monkeypatch.setattr("wildkin.lab.reports.portraits._BUILT", tmp_path / "portraits.js")
    assert "This page has no portraits" in report(0, {})


def test_changes_are_ranked_by_share_of_range_up_to_a_guilds_end():
    history = pl.DataFrame({"hunter_gene_a": [10, 20, None], "hunter_gene_b": [0.75, 0.25, None]})
    found = changes(history, ["hunter"], {"a": (0, 100), "b": (0, 1)})
    assert found == [("b", "hunter", 0.75, 0.25, -0.5), ("a", "hunter", 10, 20, 0.1)]


def test_the_gene_that_changed_comes_first_with_its_range(report):
    genes = {"genes.fixed": {"range": [1, 1]}, "genes.life": {"range": [1, 30]}}
    page = report(100, genes | {"body.life_span": "life", "kinds.vole.count": 30})
    assert re.findall(r"<b>(\w+)</b> Range: (.*?)\.<", page) == [
        ("life", "1 to 30"),
        ("fixed", "1 to 1"),
    ]
    assert re.findall(r"<td>(\w+)</td><td>vole</td>\n", page) == ["life"]


@pytest.mark.parametrize(
    ("grazers", "hunters", "names"),
    [
        (["grazer"], ["red_fox"], ["grazers", "red fox"]),
        (["vole", "hare"], ["a", "b", "c"], ["hare and vole", "hunters"]),
        (["bear"], ["bear", "fox"], ["grazers", "hunters"]),
    ],
)
def test_a_guild_is_named_for_its_kinds_only_where_they_are_the_same(grazers, hunters, names):
    guilds = ["grazer"] * len(grazers) + ["hunter"] * len(hunters)
    members = pl.DataFrame({"kind": grazers + hunters, "guild": guilds})
    assert list(guild_names(["grazer", "hunter"], members).values()) == names


def test_kinds_that_share_a_guild_are_told_apart(report):
    genes = {"genes.same": {"range": [0, 1]}, "genes.ears": {"range": [0, 1], "start": [0, 0.1]}}
    assert "How they differ" not in report(0, genes)
    hare = {"about": "", "count": 9, "genes": {"ears": {"start": [0.9, 1]}}}
    page = report(0, genes | {"kinds.hare": hare})
    assert re.findall(r"Each species' (\w+) over time", page)[:2] == ["population", "ears"]
    assert "Hare and vole" in words_in_figures(page)
    assert "At the end: 14 (hare 9, vole 5)" in page


def test_species_are_few_with_the_living_first_and_parents_named():
    gone = [{"id": n, "name": f"s{n}", "extinct": n, "population": 0} for n in range(30)]
    living = {"id": 30, "name": "heir", "extinct": None, "population": 1, "parent": 0}
    rows = species_rows(pl.DataFrame([*gone, living]))
    assert len(rows) == MAX_SPECIES
    assert [(row["name"], row["parent"]) for row in rows[:2]] == [("heir", "s0"), ("s29", "")]


def test_the_species_table_shows_kinds_if_it_has_them(report, monkeypatch):
    species = wildkin.World.species
    monkeypatch.setattr(
        wildkin.World, "species", lambda w: species(w).with_columns(kind=pl.lit("k"))
    )
    assert "</td><td>k</td>" in report(0)


def test_a_split_brings_the_muller_plot_and_the_tree(report, tmp_path):
    assert "Muller" not in report(0)
    world = tangled()
    with recording(world, tmp_path, "parquet") as results:
        results.write(summarise(simulation_of(world)), [])
    words = words_in_figures((tmp_path / "report.html").read_text(encoding="utf-8"))
    assert {"share of the living", f"{world.species()['name'][3]} (grazer): 8 alive"} <= words
    tree = (tmp_path / "species.nwk").read_text(encoding="utf-8")
    assert tree == wildkin.measures.newick(world) == wildkin.measures.newick(tmp_path)


def test_the_food_web_and_why_species_died_out_are_shown_and_written(tmp_path):
    world, *_ = chain()
    with recording(world, tmp_path, "parquet") as results:
        results.write(summarise(simulation_of(world)), [])
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert {"trophic level", "kills", "hunter, level 3.0, 100% kills"} <= words_in_figures(page)
    assert world.extinctions()["why"].item() in page
    for table in ("food_web", "extinctions"):
        assert pl.read_parquet(tmp_path / f"{table}.parquet").equals(getattr(world, table)())


def test_each_species_has_its_why(report):
    assert "<td>No large change in their genes is on record.</td>" in report(0)


@pytest.mark.parametrize(("mutants", "counts"), [(1, False), (5, True)])
def test_a_few_mutants_are_no_guild_or_species_to_measure(tmp_path, mutants, counts):
    world = meadow({"species.threshold": 1})
    world.apply(Spawn(kind="grazer", x=5, y=5, count=20, genes={"hue": 0}))
    world.apply(Spawn(kind="hunter", x=30, y=30, count=9, genes={"hue": 1}))
    for genes in ({"prey": 1, "size": 0.5}, {"carrion": 1, "size": 2}):
        for id in range(mutants):
            world.apply(Edit(id=id + 10 * ("prey" in genes), genes=genes))
    wait(world, 1)
    for id in range(mutants):
        world.apply(Edit(id=id, genes={"size": 1}))
    with recording(world, tmp_path, "parquet") as results:
        wait(world, 1)
        results.write(summarise(simulation_of(world)), [])
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert ("How they differ" in page) == counts
    assert ("<td>size</td><td>scavengers</td>" in page) == counts


def test_a_report_shows_alleles_only_where_there_are_loci(report):
    page = report(4, {"loci.hb": {"alleles": ["A", "S"]}})
    assert {"hb (vole)", "A", "S"} <= words_in_figures(page)
    assert "Alleles over time" not in report(0)
