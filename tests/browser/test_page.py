import pytest
from playwright.sync_api import expect

import wildkin
from tests.hosting import EVERYWHERE, client_of, eventually, hosted, played
from tests.staging import game_of

pytestmark = pytest.mark.browser


@pytest.fixture
def watcher(player, tmp_path):
    """A second client, in the paused garden that the player has open."""
    with hosted(game_of(wildkin.World("garden", seed=1)), tmp_path) as address:
        with client_of(address) as watcher:
            watcher.ask("join")
            player.open(address)
            expect(player.page.get_by_role("textbox", name="Name")).to_be_visible()
            yield watcher
        player.page.close()


def held(watcher):
    return [it for it in watcher.ask("roster")["creatures"] if it["pose"] == "held"]


def test_a_name_stays_text(player, watcher):
    page, name = player.page, "<img src=x onerror=alert(1)>"
    page.get_by_role("textbox", name="Name").fill(name)
    page.keyboard.press("Enter")
    eventually(lambda: name in [it["name"] for it in watcher.ask("roster")["creatures"]])
    expect(page.locator("#stage")).to_contain_text(name)
    player.click("All creatures")
    expect(page.get_by_role("tabpanel")).to_contain_text(name)
    expect(page.locator("img[src=x]")).to_have_count(0)


def test_a_bad_file_is_refused_and_the_world_stays(player, watcher):
    page, before = player.page, (watcher.ask("status")["game"], watcher.digest())
    player.click("Files")
    with page.expect_file_chooser() as chooser:
        player.click("Open a save")
    chooser.value.set_files({"name": "a.wildkin", "mimeType": "text/plain", "buffer": b"Dear Sir"})
    expect(page.get_by_role("dialog")).to_contain_text("is not a Wildkin save")
    assert (watcher.ask("join")["game"], watcher.digest()) == before


def test_files_names_a_damaged_autosave_and_opens_a_renamed_one(player, watcher, tmp_path):
    (tmp_path / "0123456789ab.wildkin").write_bytes(b"PK")
    wildkin.World("garden", seed=77).save(tmp_path / "mine.wildkin")
    player.click("Files")
    worlds = player.page.get_by_role("list", name="Your worlds")
    expect(worlds).to_contain_text("0123456789ab.wildkin: is damaged")
    worlds.get_by_role("button", name="Open").click()
    eventually(lambda: "77" in [it["seed"] for it in watcher.ask("library")["games"]])


def test_the_keyboard_carries_a_creature_and_undoes_that(player, watcher):
    keys, before = player.page.keyboard, watcher.digest()
    player.page.get_by_role("application").focus()
    keys.press("n")
    keys.press("Enter")
    [lifted] = eventually(lambda: held(watcher))
    keys.press("ArrowRight", delay=600)
    keys.press("Enter")
    eventually(lambda: not held(watcher))
    assert watcher.ask("glance", id=lifted["id"])["x"] != lifted["x"]
    keys.press("Control+z")
    eventually(lambda: watcher.digest() == before)


def test_an_apple_can_be_plucked_from_a_tree(player, watcher):
    page, name = player.page, player.page.get_by_role("textbox", name="Name").input_value()
    [host] = [it for it in watcher.ask("roster")["creatures"] if it["name"] == name]
    middle, trees = player.where("creature", host["id"]), watcher.ask("land")["spawners"]
    other = next(id for id in player.sees("creature") if id != host["id"])
    pixels = player.where("creature", other)["x"] - middle["x"]
    scale = pixels / (watcher.ask("glance", id=other)["x"] - host["x"])
    east, south = trees["x"] - host["x"], trees["y"] - host["y"]
    tree = (east**2 + south**2).argmin()
    page.mouse.move(
        middle["x"] + scale * float(east[tree]), middle["y"] + scale * float(south[tree] - 1.3)
    )
    things = len(watcher.ask("frame", **EVERYWHERE)["things"]["id"])
    page.mouse.down()
    player.drop_on(host["id"])
    expect(page.get_by_role("region", name="Goal")).to_contain_text("Delicious")
    assert len(watcher.ask("frame", **EVERYWHERE)["things"]["id"]) == things + 1


def test_each_tool_changes_the_world(player, watcher):
    page = player.page
    for tool, change in {
        "Food": "put down 1 apple",
        "Raise": "raise land",
        "Lower": "lower land",
        "Plant": "plant 1 apple tree",
        "Clear": "clear plants",
        "Release": "release",
        "Remove": "remove",
    }.items():
        player.click(tool)
        page.mouse.click(700, 450, delay=50)
        eventually(lambda change=change: change in str(watcher.ask("status")["undo"]))


def test_a_challenge_can_be_taken_on_and_lost(player, watcher):
    cards = watcher.ask("library")["scenarios"]
    first = next(card["challenge"] for card in cards if card["challenge"])
    player.tab("Goals").get_by_role("button", name=first["title"]).click()
    expect(player.page.get_by_role("heading", name=first["title"]).first).to_be_visible()
    eventually(lambda: watcher.ask("join")["challenge"])
    player.click("Top")
    eventually(lambda: watcher.ask("status")["challenge"]["outcome"] == "lost")
    reason = watcher.ask("status")["challenge"]["reason"]
    expect(player.page.get_by_role("dialog")).to_contain_text(reason)


@pytest.mark.parametrize(
    "screen", [{"viewport": {"width": 768, "height": 1024}, "has_touch": True, "is_mobile": True}]
)
def test_a_finger_carries_a_creature_on_a_tablet(player, watcher):
    page = player.page
    for name in ("Files", "Hand", "Play", "Fork", "Wild"):
        expect(player.button(name)).to_be_in_viewport(ratio=1)
    id = eventually(lambda: player.sees("creature"))[0]
    spot, start = player.where("creature", id), watcher.ask("glance", id=id)
    finger = page.context.new_cdp_session(page)

    def touch(what, *points):
        finger.send("Input.dispatchTouchEvent", {"type": what, "touchPoints": list(points)})

    touch("touchStart", spot)
    touch("touchMove", {"x": spot["x"] + 20, "y": spot["y"]})
    eventually(lambda: held(watcher))
    touch("touchMove", {"x": spot["x"] + 80, "y": spot["y"]})
    touch("touchEnd")
    eventually(lambda: not held(watcher))
    assert watcher.ask("glance", id=id)["x"] != start["x"]


def test_a_lost_connection_says_so_and_comes_back_to_the_same_world(player, tmp_path):
    page = player.page
    with played(tmp_path, "garden", "--seed", 77) as (_, address):
        player.open(address)
        page.get_by_role("textbox", name="Name").fill("Survivor")
        page.keyboard.press("Enter")
        expect(page.locator("#stage")).to_contain_text("Survivor")
    expect(page.get_by_role("alert")).to_contain_text("connection was lost")

    port = address.strip("/").rpartition(":")[2]
    with played(tmp_path, "wild", "--port", port):  # so that the latest game is another
        expect(page.get_by_role("alert")).to_be_hidden()
        player.pause()
        expect(page.get_by_text("seed 77", exact=True)).to_be_visible()
        player.click("All creatures")
        expect(page.get_by_role("tabpanel")).to_contain_text("Survivor")
        page.close()
    # The browser itself logs each failed attempt to reconnect.
    player.faults[:] = [fault for fault in player.faults if "WebSocket connection to" not in fault]
