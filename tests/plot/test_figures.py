import numpy as np
import polars as pl
import pytest

from wildkin.plot.land import MOST_MARKS, MOST_PIXELS, map_figure
from wildkin.plot.shares import shares_figure
from wildkin.plot.style import as_svg
from wildkin.plot.trends import gene_figure, populations_figure, thinned


def drawn_map(height, width, guilds):
    chance = np.random.default_rng(0)
    elevation = chance.random((height, width))
    terrain = np.array(["grass", "water"], object)[(elevation < 0.3).astype(int)]
    x, y = chance.random((2, len(guilds))) * [[width], [height]]
    creatures = pl.DataFrame({"guild": guilds, "x": x, "y": y})
    colours = {"grass": "#00ff00", "water": "#0000ff", "snow": "#ffffff"}
    return map_figure(terrain, elevation, colours, creatures.clear(), creatures)


def test_a_huge_map_stays_small_and_keeps_its_rare_guild():
    figure = drawn_map(1500, 2000, ["grazer"] * 200_000 + ["hunter"] * 3)
    [axes] = figure.axes
    grazers, hunters = axes.lines
    assert (len(grazers.get_xdata()), len(hunters.get_xdata())) == (MOST_MARKS, 3)
    assert grazers.get_marker() != hunters.get_marker()
    assert max(axes.images[0].get_array().shape) <= MOST_PIXELS
    key = [text.get_text() for text in axes.get_legend().get_texts()]
    assert key == ["grazers: 200,000\n(4,000 shown)", "hunters: 3", "grass", "water"]
    assert len(as_svg(figure)) < 2_000_000


def test_spawners_have_an_outline_that_sets_them_off_from_dark_ground():
    spawners = pl.DataFrame({"guild": [""], "x": [1.0], "y": [1.0]})
    land = np.full((4, 4), "thicket", object), np.zeros((4, 4)), {"thicket": "#113311"}
    [mark] = map_figure(*land, spawners, spawners.clear()).axes[0].lines
    assert (mark.get_markeredgecolor(), mark.get_fillstyle()) == ("white", "full")


def test_the_thinnest_map_can_be_drawn():
    assert b"grazers: 1" in as_svg(drawn_map(8, 8192, ["grazer"]))


def test_thinning_keeps_both_ends():
    times = thinned(pl.LazyFrame({"time": range(10_001)}), 30)["time"]
    assert (times[0], times[-1], len(times)) == (0, 10_000, 31)


def test_each_guild_has_its_own_panel_and_dashes():
    history = pl.DataFrame({"time": [0.0, 600.0], "grazers": [900, 700], "hunters": [9, 0]})
    panels = populations_figure(history, ["grazer", "hunter"]).axes
    grazers, hunters = (axes.lines[0] for axes in panels)
    assert hunters.get_xydata().tolist() == [[0, 9], [10, 0]]
    assert panels[1].get_xlabel() == "minutes"
    assert grazers.get_linestyle() != hunters.get_linestyle()


def test_a_gene_is_drawn_on_a_fitted_axis_until_its_guild_dies_out():
    columns = {"hunter_gene_x": [2.0, 3.0, None], "hunter_sd_gene_x": [0.5, 0.25, None]}
    history = pl.DataFrame({"time": [0.0, 5.0, 10.0], **columns})
    [axes] = gene_figure(history, ["hunter"], "x").axes
    assert axes.get_ylim() == pytest.approx((1.5, 3.25), abs=0.1)
    band = set(map(tuple, axes.collections[0].get_paths()[0].vertices))
    assert band == {(0, 1.5), (0, 2.5), (5, 2.75), (5, 3.25)}


def test_shares_are_of_each_guilds_own_total_and_labels_are_not_mathtext():
    figure = shares_figure({"grazer": {"thirst": 3, r"$\oops$": 1}, "hunter": {"thirst": 0}})
    widths = [[bar.get_width() for bar in axes.patches] for axes in figure.axes]
    assert widths == [[0.75, 0.25], [0, 0]]
    assert rb">$\oops$<" in as_svg(figure)
