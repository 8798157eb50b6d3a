"""Species are followed by mouse and by keyboard, in a small world that has a whole food chain."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.test_keyboard import press, reach
from tests.hosting import client_of, eventually, hosted
from tests.staging import couple, game_of, meadow, place, spawn
from wildkin import commands as c
from wildkin.game import skip

pytestmark = pytest.mark.browser

TYPED = "<b>Big_one</b>-1"
QUICK_SPECIES = {"interval": 1, "confirmations": 1, "least_crosses": 0}
HUNTERS, GIANTS = 1, 2


@pytest.fixture
def game():
    """Grazers eat apples, and a hunter eats one. Giants split off at about 0:12, far from both."""
    world = meadow({"species": QUICK_SPECIES, "actions.flee.range": 0})
    couple(world, 4, 20)
    world.apply(c.Spawn(kind="grazer", x=5, y=5, count=30, needs={"hunger": 0.3}))
    giants = world.apply(c.Spawn(kind="grazer", x=27, y=27, count=12))
    spawn(world, "hunter", 6, 5, hunger=0.1)
    for _ in range(5):
        place(world, "apple", 5, 5)
    game = game_of(world)
    game.advance(110)
    for id in giants:
        game.apply("test", c.Edit(id=id, genes={"hue": 1, "size": 2, "speed": 4, "sight": 16}))
    game.advance(40)
    return game


@pytest.fixture
def watcher(player, game, tmp_path):
    with hosted(game, tmp_path) as address, client_of(address) as watcher:
        watcher.ask("join")
        player.open(address)
        yield watcher
        player.page.close()


def names(watcher):
    return [it["name"] for it in watcher.ask("tree")["species"]]


def picture_from(player, button):
    with player.page.expect_download() as download:
        player.click(button)
    with Image.open(download.value.path()) as picture:
        return picture.convert("RGB")


def test_a_species_page_by_mouse(player, watcher):
    page, (grazers, hunters, giants) = player.page, names(watcher)
    counts = page.get_by_role("list", name="Head counts")
    expect(counts).to_contain_text("1 hunter")
    expect(counts).not_to_contain_text("scavenger")

    panel = player.tab("Species")
    panel.get_by_role("button", name=giants).click()
    expect(panel.get_by_role("list", name="Changes")).to_contain_text("Size")
    expect(panel).to_contain_text("Grass 100%")
    expect(panel.get_by_role("note", name="Why")).to_contain_text(f"evolved from the {grazers}")
    panel.get_by_role("textbox", name="Name").fill(TYPED)
    press(player, "Enter")
    panel.get_by_role("button", name="Follow").click()
    legend = page.get_by_role("region", name="Marked on the map")
    expect(legend).to_contain_text(f"{TYPED} 12 alive")
    central = watcher.ask("members", species=GIANTS)["central"]["id"]
    player.where("creature", central)

    panel.get_by_role("figure", name="Ancestor").get_by_role("button", name=grazers).click()
    expect(panel.get_by_role("list", name="Eats")).to_contain_text("Apple100%")
    panel.get_by_role("list", name="Eaten by").get_by_role("button", name=hunters).click()
    expect(panel.get_by_role("list", name="Eats")).to_contain_text(f"{grazers}killed")
    assert picture_from(player, "Export sprite sheet").width == 8 * 192
    player.click("Stop marking them")
    expect(legend).to_be_hidden()

    player.tab("Charts").get_by_role("combobox", name="Count by").select_option("Species")
    expect(page.get_by_role("region", name="Population", exact=True)).to_contain_text(TYPED)


def test_a_species_and_a_line_of_descent_by_keyboard(player, watcher):
    page = player.page
    press(player, "p", "ArrowLeft")
    panel = page.get_by_role("tabpanel", name="Species")
    reach(player, panel.get_by_role("button", name=names(watcher)[HUNTERS]), 6)
    press(player, "Enter")
    reach(player, player.button("Show on map"), 8)
    press(player, "Enter")
    legend = page.get_by_role("region", name="Marked on the map")
    expect(legend).to_contain_text("1 alive")

    press(player, "p", "ArrowLeft")
    name = watcher.ask("glance", id=0)["name"]
    reach(player, page.get_by_role("tabpanel").get_by_role("button", name=f"{name} Adult"), 8)
    press(player, "Enter", "p")
    reach(player, player.button("Show its descendants"), 14)
    press(player, "Enter")
    expect(legend).to_contain_text(f"Descendants of {name} 1 alive")
    press(player, "Escape")
    reach(player, legend.get_by_role("button", name="Follow"), 4)
    press(player, "Enter")
    expect(legend.get_by_role("button", name="Follow")).to_have_attribute("aria-pressed", "true")
    [child] = watcher.ask("members", ancestor=0)["ids"]
    eventually(lambda: child in player.sees("creature"))


def test_the_web_and_the_tree_by_mouse_follow_the_timeline(player, watcher):
    page, (grazers, _, giants) = player.page, names(watcher)
    watcher.ask("rename_species", id=HUNTERS, name=TYPED)
    panel = player.tab("Species")
    player.click("Food web")
    web = page.get_by_role("region", name="Food web")
    links = watcher.ask("food_web")["links"]
    arrows = web.locator(".arrow path[stroke-width]")
    expect(arrows).to_have_count(len(links))
    widths = arrows.evaluate_all("all => all.map((it) => +it.getAttribute('stroke-width'))")
    assert min(widths) / max(widths) == pytest.approx(links[1]["energy"] / links[0]["energy"])
    web.get_by_role("button", name=f"{TYPED}, ").click()
    expect(panel.get_by_role("textbox", name="Name")).to_have_value(TYPED)
    assert len(picture_from(player, "Export picture").getcolors(2**24)) > 500

    watcher.apply("remove", species=HUNTERS)
    watcher.ask("step", ticks=10)
    expect(arrows).to_have_count(1)
    player.click("Tree of life")
    tree = page.get_by_role("region", name="Tree of life")
    expect(tree.get_by_role("button", name=f"{TYPED}, died out at 0:15")).to_be_visible()
    branch = tree.get_by_role("button", name=giants)
    width = branch.bounding_box()["width"]
    branch.hover()
    page.mouse.wheel(0, -300)
    eventually(lambda: branch.bounding_box()["width"] > 1.3 * width)
    branch.click()
    expect(panel.get_by_role("figure", name="Ancestor")).to_contain_text(grazers)
    player.slide("Timeline", 0.3)
    expect(branch).to_be_hidden()
    expect(tree.get_by_role("button", name=TYPED)).to_contain_text("killer")
    expect(panel).to_contain_text("has not appeared yet")


def test_the_web_and_the_tree_by_keyboard(player, watcher):
    page, (grazers, _, giants) = player.page, names(watcher)
    press(player, "p", "ArrowLeft")
    for title, name in (("Food web", grazers), ("Tree of life", giants)):
        press(player, "p")
        reach(player, player.button(title), 3)
        press(player, "Enter")
        diagram = page.get_by_role("region", name=title)
        expect(diagram.get_by_role("group")).to_be_focused()
        node = diagram.get_by_role("button", name=f"{name}, ")
        width = node.bounding_box()["width"]
        press(player, "+")
        assert node.bounding_box()["width"] > 1.3 * width
        reach(player, node, 3)
        press(player, "Enter")
        expect(page.get_by_role("textbox", name="Name", exact=True)).to_have_value(name)
        press(player, "Escape")
        expect(diagram).to_be_hidden()


def test_skipping_ahead_can_be_stopped_and_goes_to_the_news(player, watcher, monkeypatch):
    monkeypatch.setattr(skip, "NEWS", ())  # until it has been stopped
    monkeypatch.setattr(skip, "MAX_SECONDS", 10**6)
    page, giants = player.page, names(watcher)[GIANTS]
    card = page.get_by_role("region", name="Skip ahead")
    player.click("Skip ahead")
    expect(card.get_by_role("list", name="Living species")).to_contain_text(giants)
    card.get_by_role("button", name="Stop").click()
    expect(card).to_be_hidden()
    assert watcher.ask("status")["speed"] == 1

    monkeypatch.undo()
    watcher.ask("seek", tick=110)  # the giants have been edited, and have yet to split off
    expect(player.button("Play")).to_be_visible()
    press(player, "k")
    expect(card).to_contain_text(f"A new species, the {giants} grazer")
    expect(page.get_by_role("textbox", name="Name", exact=True)).to_have_value(giants)
    expect(player.button("1x")).to_have_attribute("aria-pressed", "true")
    members = set(watcher.ask("members", species=GIANTS)["ids"])
    eventually(lambda: (seen := set(player.sees("creature"))) and seen <= members)
    press(player, "Escape")
    reach(player, card.get_by_role("button", name="Close"), 4)
    press(player, "Enter")
    expect(card).to_be_hidden()


def test_origins_is_a_door_with_goals_of_its_own(player, tmp_path):
    page, game = player.page, game_of(meadow({"name": "origins", "species": QUICK_SPECIES}))
    for hue in (0, 1):
        game.apply(
            "test", c.Spawn(kind="grazer", x=5 + 20 * hue, y=5, count=20, genes={"hue": hue})
        )
    with hosted(game, tmp_path) as address:
        player.open(address)
        goal = page.get_by_role("region", name="Goal", exact=True)
        expect(player.button("Origins")).to_have_attribute("aria-pressed", "true")
        expect(goal).to_contain_text("See one species become two")
        player.click("Skip ahead")
        expect(goal).to_contain_text("Name a species")
        page.get_by_role("textbox", name="Name", exact=True).fill("Mine")
        press(player, "Enter")
        expect(goal).to_contain_text("Meet a killer")
        player.click("Garden")
        expect(goal).to_contain_text("Hand an apple")
        player.click("Origins")
        expect(goal).to_contain_text("Meet a killer")
        page.close()
