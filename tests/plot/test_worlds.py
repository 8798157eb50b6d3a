"""The public figures, of real worlds."""

import html
import re
from base64 import b64decode
from functools import partial

import matplotlib
import numpy as np
import polars as pl
import pytest
from matplotlib.figure import Figure

from tests.lineages import AWKWARD, tangled
from tests.staging import in_new_process, meadow, spawn, valley, wait, yard
from wildkin import WildkinError, World, plot
from wildkin.commands import Remove, Spawn
from wildkin.plot.land import MAX_MARKS, MAX_PIXELS, Ground
from wildkin.plot.style import LOOKS, as_svg

FIGURES = [
    plot.map,
    plot.populations,
    partial(plot.gene, name="hue"),
    plot.muller,
    plot.species_tree,
    partial(plot.populations, by="guild"),
    partial(plot.gene, name="hue", by="guild"),
]


@pytest.fixture(scope="module")
def world():
    return tangled()


def key(figure):
    return [text.get_text() for text in figure.axes[0].get_legend().get_texts()]


def names(world):
    return world.species().select(pl.format("{} ({})", "name", "kind")).to_series().to_list()


def test_the_map_stripes_the_ground_where_a_plant_grows():
    world = World("terraces")
    figure = plot.map(world)
    assert [it for it in key(figure) if "stripes" in it] == ["grass (stripes)"]
    striped, bare = figure.axes[0].images[0].get_array(), Ground.of(world).picture
    rows, columns, _ = bare.shape
    tiles = striped.reshape(rows, -1, columns, len(striped) // rows, 3)
    is_marked = (tiles != bare[:, None, :, None]).any(axis=(1, 3, 4))
    assert (is_marked == (world.terrain() != "water")).all()


def test_the_map_marks_each_species_where_it_stands(world):
    figure = plot.map(world)
    living = world.species().filter(pl.col("population") > 0)
    for marks, (species, number) in zip(
        figure.axes[0].lines, living["id", "population"].rows(), strict=True
    ):
        assert marks.get_label() == f"{names(world)[species]}: {number}"
        places = world.creatures().filter(species=species).select("x", "y").to_numpy()
        assert marks.get_xydata() == pytest.approx(places)
    assert key(plot.map(world, by="kind")) == ["grazer: 44", "hunter: 1", "scavenger: 3", "grass"]


def test_the_map_is_in_the_hosts_units():
    world = meadow({"map": {"scale": 16, "origin": [-100, 1000]}})
    spawn(world, "grazer", -50, 1500)
    [axes] = plot.map(world).axes
    assert axes.images[0].get_extent() == [*axes.get_xlim(), *axes.get_ylim()]
    assert (axes.get_xlim(), axes.get_ylim()) == ((-100, 412), (1512, 1000))
    assert axes.lines[0].get_xydata().tolist() == [[-50, 1500]]


def test_a_huge_map_stays_small_and_keeps_its_rare_guild():
    world = meadow({"map": {"width": 1000, "height": 30}})
    world.apply(Spawn(kind="grazer", x=1, y=1, count=40_000))
    world.apply(Spawn(kind="hunter", x=1, y=1, count=3))
    figure = plot.map(world, by="guild")
    [axes] = figure.axes
    grazers, hunters = axes.lines
    assert (len(grazers.get_xdata()), len(hunters.get_xdata())) == (MAX_MARKS, 3)
    assert grazers.get_marker() != hunters.get_marker()
    assert max(axes.images[0].get_array().shape) <= MAX_PIXELS
    assert key(figure) == ["grazers: 40,000\n(4,000 shown)", "hunters: 3", "grass"]
    assert len(as_svg(figure)) < 2_000_000


def test_spawners_have_an_outline_that_sets_them_off_from_dark_ground(busy):
    marks = plot.map(busy).axes[0].lines[0]
    assert marks.get_label() == f"spawners: {len(busy.spawners())}"
    assert (marks.get_markeredgecolor(), marks.get_fillstyle()) == ("white", "full")


def test_the_thinnest_map_can_be_drawn():
    world = meadow({"map": {"width": 4096, "height": 8}})
    spawn(world, "grazer", 1, 1)
    assert b"(grazer): 1" in as_svg(plot.map(world))


@pytest.mark.parametrize("by", ["species", "kind", "guild"])
def test_populations_add_up_to_history_and_end_at_the_present(busy, by):
    busy.step(3)
    lines = plot.populations(busy, by=by).axes[0].lines
    history = busy.history()
    assert list(lines[0].get_xdata()) == [*history["time"], busy.time]
    totals = np.nansum([line.get_xydata()[:, 1] for line in lines], axis=0)
    assert list(totals) == [*history["population"], busy.population]


def test_a_daughters_band_lies_within_its_parents_and_is_as_wide_as_its_share(world):
    def edges(band):
        points = np.vstack([path.vertices for path in band.get_paths()])
        heights = points[points[:, 0] == 7, 1]
        return heights.min(), heights.max()

    bands = plot.muller(world).axes[0].collections
    counts = dict(world.census().filter(time=7)["species", "population"].rows())
    assert counts == {0: 36, 1: 1, 2: 16, 3: 8}
    drawn = np.array([edges(band) for band in bands[:4]]) * 61
    assert drawn == pytest.approx(np.array([[0, 60], [60, 61], [18, 42], [26, 34]]))


def test_the_tree_tells_each_fate_in_an_order_in_which_no_lines_cross(world):
    ticks = plot.species_tree(world).axes[0].get_yticklabels()
    labels = [label.get_text().splitlines()[0] for label in ticks]
    merged = f"merged into {world.species()['name'][0]}"
    fates = {0: "36 alive", 4: merged, 2: "extinct", 3: "8 alive", 1: "1 alive", 5: "3 alive"}
    assert labels == [f"{names(world)[species]}: {fate}" for species, fate in fates.items()]


def test_a_gene_has_a_dot_for_each_birth_and_the_livings_mean(busy):
    [axes] = plot.gene(busy, "speed").axes
    dots = np.vstack([line.get_xydata() for line in axes.lines if line.get_rasterized()])
    assert sorted(map(tuple, dots)) == sorted(busy.births()["time", "gene_speed"].rows())
    means = (
        busy.creatures()
        .group_by("species")
        .agg(pl.mean("gene_speed"))
        .sort("species")["gene_speed"]
    )
    assert [bar.lines[0].get_ydata()[0] for bar in axes.containers] == pytest.approx(means)


def test_orphibs_are_not_called_grazers():
    world = yard()
    spawn(world, "orphib", 1, 1)
    assert key(plot.populations(world)) == key(plot.gene(world, "coat")) == names(world)


def test_of_many_species_only_the_foremost_are_named():
    world = meadow()
    for _ in range(40):
        creature = spawn(world, "grazer", 1, 1)
        wait(world, 1)
        world.apply(Remove(id=creature))
    assert key(plot.muller(world)) == [*names(world)[-len(LOOKS) :], "others"]
    assert plot.species_tree(world).axes[0].get_title("left") == "30 of 40 species"


def test_an_empty_a_new_and_an_extinct_world_can_be_drawn():
    extinct = valley({"body.life_span": 1, "limits": {"history": 4, "census": 2}})
    wait(extinct, 9)
    assert extinct.population == 0
    for world in (meadow(), valley(), extinct):
        for draw in FIGURES:
            [axes] = draw(world).axes
            assert axes.has_data() or axes.texts or axes.images
            assert np.isfinite(axes.viewLim.bounds).all()
    assert plot.muller(extinct)._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize("draw", FIGURES)
def test_a_figure_goes_on_the_users_axes_and_changes_no_setting(draw, world):
    settings, digest, axes = matplotlib.rcParams.copy(), world.digest(), Figure().subplots()
    assert draw(world, ax=axes) is None
    assert axes.has_data()
    assert draw(world).axes[0].has_data()
    assert (matplotlib.rcParams.copy(), world.digest()) == (settings, digest)


def test_a_users_name_stays_text_in_a_figure_and_in_a_notebook(world):
    axes = Figure().subplots()
    plot.map(world, ax=axes)
    assert AWKWARD in html.unescape(as_svg(axes.figure).decode())
    card = world._repr_html_()
    assert "<i>" not in card
    assert AWKWARD in html.unescape(card)
    assert world.digest() in card
    assert names(world)[0] in b64decode(re.search(r'base64,([^"]+)', card)[1]).decode()


def test_mistakes_are_named(world):
    with pytest.raises(WildkinError, match="Did you mean speed"):
        plot.gene(world, "sped")
    with pytest.raises(WildkinError, match="Did you mean guild"):
        plot.map(world, by="guilds")
    with pytest.raises(WildkinError, match="one Matplotlib Axes"):
        plot.muller(world, ax=Figure().subplots(2))
    with pytest.raises(WildkinError, match="is of a World"):
        plot.populations(world.history())


def test_matplotlib_loads_only_for_figures_and_pyplot_never():
    code = """import sys, wildkin
wildkin.World, wildkin.measures
print({"matplotlib", "tskit"} & set(sys.modules))
wildkin.plot.map
print("matplotlib.pyplot" in sys.modules)"""
    assert in_new_process(code).split() == ["set()", "False"]


def test_a_name_with_capitals_labels_an_axis_as_it_was_written():
    world = meadow()
    world.add_log("F_ST", lambda _: 0.1)
    assert plot.series(world, "F_ST").axes[0].get_ylabel() == "F_ST"
    assert plot.series(world, "refused_births").axes[0].get_ylabel() == "refused births"
