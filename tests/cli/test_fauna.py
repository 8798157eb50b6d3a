import json
import re
import signal
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import wildkin
from wildkin.lab.fauna import evolution
from wildkin.lab.output.folder import reserved

TINY = ("fauna", "tiny.toml", "--generations", 3)


def read(path):
    return json.loads(Path(path).read_text(encoding="utf-8"))


def test_it_writes_the_pack_that_python_gives_and_a_scenario_starts_from_it(cli):
    status, out, _ = cli(*TINY, "--seed", 4, "--out", "pack.json")
    pack = read("pack.json")
    assert status == 0
    assert pack == wildkin.evolve_fauna(wildkin.World("tiny.toml", 4), generations=3)
    assert 3 <= pack["source"]["generation"] < 4
    assert pack["species"][0]["description"] in out
    assert "of simulated time" in out
    again = cli("run", "tiny.toml", "--ticks", 0, "--set", "fauna=pack.json", "--out", "run")
    assert again.status == 0
    names = wildkin.load("run/world.wildkin").species()["name"]
    assert names.to_list() == [species["name"] for species in pack["species"]]


def test_a_pack_that_another_command_is_evolving_is_refused(cli, refused):
    with reserved(Path(), ["pack.json"]):
        assert "another Wildkin command" in refused(*TINY, "--out", "pack.json")
        assert cli(*TINY, "--out", "other.json").status == 0


def test_a_new_scenario_gets_a_copy_of_the_pack_that_its_source_had(cli):
    cli(*TINY, "--out", "pack.json")
    Path("mine.toml").write_text('extends = "tiny.toml"\nfauna = "pack.json"', "utf-8")
    assert cli("new", "copy.toml", "--from", "mine.toml").status == 0
    assert read("copy-fauna.json") == read("pack.json")
    assert wildkin.World("copy.toml").digest() == wildkin.World("mine.toml").digest()


def test_a_save_is_packed_as_it_is_or_evolved_further(cli):
    world = wildkin.World("tiny.toml")
    world.step(200)
    world.save("a.wildkin")
    cli("fauna", "a.wildkin", "--generations", 0, "--out", "pack.json")
    assert read("pack.json") == world.fauna()
    cli("fauna", "a.wildkin", "--generations", 2, "--out", "pack.json")
    assert read("pack.json")["source"]["generation"] >= world.fauna()["source"]["generation"] + 2


def test_a_failing_system_costs_neither_the_species_so_far_nor_an_earlier_pack(cli):
    cli(*TINY, "--out", "pack.json")
    earlier = read("pack.json")
    Path("mine.py").write_text(
        "def add_systems(world):\n"
        "    world.add_system(lambda view: 1 / (view.tick - 300), name='mine', after='move')\n",
        "utf-8",
    )
    status, _, err = cli(*TINY, "--systems", "mine.py", "--out", "pack.json")
    assert status == 2
    assert "mine.py, line 2: ZeroDivisionError" in err
    assert read("pack.json") == earlier
    assert 0 < read("pack-interrupted-1.json")["source"]["generation"] < 3


def test_it_evolves_under_the_users_own_systems(cli):
    Path("mine.py").write_text(
        "def add_systems(world): world.add_system(lambda view: 1 / 0)", "utf-8"
    )
    status, _, err = cli(*TINY, "--systems", "mine.py", "--out", "pack.json")
    assert status == 2
    assert "failed in tick 0" in err
    assert not Path("pack.json").exists()


def test_on_a_heightmap_places_and_lengths_are_in_the_hosts_units(cli):
    heights = np.full((24, 40), 200, np.uint8)
    heights[:, :20] = 0
    Image.fromarray(heights).save("land.png")
    Path("tiny.toml").write_text(
        Path("tiny.toml").read_text("utf-8").replace("width = 24, height = 24", ""), "utf-8"
    )
    units = ("--set", "map.scale=10", "--set", "map.origin=[-1000, 0]")
    assert cli(*TINY, "--heightmap", "land.png", *units, "--out", "pack.json").status == 0
    assert read("pack.json")["map"] == {
        "width": 40,
        "height": 24,
        "scale": 10,
        "origin": [-1000, 0],
    }
    it = read("pack.json")["species"][0]
    assert all(-800 <= haunt["x"] < -600 for haunt in it["habitat"]["haunts"])
    assert it["body"]["speed"] == pytest.approx(10 * it["genes"]["speed"], rel=1e-3)
    dots = re.findall(r'<circle cx="(.*?)"', Path("pack.html").read_text(encoding="utf-8"))
    assert dots
    assert all(20 <= float(x) <= 40 for x in dots)


def test_the_guide_stands_alone_with_a_picture_in_each_coat_and_users_words_as_text(cli):
    words = ("--set", 'name="<b>Mine</b>"', "--set", "genes.speed.about='\"><i>'")
    cli(*TINY, *words, "--set", "looks.red=1", "--out", "pack.json")
    page, [it, *_] = Path("pack.html").read_text(encoding="utf-8"), read("pack.json")["species"]
    assert "&lt;b&gt;Mine" in page
    assert "<b>Mine" not in page
    assert '"><i>"' not in page
    assert it["description"] in page
    assert not re.search(r'(src|href)="(?!data:|#)|url\((?!data:)', page)
    assert json.loads(re.search(r"data-look='(.*?)'", page)[1])["red"] == 1


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (["actions.graze=false", "body.upkeep=30"], r"all had died after .*\(starvation \d+"),
        (["actions.mate=false"], "None ever bred"),
        (
            ["actions.mate=false", "body.life_span=9000", "body.starves=false", "time.tick=1"],
            "no new generation has come in 1 h",
        ),
        (["kinds.vole.count=0"], "has no creatures to evolve"),
    ],
)
def test_when_nothing_evolves_it_says_why_and_keeps_the_earlier_pack(cli, changes, words):
    Path("pack.json").write_text('{"type": "wildkin.fauna"}', "utf-8")
    sets = [word for change in changes for word in ("--set", change)]
    status, out, err = cli(*TINY, *sets, "--out", "pack.json", "--replace")
    assert (status, out) == (2, "")
    assert re.search(words, err)
    assert read("pack.json") == {"type": "wildkin.fauna"}
    assert not Path("pack.html").exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["tiny.toml", "--out", "tiny.toml"], "End its name in .json"),
        (["tiny.toml", "--out", "nowhere/pack.json"], "Check that its folder exists"),
        (["tiny.toml", "--out", "index.json"], "index.html: would be replaced"),
        (["tiny.toml", "--out", "package.json"], "package.json: would be replaced"),
        (["tiny.toml", "--generations", -1, "--out", "pack.json"], "--generations must be from 0"),
        (["tiny.toml", "--heightmap", "no.png", "--out", "pack.json"], "no.png"),
        (["a.wildkin", "--heightmap", "land.png", "--out", "pack.json"], "Leave out --heightmap"),
    ],
)
def test_a_mistake_is_refused_before_any_work(refused, words, message):
    Path("index.html").write_text("<h1>My game</h1>", "utf-8")
    Path("package.json").write_text('{"name": "my-game"}', "utf-8")
    assert message in refused("fauna", *words)


def test_another_file_of_wildkins_is_not_taken_for_a_pack_and_replaced(cli):
    Path("run.json").write_text('{"wildkin": "1.0.0"}', "utf-8")
    status, _, err = cli(*TINY, "--out", "run.json")
    assert (status, read("run.json")) == (2, {"wildkin": "1.0.0"})
    assert "would be replaced" in err


def test_ctrl_c_writes_the_species_so_far_and_spares_an_earlier_pack(cli, monkeypatch):
    def pressed_after_a_generation(*arguments):
        for done in evolve(*arguments):
            if done > 1:
                signal.raise_signal(signal.SIGINT)
            yield done

    evolve = evolution.evolve
    cli(*TINY, "--out", "pack.json")
    earlier = read("pack.json")
    monkeypatch.setattr(evolution, "evolve", pressed_after_a_generation)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        status, out, _ = cli("fauna", "tiny.toml", "--generations", 100_000, "--out", "pack.json")
    finally:
        signal.signal(signal.SIGINT, usual)
    assert status == 130
    assert read("pack.json") == earlier
    assert 1 < read("pack-interrupted-1.json")["source"]["generation"] < 2
    assert "pack-interrupted-1.html" in out


def test_one_generation_is_singular(cli):
    out = cli("fauna", "tiny.toml", "--generations", 1, "--seed", 4, "--out", "pack.json").out
    assert "1 generation in" in out
    assert "after 1 generation\n" in Path("pack.html").read_text(encoding="utf-8")
