"""Heightmaps and masks, from files as tools export them and from arrays."""

import pickle

import numpy as np
import pytest
from PIL import Image

import wildkin
from tests.exports import deep_png, heights_of, tiff
from tests.test_docs import blocks
from wildkin import WildkinError, load_scenario
from wildkin.commands import Configure
from wildkin.scenario.advice import notes
from wildkin.scenario.pictures import resized

RAMP = np.linspace(0, 65535, 16 * 24).astype(np.uint16).reshape(16, 24)
BYTES = (RAMP >> 8).astype(np.uint8)


@pytest.mark.parametrize("size", [(16, 16), (50, 31), (64, 48), (127, 96), (100, 200)])
def test_a_picture_is_resized_as_pillow_would(size):
    heights = np.random.default_rng(0).random((96, 128), np.float32)
    smooth = Image.fromarray(heights).resize(size, Image.Resampling.BILINEAR)
    assert resized(heights, *size, is_mask=False) == pytest.approx(np.asarray(smooth), abs=2e-7)
    walls = heights < 0.03
    boxed = Image.fromarray(walls.astype(np.float32)).resize(size, Image.Resampling.BOX)
    assert (resized(walls, *size, is_mask=True) == (np.asarray(boxed) > 0)).all()


@pytest.mark.parametrize("mode", ["L", "LA", "RGB", "RGBA", "P", "red"])
def test_an_8_bit_picture_runs_from_black_to_white(tmp_path, mode):
    image = Image.fromarray(np.dstack([BYTES, 0 * BYTES, 0 * BYTES]) if mode == "red" else BYTES)
    if mode == "P":  # a palette out of order, so that an index is not a height
        image = Image.fromarray(255 - BYTES).convert("P")
        image.putpalette(np.arange(255, -1, -1).repeat(3).tolist())
    image.convert(mode.replace("red", "RGB")).save(tmp_path / "land.png")
    assert heights_of(tmp_path / "land.png") == pytest.approx(BYTES / 255, abs=1e-6)


@pytest.mark.parametrize(("greys", "alpha"), [(1, 0), (1, 1), (3, 0), (3, 1)])
def test_a_16_bit_picture_keeps_every_bit(tmp_path, greys, alpha):
    path, channels = tmp_path / "land.png", [RAMP] * greys + [RAMP | 65535] * alpha
    if len(channels) == 1:
        Image.fromarray(RAMP).save(path)
    else:
        path.write_bytes(deep_png(*channels))
    assert (np.rint(heights_of(str(path)) * 65535) == RAMP).all()


def test_arrays_and_npy_files_read_as_pictures_do(tmp_path):
    np.save(tmp_path / "land.npy", np.asfortranarray(RAMP.astype(">u2")))
    for given in (RAMP, RAMP / 65535, (RAMP / 65535).tolist(), tmp_path / "land.npy"):
        assert (np.rint(heights_of(given) * 65535) == RAMP).all()


def test_heights_say_which_values_are_the_lowest_and_highest():
    metres = np.tile([-50, -20, 30, 80, 200, 0, 0, 0], (8, 1))
    assert heights_of(metres, heightmap_range=[-20, 80])[0, :5] == pytest.approx(
        [0, 0, 0.5, 1, 1], 1e-4
    )


@pytest.mark.parametrize(
    ("pixels", "given", "tiles"),
    [
        ((16, 24), {}, (16, 24)),
        ((1025, 1025), {"width": 64}, (64, 64)),
        ((33, 65), {"width": 64, "height": 32}, (32, 64)),
        ((16, 24), {"height": 32}, (32, 48)),
    ],
)
def test_a_picture_is_fitted_to_the_map(pixels, given, tiles):
    eastness = (np.arange(pixels[1]) + 0.5) / pixels[1]
    heights = heights_of(np.tile(eastness, (pixels[0], 1)), **given)
    assert heights.shape == tiles
    assert heights[3] == pytest.approx((np.arange(tiles[1]) + 0.5) / tiles[1], abs=0.011)


def test_a_wall_thinner_than_a_tile_survives():
    mask = np.zeros((200, 200), np.uint8)
    np.fill_diagonal(mask, 1)
    land = load_scenario("wild", {"map.blocked": mask, "map.width": 20}).map
    assert (land.by_tile("blocked") == np.eye(20)).all()


def with_nan():
    heights = RAMP / 65535
    heights[3, 5] = np.nan
    return heights


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"heightmap": with_nan()}, "map.heightmap has NaN .* first at row 3, column 5"),
        ({"blocked": with_nan()}, "map.blocked has NaN"),
        ({"heightmap": RAMP[0]}, r"wrong shape, \(24,\)"),
        ({"heightmap": np.dstack([RAMP] * 3)}, r"wrong shape, \(16, 24, 3\)"),
        ({"heightmap": [[0.5, 0.5], [0.5]]}, "wrong shape"),
        ({"heightmap": RAMP, "width": 16, "height": 24}, "wrong shape: it is 24 wide and 16 high"),
        ({"heightmap": RAMP, "width": 24, "height": 17}, "set map.height = 16"),
        ({"heightmap": RAMP, "blocked": RAMP.T}, "map.blocked has the wrong shape"),
        ({"heightmap": RAMP, "width": "wide"}, "map.width must be a whole number"),
        ({"heightmap": RAMP / 10}, r"map.heightmap_range = \[0, 6553.5\]"),
        ({"heightmap": RAMP // 20}, r"all under water.*map.heightmap_range = \[0, 3276\]"),
        ({"heightmap": np.ones((8, 4097))}, "as in map.width = 4097"),
        ({"heightmap": np.ones((8, 9000))}, "Each side must be 1 to 8,193"),
        ({"heightmap": 3}, "must be the path of a PNG"),
        ({"heightmap": "nowhere.png"}, "nowhere.png can't be read"),
        ({"heightmap_range": [0, 9]}, "does nothing without map.heightmap"),
        ({"blocked": np.ones((8, 8))}, "blocks every tile"),
    ],
)
def test_a_bad_array_is_refused(overrides, message):
    with pytest.raises(WildkinError, match=f"override: .*{message}"):
        load_scenario("wild", {f"map.{key}": value for key, value in overrides.items()})


def test_a_bad_file_is_refused(tmp_path):
    whole = deep_png(RAMP, RAMP, RAMP)
    np.save(tmp_path / "objects.npy", np.array([[None]]))
    for name, content, message in [
        ("colour.png", deep_png(RAMP, RAMP // 2, RAMP), "is in colour"),
        ("clear.png", deep_png(RAMP, RAMP), "has transparent pixels"),
        ("half.png", whole[: len(whole) // 2], "is not a PNG, or is cut short"),
        ("empty.png", b"", "is not a PNG"),
        ("land.dat", RAMP.tobytes(), "is not a PNG"),
        ("oblong.raw", RAMP.tobytes(), "has 768 bytes, which is not a square of 16-bit"),
        ("bytes.raw", bytes(33 * 33), "has 1,089 bytes"),
        ("empty.r16", b"", "has 0 bytes"),
        ("mac.raw", RAMP[:, :16].astype(">u2").tobytes(), "is big-endian"),
        ("half.tif", tiff(RAMP)[:500], "is not a TIFF"),
        ("png.tif", whole, "is not a TIFF"),
        ("png.exr", whole, "is not an EXR"),
        ("spoilt.npy", (tmp_path / "objects.npy").read_bytes().replace(b"}", b"("), "is not a"),
        ("spoilt.tif", tiff(RAMP, no_data="?"), "is not a TIFF"),
        ("empty.npy", b"", "is not a whole .npy"),
        ("pickled.npy", (tmp_path / "objects.npy").read_bytes(), "is not a whole .npy"),
    ]:
        (tmp_path / name).write_bytes(content)
        with pytest.raises(WildkinError, match=f"{name} {message}"):
            heights_of(tmp_path / name)


def test_a_path_leads_from_the_file_that_names_it_and_the_scenario_outlives_it(tmp_path):
    (tmp_path / "base").mkdir()
    Image.fromarray(RAMP).save(picture := tmp_path / "base/land.png")
    (tmp_path / "base/base.toml").write_text(
        'extends = "wild"\nmap.heightmap = "land.png"', "utf-8"
    )
    (tmp_path / "mine.toml").write_text('extends = "base/base.toml"', "utf-8")
    scenario = load_scenario(tmp_path / "mine.toml")
    picture.unlink()
    assert load_scenario(tmp_path / "mine.toml", {"map.heightmap": RAMP}) == scenario

    world = wildkin.World(pickle.loads(pickle.dumps(scenario)))
    assert world.elevation() == pytest.approx(RAMP / 65535, abs=1e-6)
    assert ((world.terrain() == "water") == (RAMP / 65535 < 0.108)).all()
    world.apply(Configure(overrides={"body.upkeep": 0.2}))
    world.save(tmp_path / "a.wildkin")
    assert wildkin.load(tmp_path / "a.wildkin").scenario.map == scenario.map


@pytest.mark.parametrize("change", [{"map.heightmap": "no.png"}, {"map": {"heightmap": "no.png"}}])
def test_a_command_reads_no_file(change):
    world = wildkin.World("wild", overrides={"map.heightmap": RAMP})
    with pytest.raises(WildkinError, match=r"map\.heightmap is fixed"):
        world.apply(Configure(overrides=change))


def test_a_map_without_water_is_warned_of_with_a_sea_level_that_mends_it():
    dry = {"map.heightmap": 0.3 + RAMP / 131070}
    assert "no water" in notes(load_scenario("wild", dry))[0]
    with pytest.warns(RuntimeWarning, match=r"no water.*grazer.*map.sea_level = 0.351"):
        wildkin.World("wild", overrides=dry)
    assert not any(
        "water" in it for it in notes(load_scenario("wild", dry | {"map.sea_level": 0.351}))
    )


def test_the_examples_in_the_docs_work(tmp_path):
    Image.fromarray(RAMP[:, :16]).save(tmp_path / "land.png")
    Image.fromarray(np.eye(16, dtype=bool)).save(tmp_path / "walls.png")
    (tmp_path / "mine.toml").write_text(blocks("docs/games/maps.md", "toml")[0], "utf-8")
    assert load_scenario(tmp_path / "mine.toml").map.bounds == (-512, -512, 512, 512)
    names = {}
    exec(blocks("docs/games/maps.md", "python")[0], names)
    assert (names["world"].terrain()[10:13, 50:55] == "water").all()
