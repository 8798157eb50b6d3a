"""The figures of allele frequencies."""

import numpy as np
import polars as pl
import pytest

from wildkin import WildkinError, World, plot
from wildkin.commands import Cull, Spawn
from wildkin.plot.alleles import MAX_LINES, alleles_figure


@pytest.fixture(scope="module")
def mice():
    """They die out, and others are brought in. Only the voles have the locus `tail`."""
    voles = {"about": "", "count": 5, "numbers": {"range": [0, 5]}, "loci": {"tail": {}}}
    world = World("classic-drift", overrides={"kinds.vole": voles, "time.history_interval": 1})
    world.run(0.1)
    world.apply(Cull(kind="mouse", share=1))
    world.run(0.05)
    world.apply(Spawn(kind="mouse", x=5, y=5, count=10))
    world.run(0.05)
    return world


def test_a_locus_has_a_line_for_each_allele_with_a_gap_while_none_lived(mice):
    [axes] = plot.allele_frequencies(mice).axes
    assert axes.get_title("left") == "coat (mouse)"
    assert {line.get_label() for line in axes.lines} == {"pale", "dark"}
    for line in axes.lines:
        rows = mice.allele_frequencies().filter(kind="mouse", allele=line.get_label())
        points = line.get_xydata()
        is_gap = np.isnan(points[:, 1])
        assert is_gap.sum() == 3
        assert points[~is_gap] == pytest.approx(rows.select("time", "frequency").to_numpy())


def test_a_series_has_a_line_for_each_of_some_loci(mice):
    lines = plot.allele_frequencies(mice, "marker", kind="vole").axes[0].lines
    assert len(lines) == MAX_LINES
    rows = mice.allele_frequencies().filter(pl.col("locus") == "marker_5", kind="vole", allele="b")
    assert lines[1].get_ydata() == pytest.approx(rows["frequency"].to_numpy())
    assert len(plot.allele_frequencies(mice, "marker_5").axes[0].lines) == 2


def test_a_report_has_a_panel_for_each_locus_of_each_kind(mice):
    titles = [axes.get_title("left") for axes in alleles_figure(mice).axes]
    assert titles[:2] == ["coat (mouse)", "marker (mouse)"]
    assert sorted(titles[2:]) == ["coat (vole)", "marker (vole)", "tail (vole)"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"locus": "caot"}, "Did you mean coat"),
        ({"kind": "mose"}, "Did you mean mouse"),
        ({"locus": "tail", "kind": "mouse"}, "The kind mouse has no locus 'tail'"),
    ],
)
def test_a_wrong_name_is_refused(mice, arguments, words):
    with pytest.raises(WildkinError, match=words):
        plot.allele_frequencies(mice, **arguments)
