"""The examples and guides for a game's own rules show what they say."""

import re
import runpy

import wildkin
from tests.test_docs import ROOT, blocks


def test_the_warmth_example_shows_fires_saving_lives(capsys):
    runpy.run_path(str(ROOT / "examples/warmth.py"))
    shown = capsys.readouterr().out
    assert "warmth is past its threshold" in shown
    assert "the campfire" in shown
    with_fires, without = map(int, re.findall(r"(\d+) died of cold", shown))
    assert without > max(50, 4 * with_fires)


def test_the_mind_alone_example_shows_a_personality_evolving(capsys):
    runpy.run_path(str(ROOT / "examples/mind_alone.py"))
    shown = capsys.readouterr().out
    first, *_, last = re.findall(r"restraint ([\d.]+), pay ([\d.]+)", shown)
    assert float(last[0]) > float(first[0]) + 0.2
    assert float(last[1]) > float(first[1]) + 1
    assert "goes to eat at the inn: hunger is past its threshold" in shown


def test_the_guide_to_the_mind_prints_what_it_says(capsys):
    code = "".join(blocks("docs/games/mind.md", "python"))
    exec(code, {})
    said, terms = capsys.readouterr().out.splitlines()
    assert f"# {said}\n" in code
    assert "need_fun" in terms


def test_the_guide_to_systems_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("".join(blocks("docs/games/own-rules.md", "python")), names)
    names["same"].step(50)
    assert names["same"].digest() == names["world"].digest()
    assert names["world"].system_state("plague")["cases"] > 0


def test_the_guides_scenario_has_its_fire_and_its_berries(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(blocks("docs/games/own-rules.md", "toml")[0], encoding="utf-8")
    world = wildkin.World(path)
    world.step(20)
    assert world.objects()["object"].to_list() == ["campfire"]
    assert "berry" in world.food()["food"]
