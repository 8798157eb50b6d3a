"""A height means the same in every type and container, and however its settings arrive."""

import sys

import numpy as np
import polars as pl
import pytest
from PIL import Image

import wildkin
from tests.exports import as_advised, deep_png, exr, heights_of, land_of, refusal, tiff, written
from wildkin import WildkinError, load_scenario
from wildkin.cli.arguments import overrides_from
from wildkin.lab.sweep.design import Design, assignments
from wildkin.lab.sweep.experiment import read_experiment
from wildkin.scenario import pictures

Y, X = np.mgrid[:16, :16]
METRES = 3 * X + 5 * Y  # 0 to 120, which every type can hold. No flip or turn leaves it the same.
RANGE = [-20, 140]
ELEVATION = pytest.approx((METRES + 20) / 160, abs=2e-5)  # about a step of 16 bits
TYPES = ["u1", "i1", "u2", "i2", "u4", "i4", "f4", "f8"]


def test_every_array_gives_the_same_heights_to_the_last_bit():
    arrays = [METRES.astype(it) for it in (*TYPES, "u8", "i8", "f2", "g", ">u2", ">f4", object)]
    arrays += [METRES.tolist(), list(METRES.astype("u2")), np.ma.array(METRES), METRES[None]]
    arrays += [pl.from_numpy(METRES), Image.fromarray(METRES.astype("u1")).quantize(256)]
    expected = heights_of(METRES, heightmap_range=RANGE)
    assert expected == ELEVATION
    for array in arrays:
        assert (heights_of(array, heightmap_range=RANGE) == expected).all()


def test_heights_far_from_zero_keep_their_detail():
    assert heights_of(METRES + 10**9, heightmap_range=[10**9 - 20, 10**9 + 140]) == ELEVATION


@pytest.mark.parametrize("dtype", TYPES)
def test_a_tiff_keeps_its_sign_in_either_byte_order_compressed_or_not(tmp_path, dtype):
    shift = {"u1": 100, "u2": 40_000, "u4": 3 * 10**9}.get(dtype, -60)
    values, span = (METRES + shift).astype(dtype), [it + shift for it in RANGE]
    for order, deflate in (("<", False), (">", False), ("<", True), (">", True)):
        path = written(tmp_path / "land.TIF", tiff(values, order, deflate))
        assert heights_of(path, heightmap_range=span) == ELEVATION


def test_every_file_gives_the_same_heights_with_its_first_row_in_the_north(tmp_path):
    words, floats = METRES.astype("<u2"), METRES.astype("<f4")
    Image.fromarray(METRES.astype("u1")).save(tmp_path / "8.png")
    Image.fromarray(METRES.astype("u1")).convert("RGB").save(
        tmp_path / "8.tiff", compression="tiff_lzw"
    )
    np.save(tmp_path / "land.npy", words)
    written(tmp_path / "16.png", deep_png(words))
    written(tmp_path / "land.raw", words.tobytes())
    written(tmp_path / "land.r16", words.tobytes())
    written(tmp_path / "land.r32", floats.tobytes())
    written(tmp_path / "rgb.tif", tiff(np.dstack([words] * 3), ">"))
    written(tmp_path / "deflated-rgb.tif", tiff(np.dstack([words] * 3), ">", deflate=True))
    exr(tmp_path / "grey.exr", Y=floats)
    exr(tmp_path / "half.exr", R=floats.astype("f2"))
    exr(tmp_path / "rgba.exr", R=floats, G=floats, B=floats, A=np.ones_like(floats))
    for path in tmp_path.iterdir():
        assert heights_of(path, heightmap_range=RANGE) == ELEVATION, path.name


def test_an_exr_needs_its_extra_and_only_one_layer(tmp_path, monkeypatch):
    floats = METRES.astype("f4")
    path = exr(tmp_path / "land.exr", **{"height.Y": floats, "flow.Y": floats})
    assert "has the channels flow.Y, height.Y" in refusal(heightmap=path)
    monkeypatch.setitem(sys.modules, "OpenEXR", None)
    assert 'pip install ".[exr]"' in refusal(heightmap=path)


@pytest.mark.parametrize(("dtype", "white"), [("u1", 255), ("u2", 65535)])
def test_a_pictures_range_within_0_to_1_is_in_shares_of_white(dtype, white):
    shares = heights_of(METRES.astype(dtype), heightmap_range=[0, 120 / white])
    assert shares == pytest.approx(METRES / 120, abs=1e-5)


def test_shares_of_white_beyond_1_are_refused_with_the_range_that_means_them():
    land = as_advised(heightmap=(2 * METRES).astype("u1"), heightmap_range=[-0.5, 2])
    assert land.by_tile("heightmap") == pytest.approx((2 * METRES / 255 + 0.5) / 2.5, abs=1e-5)


def test_a_dithered_grey_is_read(tmp_path):
    noise = np.random.default_rng(1).integers(0, 2, (16, 16, 3))
    Image.fromarray((METRES[..., None] + noise).astype("u1")).save(tmp_path / "land.png")
    assert heights_of(tmp_path / "land.png") == pytest.approx(METRES / 255, abs=1.01 / 255)


@pytest.mark.parametrize("dtype", ["u1", "u2", "i2"])
def test_a_range_means_the_same_however_it_arrives(tmp_path, monkeypatch, dtype):
    monkeypatch.chdir(tmp_path)
    np.save("land.npy", metres := METRES.astype(dtype))
    written(tmp_path / "a.toml", b'extends = "wild"\nmap.heightmap = "land.npy"')
    written(tmp_path / "b.toml", b'extends = "a.toml"\nmap.heightmap_range = [-20, 140]')
    change = {"map.heightmap_range": RANGE}
    held = load_scenario("a.toml", {"map.heightmap_range": [0, 120]})
    sweep = {"overrides": {"map.heightmap": metres} | change, "vary": {"body.upkeep": [0.1]}}
    design = Design(*read_experiment("wild", sweep))
    for scenario in (
        load_scenario("b.toml"),
        load_scenario("a.toml", change),
        load_scenario("wild", {"map": {"heightmap": metres, "heightmap_range": RANGE}}),
        load_scenario(held, change),
        design.base,
        load_scenario("wild", overrides_from(assignments(design.experiment.overrides))),
    ):
        assert scenario.map.by_tile("heightmap") == ELEVATION


def test_an_array_in_a_sweep_keeps_its_type_and_its_mask():
    def heights(array, **more):
        vary = {"map.heightmap": [array]} | {f"map.{key}": [it] for key, it in more.items()}
        design = Design(*read_experiment("wild", {"vary": vary}))
        return pictures.extract(design.scenarios[0]["map"]["heightmap"])

    shades = METRES.astype("u1")
    assert heights(shades, heightmap_range=[0, 0.5]) == pytest.approx(METRES / 127.5, abs=1e-5)
    with pytest.raises(WildkinError, match="no data, in 16 of its cells"):
        heights(np.ma.masked_where(X == 3, shades))


def test_a_save_remembers_the_values_that_its_heights_came_in(tmp_path):
    overrides = {"map.heightmap": METRES, "map.heightmap_range": [0, 120]}
    wildkin.World("wild", overrides=overrides).save(tmp_path / "a.wildkin")
    saved = wildkin.load(tmp_path / "a.wildkin").scenario
    assert (
        load_scenario(saved, {"map.heightmap_range": RANGE}).map.by_tile("heightmap") == ELEVATION
    )


def test_a_scenario_that_has_clipped_its_heights_takes_only_a_narrower_range():
    clipped = load_scenario("wild", {"map.heightmap": METRES, "map.heightmap_range": [0, 100]})
    narrower = load_scenario(clipped, {"map.heightmap_range": [-20, 80]}).map.by_tile("heightmap")
    assert narrower == pytest.approx(np.minimum((METRES + 20) / 100, 1), abs=2e-5)
    with pytest.raises(WildkinError, match=r"has kept, 0 to 100\. Give the original"):
        load_scenario(clipped, {"map.heightmap_range": RANGE})


def test_stored_heights_with_no_note_of_their_scale_are_a_16_bit_picture():
    stored = pictures.embed(METRES / 240)
    assert land_of(heightmap=stored).heightmap == stored
    assert heights_of(stored, heightmap_range=[0, 0.5]) == pytest.approx(METRES / 120, abs=1e-4)


@pytest.mark.parametrize(
    "settings",
    [
        {"heightmap": METRES},
        {"heightmap": METRES / 1000 + 8000},
        {"heightmap": METRES / 10_000},
        {"heightmap": (METRES + 1000).astype("u2")},
        {"heightmap": METRES, "heightmap_range": [0, 9000]},
        {"heightmap": METRES, "heightmap_range": [500, 9000]},
    ],
)
def test_the_range_that_a_refusal_offers_spreads_the_heights_from_0_to_1(settings):
    assert as_advised(**settings).by_tile("heightmap") == pytest.approx(METRES / 120, abs=1e-4)


def test_the_sea_level_that_a_refusal_offers_is_at_0_metres():
    land = as_advised(heightmap=METRES - 30.5)
    assert ((land.by_tile("heightmap") < land.sea_level) == (METRES <= 30)).all()


@pytest.mark.parametrize(
    "settings",
    [
        {"heightmap": np.full((8, 8), 50)},
        {"heightmap": np.zeros((8, 8), "u1")},
        {"heightmap": np.ones((4, 4))},
        {"heightmap": np.ones((2100, 40))},
        {"heightmap": np.ones((8, 64)), "width": 16},
        {"heightmap": np.ones((8, 64)), "width": 128, "height": 128},
    ],
)
def test_advice_on_a_flat_or_ill_fitting_map_gives_dry_land(settings):
    land = as_advised(**settings)
    assert land.by_tile("heightmap").min() > land.sea_level


def test_no_height_is_offered_that_would_not_fit_the_other_picture():
    assert "map.height =" not in refusal(heightmap=np.ones((16, 16)), blocked=np.zeros((8, 16)))


HILLS = (np.sin(np.arange(48) / 9) * np.cos(np.arange(48)[:, None] / 7) + 1) / 2


@pytest.mark.parametrize("dtype", ["u1", "u2", "i2", "f4"])
def test_a_range_below_the_heights_gets_the_same_advice_in_every_type(dtype):
    land = as_advised(heightmap=(METRES + 130).astype(dtype), heightmap_range=[0, 100])
    assert land.by_tile("heightmap") == pytest.approx(METRES / 120, abs=1e-4)


@pytest.mark.parametrize("corner", [0, -9999, -32768])
def test_a_raw_file_keeps_its_heights_below_0(tmp_path, corner):
    metres = np.rint(600 * HILLS - 50).astype("<i2")
    metres[0, 0] = corner
    path = written(tmp_path / "land.raw", metres.tobytes())
    heights = heights_of(path, heightmap_range=[-50, 550], heightmap_no_data="nearest")
    assert heights[1:] == pytest.approx(HILLS[1:], abs=1e-3)
    assert heights[0, 0] == pytest.approx(HILLS[0, 0] if corner else 50 / 600, abs=0.06)


@pytest.mark.parametrize("lowest", [200, -50])
def test_a_big_endian_raw_file_in_metres_is_refused(tmp_path, lowest):
    path = written(tmp_path / "land.raw", (lowest + 600 * HILLS).astype(">i2").tobytes())
    assert "is big-endian" in refusal(heightmap=path)


@pytest.mark.parametrize(
    "shades",
    [
        65535 * HILLS,
        257 * np.rint(255 * HILLS),
        np.minimum(256 * np.rint(256 * HILLS), 65535),
        np.where(HILLS > 0.9, 65535, 16000 * HILLS),
        np.where(HILLS > 0.5, 65535 * HILLS, 0),
        np.where(HILLS > 0.5, 49153, 0),
        np.where(HILLS > 0.5, 32768, 0),
    ],
)
def test_cliffs_and_terraces_in_a_raw_file_are_read_as_they_are(tmp_path, shades):
    path = written(tmp_path / "land.raw", shades.astype("<u2").tobytes())
    assert heights_of(path) == pytest.approx(shades / 65535, abs=2e-5)
