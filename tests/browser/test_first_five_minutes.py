"""The page is played by mouse alone. A second client only watches, to see what the world did."""

import pytest
from playwright.sync_api import expect

import wildkin
from tests.hosting import client_of, eventually, hosted
from tests.replaying import replay
from tests.staging import game_of
from wildkin.game import files

pytestmark = pytest.mark.browser


def test_the_first_five_minutes(player, tmp_path):
    garden = game_of(wildkin.World("garden", seed=1))
    with hosted(garden, tmp_path / "games") as address, client_of(address) as watcher:
        watcher.ask("join")
        player.open(address)
        host = meet_an_orphib(player, watcher)
        feed(player, watcher, host)
        parents = pair(player, watcher, host)
        child = see_the_egg_hatch(player, watcher, parents)
        ask_why(player, watcher, child)
        rewind(player, watcher)
        flood_the_wild(player, watcher)
        save_and_reload(player, watcher, tmp_path)
        player.page.close()
    assert replay(garden).digest() == garden.world.digest()


def goal(player):
    return player.page.get_by_role("region", name="Goal")


def meet_an_orphib(player, watcher):
    page = player.page
    expect(page.get_by_role("list", name="Needs").get_by_role("listitem")).to_have_count(5)
    expect(page.get_by_text("seed 1", exact=True)).to_be_visible()
    expect(goal(player)).to_contain_text("Hand an apple")
    name = page.get_by_role("textbox", name="Name").input_value()
    [host] = [it["id"] for it in watcher.ask("roster")["creatures"] if it["name"] == name]
    return host


def feed(player, watcher, host):
    def hunger():
        return watcher.ask("glance", id=host)["needs"][0]["level"]

    before = hunger()
    player.where("creature", host)  # the camera has arrived
    player.lift("thing", eventually(lambda: player.sees("thing", name="apple"))[0])
    player.drop_on(host)
    expect(goal(player)).to_contain_text("Delicious")
    player.click("Play")
    eventually(lambda: hunger() > before + 0.05)
    player.pause()


def pair(player, watcher, host):
    def two_hearts():
        ready = player.sees("creature", ready=True)
        return len(ready) > 1 and ready[:2]

    player.click("Zoom out")
    player.where("creature", host)
    one, other = eventually(two_hearts)
    player.lift("creature", one)
    eventually(lambda: watcher.ask("glance", id=one)["pose"] == "held")
    player.drop_on(other)
    expect(goal(player)).to_contain_text("A match!")
    return {one, other}


def see_the_egg_hatch(player, watcher, parents):
    def their_children():
        one, other = (watcher.ask("inspect", id=id)["children"] for id in parents)
        return {it["id"] for it in one} & {it["id"] for it in other}

    player.click("2x")
    [child] = eventually(their_children)
    eventually(lambda: child in player.sees("creature", pose="egg"))
    eventually(lambda: watcher.ask("glance", id=child)["stage"] == "young")
    expect(goal(player)).to_contain_text("It hatched")
    player.pause()
    return child


def ask_why(player, watcher, child):
    page = player.page
    page.mouse.click(**player.where("creature", child))
    portrait = watcher.ask("inspect", id=child)
    expect(page.get_by_role("textbox", name="Name")).to_have_value(portrait["name"])
    for parent in portrait["parents"]:
        expect(page.get_by_role("region", name="Family")).to_contain_text(parent["name"])
    player.click("Why?")
    why = page.get_by_role("region", name="Why?")
    expect(why).to_contain_text(portrait["why"]["summary"])
    expect(why.get_by_role("meter")).to_have_count(len(portrait["why"]["options"]))


def rewind(player, watcher):
    before, digest = watcher.ask("status"), watcher.digest()
    player.slide("Timeline", 0)
    eventually(lambda: watcher.ask("status")["tick"] == 0)
    expect(player.page.get_by_role("timer")).to_have_text("0:00")
    assert watcher.ask("status")["population"] < before["population"]
    player.slide("Timeline", 1)
    eventually(lambda: watcher.digest() == digest)


def flood_the_wild(player, watcher):
    def under_water():
        water = [it["name"] for it in setting["terrain"]].index("water")
        return (watcher.ask("land")["tiles"]["terrain"] == water).mean()

    player.click("Wild")
    expect(player.page.get_by_role("list", name="Head counts")).to_contain_text("hunters")
    player.wait_for_stage()
    setting = watcher.ask("join")
    player.pause()
    dry, digest, start = under_water(), watcher.digest(), watcher.ask("status")["time"]
    player.click("Fork")
    player.click("Flood")
    eventually(lambda: under_water() > 2 * dry)
    player.click("Top")
    eventually(lambda: watcher.ask("status")["time"] > start + 90)
    player.pause()
    lines = watcher.ask("chart", chart="kinds")["lines"]
    flooded, twin = (line["values"][-1] for line in lines if line["name"] == "grazers")
    assert flooded < 0.8 * twin
    expect(player.page.get_by_role("tabpanel", name="Charts")).to_contain_text(f"{flooded:,.0f}")
    player.click("Undo")
    eventually(lambda: watcher.digest() == digest)
    player.click("Flood")
    eventually(lambda: under_water() > 2 * dry)


def save_and_reload(player, watcher, folder):
    page, status, digest = player.page, watcher.ask("status"), watcher.digest()
    player.click("Files")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download save").click()
    download.value.save_as(save := folder / "wild.wildkin")
    assert replay(files.read(save, save)).digest() == digest

    page.reload()
    player.wait_for_stage()
    expect(player.button("Flood")).to_have_attribute("aria-pressed", "true")
    grazers = sum(
        it["population"] for it in watcher.ask("tree")["species"] if it["kind"] == "grazer"
    )
    expect(page.get_by_role("list", name="Head counts")).to_contain_text(f"{grazers:,} grazers")
    assert (watcher.ask("join")["game"], watcher.digest()) == (status["game"], digest)

    player.click("Files")
    with page.expect_file_chooser() as chooser:
        player.click("Open a save")
    chooser.value.set_files(save)
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert watcher.ask("join")["game"] != status["game"]
    watcher.ask("seek", tick=status["tick"])
    assert watcher.digest() == digest
