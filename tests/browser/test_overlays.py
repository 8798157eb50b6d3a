"""What the living world adds to the stage is drawn where it belongs, and goes when asked."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import wildkin
from tests.browsing import LAPTOP, TWO_FRAMES
from tests.hosting import eventually, hosted
from tests.staging import game_of, spawn, wait
from wildkin.commands import Move, PlaceFood, Remove

pytestmark = pytest.mark.browser

BARE = {
    "map": {"width": 20, "height": 12, "sea_level": 0},
    "spawners.apple_tree.per_1000_tiles": 0,
    "foods.apple.per_1000_tiles": 0,
    "foods.carcass.per_1000_tiles": 0,
    "foods.mushroom.per_1000_tiles": 0,
    "fungi.toxin": [0.9, 0.9],
    "knowledge.glance_interval": 0,
    "actions.migrate.pace": 0,
    "kinds.hunter.actions.hunt.range": 0,
    "actions.flee.range": 0,
}
SEEN_PIN = (0x5F, 0x9A, 0x42)


def pixels(player, spot, left, top, right, bottom):
    """Of a rectangle about a spot on the screen."""
    clip = {"x": spot["x"] + left, "y": spot["y"] + top}
    shot = player.page.screenshot(clip=clip | {"width": right - left, "height": bottom - top})
    return np.asarray(Image.open(io.BytesIO(shot)).convert("RGB"), float)


def is_above(element, spot):
    box = element.bounding_box()
    return box["y"] + box["height"] < spot["y"] and 0 < spot["x"] - box["x"] < box["width"]


@pytest.mark.parametrize("screen", [{"viewport": LAPTOP, "has_touch": True}])
def test_knowledge_scent_and_a_mushrooms_genes_are_shown(player, tmp_path):
    world = wildkin.World("living-world", 1, overrides=BARE)
    for founder in world.creatures()["id"]:
        world.apply(Remove(id=founder))
    world.apply(PlaceFood(food="apple", x=3, y=4))
    grazer = spawn(world, "grazer", 4, 4, {"sight": 4})
    hunter = spawn(world, "hunter", 16, 4)
    wait(world, 3)
    world.apply(Move(id=grazer, x=10, y=6))
    world.apply(PlaceFood(food="mushroom", x=14, y=8))
    apple, mushroom = world.food().sort("id")["id"]

    def pinned():
        above = pixels(player, player.where("thing", apple), -25, -75, 25, -15)
        return (abs(above - SEEN_PIN).max(axis=2) < 5).sum() > 100

    def blueness():
        return pixels(player, player.where("creature", hunter), -40, 30, 40, 70)[..., 2].mean()

    with hosted(game_of(world), tmp_path) as address:
        page = player.page
        player.open(address)
        marks = page.locator(".stage-minimap-place")
        assert not pinned()
        expect(marks).to_have_count(0)
        page.mouse.click(**player.where("creature", grazer))
        eventually(pinned)
        card = page.locator(".stage-card:visible")
        eventually(lambda: is_above(card, player.where("creature", grazer)))
        player.click("What it knows")
        expect(page.get_by_role("meter", name="Sureness of apple")).to_have_count(1)
        expect(page.get_by_role("list", name="Places")).to_contain_text("Apple7 tiles W")
        expect(marks).to_have_count(1)

        plain = blueness()
        player.click("Musk")
        eventually(lambda: blueness() > plain + 15)
        expect(page.get_by_role("region", name="Scent on the map")).to_contain_text("Musk: ")
        player.click("Musk")
        eventually(lambda: abs(blueness() - plain) < 5)

        page.mouse.move(**player.where("thing", mushroom))
        expect(page.locator("#stage")).to_contain_text("toxin 0.9fiercely toxic")
        label = page.locator(".stage-mushroom")
        page.mouse.move(600, 5)
        expect(label).to_be_hidden()
        page.touchscreen.tap(**player.where("thing", mushroom))
        page.evaluate(TWO_FRAMES)
        expect(label).to_be_visible()
        page.close()
