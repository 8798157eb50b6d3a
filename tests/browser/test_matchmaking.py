"""The ringed one is the partner, and the child to meet is theirs."""

import pytest
from playwright.sync_api import expect

import wildkin
from tests.browsing import LAPTOP, TWO_FRAMES
from tests.hosting import client_of, eventually, hosted
from tests.staging import game_of, spawn, wait
from wildkin.commands import Drop, PickUp

pytestmark = pytest.mark.browser

# Only the hand makes matches here, and there is no water.
STILL = {
    "kinds.orphib.count": 0,
    "map.sea_level": 0,
    "body.speed": 0,
    "needs.mating.curve": [0, 0],
}


def adult(world, x, y=11, hunger=1):
    return spawn(world, "orphib", x, y, {"size": 1}, age=200, hunger=hunger, mating=0.5)


def marks(player):
    player.page.evaluate(TWO_FRAMES)
    return player.page.evaluate("wildkin.marks()")


def by_mouse(player, carried, partner):
    player.lift("creature", carried)
    spot = player.where("creature", partner)
    player.page.mouse.move(spot["x"] - 8, spot["y"], steps=3)
    return player.page.mouse.up


def by_finger(player, carried, partner):
    finger = player.page.context.new_cdp_session(player.page)

    def touch(what, *points):
        finger.send("Input.dispatchTouchEvent", {"type": what, "touchPoints": list(points)})

    start, end = player.where("creature", carried), player.where("creature", partner)
    touch("touchStart", start)
    touch("touchMove", start | {"x": start["x"] + 20})
    touch("touchMove", end | {"x": end["x"] - 8})
    return lambda: touch("touchEnd")


def by_keys(player, carried, partner):
    keys = player.page.keyboard
    player.page.mouse.click(**player.where("creature", carried))
    keys.press("Enter")
    eventually(lambda: carried not in marks(player)["hearts"])
    eventually(lambda: keys.press("n") or marks(player).get("ringed") == partner)
    return lambda: keys.press("Enter")


def plans(watcher, *ids):
    return [watcher.ask("glance", id=id)["action"] for id in ids]


@pytest.mark.parametrize("screen", [{"viewport": LAPTOP, "has_touch": True}])
def test_the_ringed_one_is_the_partner_or_the_player_is_fear_given_why_not(player, tmp_path):
    world = wildkin.World("garden", 1, overrides=STILL)
    carried, partner, left, right = (adult(world, x) for x in (12, 16, 15, 17))
    game = game_of(world)
    with hosted(game, tmp_path) as address, client_of(address) as watcher:
        watcher.ask("join")
        player.open(address)
        everyone = [carried, partner, left, right]
        eventually(lambda: marks(player)["hearts"] == everyone)  # with nothing in hand
        for carry in (by_mouse, by_finger, by_keys):
            let_go = carry(player, carried, partner)
            eventually(lambda: marks(player).get("ringed") == partner)
            let_go()
            eventually(lambda: plans(watcher, *everyone) == ["mate", "mate", "idle", "idle"])
            watcher.apply("move", id=partner, x=16, y=11)
            watcher.apply("move", id=carried, x=12, y=11)
            eventually(lambda: marks(player)["hearts"] == everyone)

        watcher.apply("edit", id=partner, needs={"hunger": 0.3})
        name = watcher.ask("glance", id=partner)["name"]
        let_go = by_mouse(player, carried, partner)
        eventually(lambda: marks(player).get("ringed") == partner)
        let_go()
        expect(player.page.locator(".stage-speech")).to_contain_text(f"{name} is too hungry")
        assert plans(watcher, *everyone) == ["idle"] * 4

        player.lift("creature", carried)
        eventually(lambda: watcher.ask("glance", id=carried)["pose"] == "held")
        player.page.keyboard.press("Escape")
        eventually(lambda: watcher.ask("glance", id=carried)["pose"] != "held")
        assert plans(watcher, *everyone) == ["idle"] * 4
        player.page.close()


def test_the_child_to_meet_is_the_matched_pairs_though_another_hatches_first(player, tmp_path):
    world = wildkin.World("garden", 1, overrides=STILL)
    carried, partner, one, other = (adult(world, x) for x in (12, 14, 17, 18))
    world.apply(PickUp(id=one))
    world.apply(Drop(id=one, x=17.5, y=11, to=other))
    wait(world, 4)
    with hosted(game_of(world), tmp_path) as address, client_of(address) as watcher:
        watcher.ask("join")
        page = player.page
        player.open(address)
        player.click("Pass this goal")
        by_mouse(player, carried, partner)()
        goal = page.get_by_role("region", name="Goal")
        expect(goal).to_contain_text("A match!")
        page.reload()  # which must not forget the pair
        player.wait_for_stage()
        expect(goal).to_contain_text("See the egg hatch")

        def hatches(parent, ticks):
            watcher.ask("step", ticks=ticks)
            [child] = watcher.ask("inspect", id=parent)["children"]
            eventually(lambda: child["id"] in player.sees("creature"))
            eventually(lambda: child["id"] not in player.sees("creature", pose="egg"))
            return child

        player.where("creature", one)
        stranger, own = hatches(one, 62), hatches(carried, 20)
        player.click("Meet the child")
        assert own["name"] != stranger["name"]
        expect(page.get_by_role("textbox", name="Name")).to_have_value(own["name"])
        page.close()


def test_a_gene_can_be_edited_up_to_the_ceiling_that_is_shown(player, tmp_path):
    world = wildkin.World("garden", 1, overrides=STILL)
    only = adult(world, 16)
    wait(world, 20)
    with hosted(game_of(world), tmp_path) as address, client_of(address) as watcher:
        watcher.ask("join")
        page = player.page
        player.open(address)
        player.click("Genes")
        expect(page.get_by_role("region", name="Genes")).to_contain_text("most possible 1.1")
        player.click("Edit genome")
        page.get_by_role("slider", name="Size").press("End")
        eventually(lambda: watcher.ask("inspect", id=only)["genes"][0]["value"] > 1.099)
        charts = player.tab("Charts")
        player.click("A gene over time")
        expect(charts).to_contain_text("can't go below 0.6 or above 1.1")
        page.close()
