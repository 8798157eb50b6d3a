import numpy as np
import polars as pl
import pytest

from tests.staging import meadow
from wildkin import plot
from wildkin.commands import Spawn
from wildkin.plot.style import as_svg
from wildkin.plot.trends import gene_figure, populations_figure, shares_figure, thinned

NAMES = {"grazer": "grazers", "hunter": "hunters"}


def test_thinning_keeps_both_ends():
    times = thinned(pl.LazyFrame({"time": range(10_001)}), 30)["time"]
    assert (times[0], times[-1], len(times)) == (0, 10_000, 31)


def test_each_guild_has_its_own_panel_and_dashes():
    history = pl.DataFrame({"time": [0.0, 600.0], "grazers": [900, 700], "hunters": [9, 0]})
    panels = populations_figure(history, NAMES).axes
    grazers, hunters = (axes.lines[0] for axes in panels)
    assert hunters.get_xydata().tolist() == [[0, 9], [10, 0]]
    assert panels[1].get_xlabel() == "minutes"
    assert grazers.get_linestyle() != hunters.get_linestyle()


def test_a_gene_is_drawn_on_a_fitted_axis_until_its_guild_dies_out():
    columns = {"hunter_gene_x": [2.0, 3.0, None], "hunter_sd_gene_x": [0.5, 0.25, None]}
    history = pl.DataFrame({"time": [0.0, 5.0, 10.0], **columns})
    [axes] = gene_figure(history, ["hunter"], "x", (0, 9)).axes
    assert axes.get_ylim() == pytest.approx((1.5, 3.25), abs=0.1)
    band = set(map(tuple, axes.collections[0].get_paths()[0].vertices))
    assert band == {(0, 1.5), (0, 2.5), (5, 2.75), (5, 3.25)}


def test_a_genes_band_and_bars_stop_at_its_range():
    world = meadow()
    for hue, count in ((0, 9), (1, 1)):  # the mean is 0.1, and the standard deviation 0.3
        world.apply(Spawn(kind="grazer", x=1, y=1, count=count, genes={"hue": hue}))
    world.step(2 * world.scenario.ticks(world.scenario.time.history_interval))
    band, bar = plot.gene(world, "hue", by="guild").axes[0].collections
    for drawn in (band, bar):
        heights = np.concatenate([path.vertices[:, 1] for path in drawn.get_paths()])
        assert (heights.min(), heights.max()) == pytest.approx((0, 0.4), abs=1e-6)


def test_shares_are_of_each_guilds_own_total_and_labels_are_not_mathtext():
    figure = shares_figure({"grazer": {"thirst": 3, r"$\oops$": 1}, "hunter": {"thirst": 0}}, NAMES)
    widths = [[bar.get_width() for bar in axes.patches] for axes in figure.axes]
    assert widths == [[0.75, 0.25], [0, 0]]
    assert rb">$\oops$<" in as_svg(figure)
