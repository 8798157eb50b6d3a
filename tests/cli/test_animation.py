from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

import wildkin
from wildkin.lab.runs.running import chunks
from wildkin.plot import animation


@pytest.fixture(autouse=True)
def _few_frames(monkeypatch):
    monkeypatch.setattr(animation, "MAX_FRAMES", 4)


def frames(path):
    with Image.open(path) as image:
        return image.format, [np.array(f.convert("RGB")) for f in ImageSequence.Iterator(image)]


@pytest.mark.parametrize(("name", "image_format"), [("a.gif", "GIF"), ("new/a.WebP", "WEBP")])
def test_a_run_is_filmed_in_few_frames_and_is_the_same_run(cli, name, image_format):
    run = ("run", "tiny.toml", "--ticks", 100, "--set", r"name=$\oops$ 草", "--json")
    assert cli(*run, "--animation", name).json["digest"] == cli(*run).json["digest"]
    found, pictures = frames(name)
    assert (found, len({picture.tobytes() for picture in pictures})) == (image_format, 4)


@pytest.mark.parametrize("name", ["a.gif", "a.webp"])
def test_no_ticks_and_no_creatures_make_one_frame(cli, name):
    done = cli("run", "tiny.toml", "--ticks", 0, "--set", "kinds.vole.count=0", "--animation", name)
    assert name in done.out
    assert len(frames(name)[1]) == 1


def test_a_run_that_is_stopped_early_ends_on_its_last_moment():
    world = wildkin.World("tiny.toml")
    film = animation.Animation(world, 10**15, Path("a.gif"))
    for _ in film.following(chunks):
        if world.tick > 20:
            break
    film.write()
    assert len(frames("a.gif")[1]) == 2


def test_a_file_that_cannot_be_written_is_refused_before_the_run(refused):
    Path("folder.gif").mkdir()
    run = ("run", "tiny.toml", "--ticks", 10**12, "--animation")
    assert "end its name in .gif or .webp" in refused(*run, "a.mp4")
    assert "choose another --animation" in refused(*run, "folder.gif")
    assert "Choose another --animation" in refused(*run, "tiny.toml/a.gif")
