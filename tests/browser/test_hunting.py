"""A player can see who is wounded and who is tame, and whose a carcass was."""

import pytest
from playwright.sync_api import expect

import wildkin
from tests.browser.test_overlays import pixels
from tests.hosting import hosted
from tests.staging import game_of
from wildkin.commands import Hurt, PlaceActor, Spawn, Tame

pytestmark = pytest.mark.browser

BLOOD, HONEY = (0xD8, 0x32, 0x3A), (0xE9, 0xB4, 0x4C)


def test_wounds_bells_and_carcasses_are_shown(player, tmp_path):
    empty = {f"kinds.{kind}.per_1000_tiles": 0 for kind in ("grazer", "scavenger", "hunter")}
    empty |= {f"{row}.per_1000_tiles": 0 for row in ("foods.apple", "foods.carcass")}
    land = {"map": {"width": 24, "height": 16, "sea_level": 0}, "spawners.apple_tree": False}
    world = wildkin.World("wild", 1, overrides=empty | land)
    world.apply(PlaceActor(name="player", x=1, y=1))
    sound, wounded, tame, dead = (
        world.apply(Spawn(kind="grazer", x=x, y=8, age=60))[0] for x in (6, 10, 14, 18)
    )
    world.apply(Hurt(id=wounded, amount=0.6, by="player"))
    world.apply(Tame(id=tame, by="player"))
    world.apply(Hurt(id=dead, amount=1, by="player"))

    def has(id, colour):
        around = pixels(player, player.where("creature", id), -25, -70, 25, 50)
        return (abs(around - colour).max(axis=2) < 6).any()

    with hosted(game_of(world), tmp_path) as address:
        page = player.page
        player.open(address)
        for colour, marked in ((BLOOD, wounded), (HONEY, tame)):
            assert [id for id in (sound, wounded, tame) if has(id, colour)] == [marked]
        page.mouse.move(**player.where("thing", world.food()["id"][0]))
        expect(page.get_by_text("Grazer carcass")).to_be_visible()
        page.close()
