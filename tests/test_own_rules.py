"""The examples and guides for a game's own rules show what they say."""

import re
import runpy

import pytest

import wildkin
from tests.staging import look, paint, spawn, wait_until, yard
from tests.test_docs import ROOT, blocks
from wildkin.commands import PickUpThing, PlaceObject


def fires(world):
    return world.objects().filter(object="fire")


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
    code = "".join(blocks("docs/mind.md", "python"))
    exec(code, {})
    said, terms = capsys.readouterr().out.splitlines()
    assert f"# {said}\n" in code
    assert "need_fun" in terms


def test_the_guide_to_systems_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("".join(blocks("docs/own-rules.md", "python")), names)
    names["same"].step(50)
    assert names["same"].digest() == names["world"].digest()
    assert names["world"].system_state("plague")["cases"] > 0


def test_the_guides_scenario_has_its_fire_and_its_berries(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(blocks("docs/own-rules.md", "toml")[0], encoding="utf-8")
    world = wildkin.World(path)
    world.step(20)
    assert world.objects()["object"].to_list() == ["campfire"]
    assert "berry" in world.food()["food"]


def test_a_placed_object_is_used_until_it_is_picked_up():
    world = yard({"objects.fire": {"offers": "sleep"}, "objects.bed.count": 0})
    world.apply(PlaceObject(object="fire", x=9, y=5))
    ((fire, x, y),) = fires(world)["id", "x", "y"].rows()
    assert (x, y) == (9, 5)
    me = spawn(world, "orphib", 5, 5, rest=0)
    wait_until(world, lambda: fires(world)["user"][0] == me, within=20)
    world.apply(PickUpThing(id=fire))
    world.step()
    assert look(world, me)["action"] != "sleep"
    world.check()


def test_an_object_washes_ashore_and_a_bad_one_is_refused():
    world = yard({"objects.fire": {"offers": "sleep"}})
    paint(world, "water", 4, 4, 2, 2)
    before = world.digest()
    for name, x, message in [("fir", 1, "Did you mean fire"), ("fire", -1, "off the map")]:
        with pytest.raises(wildkin.WildkinError, match=message):
            world.apply(PlaceObject(object=name, x=x, y=1))
    assert world.digest() == before
    world.apply(PlaceObject(object="fire", x=4.5, y=4.5))
    ((x, y),) = fires(world)["x", "y"].rows()
    assert world.terrain()[int(y), int(x)] != "water"
