"""Files as people really save them give the same world as clean ones, or a message of the cause."""

import unicodedata

import numpy as np
import pytest
from PIL import Image

import wildkin
from wildkin import WildkinError, load_scenario
from wildkin.lab.sweep.experiment import read_experiment

CLEAN = """\
extends = "règles/forêt.toml"
about = "Un pré d'été"

[map]
heightmap = "règles/île.png"
width = 16
scale = 1.0

[genes."größe"]
range = [1.0, 2.0]

[kinds."chèvre"]
about = "Bêle."
count = 4
body = { size = "größe", upkeep = 1.0 }

[[interventions]]
minute = 0.0
command = "spawn"
kind = "chèvre"
x = 8.0
y = 8.0
count = 2
"""
WAYS_OF_SAVING = {
    "a byte-order mark": "\ufeff" + CLEAN,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "no last line end": CLEAN.rstrip(),
    "accents apart from their letters": unicodedata.normalize("NFD", CLEAN),
    "doubled backslashes": CLEAN.replace("/", "\\\\"),
    "backslashes in single quotes": CLEAN.replace('"règles/forêt.toml"', r"'.\règles\forêt.toml'"),
    "no points": CLEAN.replace(".0", ""),
    "points in whole numbers": CLEAN.replace("16", "16.0").replace("count = 2", "count = 2.0"),
}


def written(folder, text, form="NFC"):
    """The scenario's path, with the files that it names beside it."""

    def path(name):
        return folder / unicodedata.normalize(form, name)

    path("règles").mkdir(parents=True)
    path("règles/forêt.toml").write_bytes(b'extends = "wild"')
    slope = np.tile(np.arange(16, dtype=np.uint8) * 16, (16, 1))
    Image.fromarray(slope).save(path("règles/île.png"))
    path("pré d'été.toml").write_bytes(text.encode())
    return path("pré d'été.toml")


def outcome(path, overrides=None):
    world = wildkin.World(path, 1, overrides=overrides)
    world.step(10)
    return world.digest(), world.scenario.model_dump()


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    digest, settings = outcome(written(tmp_path_factory.mktemp("clean"), CLEAN))
    assert (settings["name"], settings["about"]) == ("pré d'été", "Un pré d'été")
    return digest, settings


@pytest.mark.parametrize("way", WAYS_OF_SAVING)
def test_a_file_gives_the_same_world_however_it_was_saved(clean, tmp_path, way):
    assert WAYS_OF_SAVING[way] != CLEAN
    assert outcome(written(tmp_path, WAYS_OF_SAVING[way])) == clean


def test_files_and_overrides_from_a_mac_give_the_same_world(clean, tmp_path):
    key, gene = (unicodedata.normalize("NFD", it) for it in ("kinds.chèvre.body.size", "größe"))
    assert outcome(written(tmp_path, CLEAN, "NFD"), {key: gene}) == clean


def test_an_experiment_finds_its_scenario_by_a_windows_path(tmp_path):
    written(tmp_path, CLEAN)
    (tmp_path / "trial.toml").write_bytes(r"scenario = 'règles\forêt.toml'".encode())
    assert "hunter" in load_scenario(read_experiment(tmp_path / "trial.toml", {})[0]).kinds


def test_a_name_may_be_in_a_script_with_vowel_signs():
    assert "गति" in load_scenario("wild", {"genes.गति": {"range": [0, 1]}}).genes


def refusal(tmp_path, content):
    (tmp_path / "a.toml").write_bytes(content)
    with pytest.raises(WildkinError, match=r"a\.toml: ") as error:
        load_scenario(tmp_path / "a.toml")
    return str(error.value)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("map.sea_level = 0,2", "decimals with a point"),
        ("map = { sea_level = 0,2 }", "decimals with a point"),
        ('map.sea_level = "0,2"', "no quotes, and with a point"),
        ('body.speed = "2,5"', "no quotes, and with a point"),
        ("genes.speed.start = [1,5,2,5]", "decimals with a point"),
        ("genes.speed.start = [1,05, 2.5]", "decimals with a point"),
        ("genes.speed.start = [1,5, 2,5]", "line 2: A list may have decimal commas"),
        ("looks.fade = [0, 0,1]", "line 2: A list may have decimal commas"),
        ("looks.fade = [0,0,5]", "decimals with a point"),
        ("map.sea_level = .2", "as in 0.5"),
        ("actions.flee.bias = \N{MINUS SIGN}1", "minus sign"),
        ("map.Width = 64", "lower case: write width"),
        ("[MAP]", "lower case: write map"),
        ("kinds.hunter.Body.speed = 1", "lower case: write body"),
        ("genes.Speed.range = [1, 2]", "differs from speed only in its capitals"),
        ("kinds.hunter.genes.Speed.range = [1, 2]", "differs from speed only in its capitals"),
        ('Extends = "garden"', "extends in lower case"),
        ('[map]\nextends = "garden"', "above its first [table]"),
        ("about = “A meadow”", "straight quotes"),
        ("about = „Eine Wiese“", "straight quotes"),
        ('about = "A meadow”', "straight quotes"),
        ('\ufeffabout = "Joined"', "byte-order mark"),
        (r'map.heightmap = "C:\Users\me\land.png"', "Write / for \\"),
        (r'map.heightmap = "maps\new.png"', "Write / for \\"),
        ('map.heightmap = "."', "is not a file"),
        ('name = " "', "name is empty"),
    ],
)
def test_an_ambiguous_line_is_refused_with_its_cause(tmp_path, line, cause):
    assert cause in refusal(tmp_path, f'extends = "wild"\n{line}\n'.encode())


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [("utf-16", "not as UTF-16"), ("utf-16-le", "UTF-16"), ("cp1252", "line 2 is not UTF-8")],
)
def test_another_encoding_is_refused_with_its_cause(tmp_path, encoding, cause):
    assert cause in refusal(tmp_path, 'extends = "wild"\nabout = "été"'.encode(encoding))


def test_plain_text_in_utf_16_with_no_mark_is_refused_with_its_cause(tmp_path):
    assert "not UTF-16" in refusal(tmp_path, 'extends = "wild"'.encode("utf-16-le"))


def test_what_only_looks_like_a_slip_is_read(tmp_path):
    looks_wrong = "[0,5, 1] " + "a." * 40
    (tmp_path / "a.toml").write_bytes(
        f'''extends = "wild"  # {looks_wrong}
name = '{looks_wrong}'
about = """
“{looks_wrong}” \\""" {looks_wrong}"""
looks.fade = [0,0,1]
spawners.apple_tree.at = [[1,2], [3,4]]'''.encode()
    )
    assert load_scenario(tmp_path / "a.toml").looks.fade == [0, 0, 1]


@pytest.mark.parametrize("key", ["title", "brief", "aims.two.about"])
def test_a_challenge_can_not_be_left_without_words(key):
    with pytest.raises(WildkinError, match=f"challenge.{key} is empty"):
        load_scenario("challenge-strait", {f"challenge.{key}": ""})
