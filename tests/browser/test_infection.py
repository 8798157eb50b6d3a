"""A player can tell the sick and the immune from the rest, from near and from far."""

import pytest
from playwright.sync_api import expect

import wildkin
from tests.browser.test_overlays import pixels
from tests.hosting import eventually, hosted
from tests.staging import game_of
from wildkin.commands import Move, Remove

pytestmark = pytest.mark.browser

STATES = ("susceptible", "sick", "immune")
BADGES = {"sick": (0xE5, 0x6B, 0xE0), "immune": (0x8F, 0xD8, 0xFF)}


def one_of_each(world):
    """Run until there is a creature in each state, and keep only those three, in a row."""
    world.run(minutes=0.2)  # a chart needs two rows of history
    for _ in range(300):
        world.step(10)
        creatures = world.creatures()
        kept = dict(zip(creatures["infection"], creatures["id"], strict=True))
        if kept.keys() == set(STATES):
            break
    for id in set(creatures["id"]) - set(kept.values()):
        world.apply(Remove(id=id))
    for place, state in enumerate(STATES):
        world.apply(Move(id=kept[state], x=44 + 6 * place, y=32))
    return kept


def test_the_sick_and_the_immune_wear_their_badges_at_any_zoom(player, tmp_path):
    dry = {"map.width": 96, "map.height": 64, "map.sea_level": 0}
    world = wildkin.World("outbreak", 1, overrides=dry)
    kept = one_of_each(world)

    def badges(id):
        around = pixels(player, player.where("creature", id), -18, -50, 18, 10)
        return [
            name for name, fill in BADGES.items() if (abs(around - fill).max(axis=2) < 25).any()
        ]

    with hosted(game_of(world), tmp_path) as address:
        page = player.page
        player.open(address)
        legend = page.get_by_role("region", name="Infection on the map")
        expect(legend).to_contain_text("Sick")
        expect(legend).to_contain_text("Immune")
        assert page.evaluate("wildkin.inView().figures") == 3
        assert [badges(kept[state]) for state in STATES] == [[], ["sick"], ["immune"]]

        for _ in range(4):
            player.click("Zoom out")
        eventually(lambda: page.evaluate("wildkin.inView().tokens") == 3)
        assert [badges(kept[state]) for state in STATES] == [[], ["sick"], ["immune"]]

        player.click("Infection")
        expect(page.get_by_role("list", name="Lines").filter(has_text="Sick")).to_be_visible()
        page.close()
