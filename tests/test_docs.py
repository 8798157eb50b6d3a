"""The examples in the docs work."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import wildkin
from tests.staging import in_new_process

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    "page", ["README.md", "docs/reference/python.md", "docs/research/garden.md"]
)
def test_python_examples_run_in_order(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = {}
    for code in blocks(page, "python"):
        exec(code, names)
    names["world"].step(5)
    names["world"].check()
    assert "where 1 is content" in capsys.readouterr().out


@pytest.mark.parametrize(
    "text",
    [
        text
        for page in ("scenarios", "knowledge", "scent", "fungi")
        for text in blocks(f"docs/research/{page}.md", "toml")
    ]
    + blocks("docs/games/player.md", "toml"),
)
def test_scenario_examples_run_and_differ_from_what_they_extend(text, tmp_path):
    path = tmp_path / "example.toml"
    path.write_text(text, encoding="utf-8")
    base = re.match(r'extends = "(.*?)"', text)[1]
    worlds = [wildkin.World(source) for source in (path, base)]
    for world in worlds:
        world.step(50)
        world.check()
    assert worlds[0].digest() != worlds[1].digest()


def test_the_examples_of_moving_run(tmp_path):
    names, path = {}, tmp_path / "island.toml"
    exec(blocks("docs/games/moving.md", "python")[0], names)
    assert len(names["world"].fences()) == 9
    path.write_text(blocks("docs/games/moving.md", "toml")[0], encoding="utf-8")
    world = wildkin.World(path)
    world.step(100)
    world.check()
    altitudes = world.creatures()["altitude"]
    assert altitudes.min() < 0 < altitudes.max()


def test_the_examples_of_actors_do_what_they_say():
    names = {}
    *firsts, taming = blocks("docs/games/actors.md", "python")
    for code in firsts:
        exec(code, names)
    world = names["world"]
    assert len(world.events().filter(event="attacked", actor="player"))
    assert world.creatures().filter(id=names["deer"])["health"][0] == pytest.approx(0.65)
    exec(taming, names)
    mount = world.creatures().filter(id=names["mount"]).row(0, named=True)
    assert mount["age"] > mount["gene_life_span"] == names["caught"]["gene_life_span"]


def test_the_examples_of_the_players_loop_do_what_they_say():
    names = {}
    for code in blocks("docs/games/player.md", "python"):
        exec(code, names)
    assert (names["meat"].kind, names["meat"].energy) == ("grazer", 40)
    tame = names["world"].creatures().filter(owner="player")["id"].to_list()
    assert tame == [names["doe"], names["fawn"]]


def test_the_guide_for_games_can_be_followed_from_an_empty_folder(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("island.toml").write_text(blocks("docs/games/your-game.md", "toml")[0], encoding="utf-8")
    island, *game = blocks("docs/games/your-game.md", "python")
    exec(island, {})  # one who has a heightmap skips this, and its imports
    names = {}
    for code in game:
        exec(code, names)
    assert names["bites"] > 0
    assert names["world"].creatures().filter(id=names["nearest"])["health"][0] == 0.5
    assert "where 1 is content" in capsys.readouterr().out


def test_the_guide_to_animals_builds_woodland(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    steps = blocks("docs/games/woodland.md", "toml")
    for count in range(3, len(steps) + 1):  # the third adds the first kind
        Path("island.toml").write_text("\n".join(steps[:count]), encoding="utf-8")
        built = wildkin.load_scenario("island.toml", {"name": "woodland"})
    assert built == wildkin.load_scenario("woodland")
    [code], names = blocks("docs/games/woodland.md", "python"), {}
    exec(code, names)
    assert "plans to flee" in capsys.readouterr().out
    assert (names["venison"].kind, names["venison"].energy) == ("deer", 50)


@pytest.mark.slow
def test_the_guides_pack_outbreeds_unevolved_founders_on_its_island(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = "docs/games/your-game.md"
    Path("island.toml").write_text(blocks(page, "toml")[0], encoding="utf-8")
    exec(blocks(page, "python")[0], {})
    subprocess.run([sys.executable, "-m", *blocks(page, "sh")[0].split()], check=True)
    evolved = wildkin.World("island.toml", 7, overrides={"fauna": "island.json"})
    unevolved = wildkin.World("island.toml", 7)
    for world in (evolved, unevolved):
        world.run(minutes=6)
    assert evolved.history()["grazers"][-1] > 1.5 * unevolved.history()["grazers"][-1]


def test_the_example_of_a_challenge_loads(tmp_path):
    path = tmp_path / "example.toml"
    path.write_text(blocks("docs/play/challenges.md", "toml")[0], encoding="utf-8")
    assert wildkin.load_scenario(path).challenge.aims


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [f"docs/research/{it}.md" for it in ("measures", "population-genetics", "notebooks")]
)
def test_the_labs_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert in_new_process("".join(blocks(page, "python"))) or list(tmp_path.glob("*.png"))
