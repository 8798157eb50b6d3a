"""A cell with no data becomes land or a wall only when the user has said so."""

import numpy as np
import pytest
from PIL import Image

from tests.exports import as_advised, deep_png, exr, heights_of, land_of, refusal, tiff, written
from wildkin import WildkinError, load_scenario

Y, X = np.mgrid[:16, :16]
METRES = 60 * X  # 0 to 900
HOLES = (abs(X - 8) <= 1) & (Y == 5)  # the nearest cells, above and below, have the same heights
WALLS = (Y == 8) & (X > 3)


def marked(mark, dtype):
    return np.where(HOLES, mark, METRES).astype(dtype)


WITH_HOLES = {
    "NaN": lambda path: marked(np.nan, "f4"),
    "infinity": lambda path: marked(np.inf, "f8"),
    "masked": lambda path: np.ma.array(marked(7, "i2"), mask=HOLES),
    "masked rows": lambda path: list(np.ma.array(marked(7, "i2"), mask=HOLES)),
    "None": lambda path: np.ma.array(METRES, mask=HOLES).tolist(),
    "-32768": lambda path: marked(-32768, "i2"),
    "-9999": lambda path: marked(-9999, "f4").tolist(),
    "32767": lambda path: marked(32767, "i4"),
    "65535": lambda path: marked(65535, "u2"),
    "-9999.9": lambda path: marked(-9999.9, "f4"),
    "88888": lambda path: marked(88888, "i4"),
    "-9999, rounded": lambda path: marked(-9999, "f2"),
    "a raw -32768": lambda path: written(path / "a.raw", marked(-32768, "<i2").tobytes()),
    "a raw -9999": lambda path: written(path / "a.r16", marked(-9999, "<i2").tobytes()),
    "a raw -5000": lambda path: written(path / "a.r16", marked(-5000, "<i2").tobytes()),
    "the least float": lambda path: marked(np.finfo("f4").min, "f4"),
    "a tag": lambda path: written(path / "a.tif", tiff(marked(77, "u2"), no_data=77)),
    "a float's tag": lambda path: written(path / "a.tif", tiff(marked(7.7, "f4"), no_data=7.7)),
    "alpha": lambda path: written(path / "a.png", deep_png(marked(7, "u2"), 65535 * ~HOLES)),
    "a clear grey": lambda path: written(path / "a.png", deep_png(marked(7, "u2"), clear=7)),
    "a clear RGB": lambda path: written(path / "a.png", deep_png(*[marked(7, "u2")] * 3, clear=7)),
    "an EXR's alpha": lambda path: exr(path / "a.exr", Y=marked(7, "f4"), A=(~HOLES).astype("f4")),
}


@pytest.mark.parametrize("sort", WITH_HOLES)
def test_holes_in_a_heightmap_are_refused_until_told_how_to_fill_them(tmp_path, sort):
    given = {"heightmap": WITH_HOLES[sort](tmp_path), "heightmap_range": [0, 900]}
    assert "no data, in 3 of its cells, first at row 5, column 7" in refusal(**given)
    filled = as_advised(**given).by_tile("heightmap")
    assert filled[:, 8] == pytest.approx(480 / 900, abs=1e-5)
    assert filled == pytest.approx(METRES / 900, abs=61 / 900)
    flooded = heights_of(**given, heightmap_no_data="water")
    assert flooded == pytest.approx(~HOLES * METRES / 900, abs=1e-5)


@pytest.mark.parametrize("mark", [-32768, 99999, -88888])
def test_the_range_that_is_offered_leaves_the_marks_out(mark):
    heights = as_advised(heightmap=marked(mark, "i4")).by_tile("heightmap")
    assert heights[0] == pytest.approx(METRES[0] / 900, abs=1e-5)


def test_white_among_heights_that_are_all_dark_is_a_mark():
    assert "has 65535, so no data" in refusal(heightmap=marked(65535, "u2"))


@pytest.mark.parametrize(
    ("span", "mark", "dtype"),
    [
        ([20000, 52000], 65535, "u2"),
        ([0, 8000], 9999, "i2"),
        ([0, 8000], 99999, "f4"),
        ([0, 120], 255, "u1"),
    ],
)
def test_a_mark_that_stands_clear_of_the_range_is_no_peak(span, mark, dtype):
    values = np.where(HOLES, mark, np.interp(METRES, (0, 900), span)).astype(dtype)
    assert f"has {mark}, so no data" in refusal(heightmap=values, heightmap_range=span)


@pytest.mark.parametrize(
    ("values", "span"),
    [
        (np.linspace(-32768, 32767, 16).astype("i2"), [-30000, 30000]),
        (np.arange(-1, 15), [0, 14]),
        (np.array([-9999, *range(15)]), [-9999, 14]),
        (np.array([0, 65535] * 8, "u2"), None),
        (np.array([0, 30000, 65535, 0] * 4, "u2"), None),
        (np.array([0, 16000, 65535, 0] * 4, "u2"), None),
    ],
)
def test_a_usual_mark_is_a_height_among_others_like_it_or_within_the_range(values, span):
    low, high = span or (0, 65535)
    heights = heights_of(np.tile(values, (16, 1)), heightmap_range=span)
    assert heights[0] == pytest.approx(np.interp(values, (low, high), (0, 1)), abs=1e-5)


@pytest.mark.parametrize(
    ("values", "span"),
    [
        (np.append(0, np.linspace(0.8, 0.9, 15)), None),
        (np.append(0, np.linspace(800, 900, 15)), [0, 900]),
        (np.append(0, np.linspace(200, 800, 15)), [200, 800]),
        (np.array([0, 10, 20, 500] * 4), [0, 100]),
    ],
)
def test_a_flat_sea_or_a_terrace_is_no_mark(values, span):
    heights = heights_of(np.tile(values, (16, 1)), heightmap_range=span)
    assert heights[0] == pytest.approx(np.interp(values, span or (0, 1), (0, 1)), abs=1e-5)


def test_flooded_holes_stay_under_water():
    given = {"heightmap": marked(np.nan, "f4") / 900, "heightmap_no_data": "water"}
    land = as_advised(**given, sea_level=0)
    assert (land.by_tile("heightmap")[HOLES] < land.sea_level).all()
    scenario = load_scenario("wild", {"map": given})
    with pytest.raises(WildkinError, match="Give the original"):
        load_scenario(scenario, {"map.heightmap_range": [-1, 1]})
    with pytest.raises(WildkinError, match="Give the original"):
        load_scenario(scenario, {"map.heightmap_no_data": "nearest"})


def test_a_heightmap_with_no_data_at_all_is_refused():
    for mark in (np.nan, -9999):
        assert "no data in any" in refusal(
            heightmap=np.full((8, 8), mark), heightmap_no_data="water"
        )


def test_a_tile_layer_is_not_read_inside_out():
    layer = np.where(WALLS, X % 3, -1)
    assert "has -1, so no data, in 244 of its cells" in refusal(blocked=layer)
    assert (as_advised(blocked=layer).by_tile("blocked") == WALLS).all()


@pytest.mark.parametrize("mark", [np.nan, -9999, -1, 255, 9999, 65535, 3.4e38])
def test_holes_in_a_mask_are_open_or_blocked_as_asked(mark):
    mask = np.where(HOLES, mark, WALLS)
    assert "no data, in 3 of its cells" in refusal(blocked=mask)
    assert (land_of(blocked=mask, blocked_no_data="open").by_tile("blocked") == WALLS).all()
    closed = land_of(blocked=mask, blocked_no_data="blocked").by_tile("blocked")
    assert (closed == WALLS | HOLES).all()


@pytest.mark.parametrize("ink", [(0, 0, 0, 255), (255, 255, 255, 255), (0, 0, 200, 40)])
def test_ink_of_any_colour_on_a_clear_layer_is_walls(tmp_path, ink):
    Image.fromarray((WALLS[..., None] * ink).astype("u1")).save(tmp_path / "walls.png")
    assert (land_of(blocked=tmp_path / "walls.png").by_tile("blocked") == WALLS).all()


def test_open_ground_with_no_data_round_it_is_not_taken_for_ink():
    assert "no data" in refusal(blocked=np.where(WALLS, 0, np.nan))


def test_dither_in_a_mask_makes_no_walls(tmp_path):
    noise = np.random.default_rng(1).integers(0, 2, (16, 16, 3))
    Image.fromarray((250 * WALLS[..., None] + noise).astype("u1")).save(tmp_path / "walls.png")
    assert (land_of(blocked=tmp_path / "walls.png").by_tile("blocked") == WALLS).all()


@pytest.mark.parametrize("ink", [65535, 1 + 40 * X, 255 * (X / 15) ** 4, 10.0 ** (-3 * (X % 2))])
def test_walls_may_have_any_one_number_or_many(ink):
    assert (land_of(blocked=WALLS * ink).by_tile("blocked") == WALLS).all()
