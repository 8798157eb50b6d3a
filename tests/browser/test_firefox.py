"""A short game in Firefox, through each part that browsers are known to do differently."""

import io
import os

import numpy as np
import pytest
from PIL import Image
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin

import wildkin
from tests.firefox import firefox, what_is_missing
from tests.hosting import client_of, eventually, hosted
from tests.staging import game_of
from wildkin.world import world_of

pytestmark = pytest.mark.browser


class Visitor:
    def __init__(self, browser):
        self.browser = browser

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def click(self, name):
        named = f"[@aria-label='{name}' or normalize-space()='{name}']"
        self.browser.find_element("xpath", f"(//button | //a){named}").click()

    def sees(self, what):
        """Where each is on the screen, by id, once the camera has come to rest."""
        script = f"""return wildkin.inView().{what}s
            .map((it) => [it.id, wildkin.whereIs("{what}", it.id)])
            .filter(([, at]) => at).map(([id, at]) => [id, Math.round(at.x), Math.round(at.y)])"""

        def at_rest():
            before = self.browser.execute_script(script)
            self.browser.execute_async_script(
                "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
            )
            return before == self.browser.execute_script(script) and before

        return {id: (x, y) for id, x, y in eventually(at_rest)}

    def drag(self, start, end):
        chain = ActionChains(self.browser)
        mouse = chain.w3c_actions.pointer_action
        mouse.move_to_location(*start).pointer_down().move_by(15, -15)
        mouse.move_to_location(*end).pause(0.2).pointer_up()
        chain.perform()

    def turn_wheel(self, pixels):
        middle = ScrollOrigin.from_viewport(550, 400)
        ActionChains(self.browser).scroll_from_origin(middle, 0, pixels).perform()

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def look(self, selector):
        shot = io.BytesIO(self.find(selector).screenshot_as_png)
        return np.asarray(Image.open(shot).convert("RGB"), float)


@pytest.fixture
def visitor(tmp_path):
    """Any error in the console fails the test."""
    if missing := what_is_missing():
        (pytest.fail if os.environ.get("WILDKIN_REQUIRE_BROWSER") else pytest.skip)(missing)
    faults = []
    with firefox(tmp_path) as browser:
        browser.script.add_javascript_error_handler(lambda it: faults.append(it.text))
        browser.script.add_console_message_handler(
            lambda it: it.level == "error" and faults.append(it.text)
        )
        yield Visitor(browser)
    assert faults == []


def test_the_garden_is_played_saved_and_opened_in_firefox(visitor, tmp_path):
    garden = game_of(wildkin.World("garden", seed=1))
    with hosted(garden, tmp_path / "games") as address, client_of(address) as watcher:
        first = watcher.ask("join")["game"]
        visitor.browser.get(address.for_host)
        visitor.find("#stage[data-ready]")
        red, green, blue = np.median(visitor.look("#stage"), (0, 1))
        assert green > max(red, blue) + 5, "There is no grass."

        name = visitor.find("input[aria-label=Name]").get_property("value")
        [host] = [it["id"] for it in watcher.ask("roster")["creatures"] if it["name"] == name]
        near = visitor.sees("creature")
        apple = next(
            id for id in visitor.sees("thing") if id in world_of(garden.world).food()["id"]
        )
        visitor.drag(visitor.sees("thing")[apple], near[host])
        eventually(lambda: "Delicious" in visitor.find("[aria-label=Goal]").text)

        visitor.turn_wheel(240)
        eventually(lambda: len(visitor.sees("creature")) > len(near))

        visitor.press("5")
        eventually(lambda: watcher.ask("status")["time"] > 20)
        visitor.click("Fork")
        visitor.press(" ")  # which must not press that button again
        eventually(lambda: watcher.ask("status")["speed"] == 0)
        assert visitor.look(".plot canvas").std() > 10

        visitor.press("t", Keys.DOWN, Keys.ENTER)
        eventually(visitor.find(".stage-reticle").is_displayed)

        visitor.click("Climate")
        sea = visitor.find("input[aria-label='Sea level']")
        ActionChains(visitor.browser).click(sea).perform()
        eventually(lambda: watcher.ask("status")["sea_level"] > 0.4)
        assert watcher.ask("status")["forked"] is not None

        digest = watcher.digest()
        visitor.click("Files")
        visitor.click("Download save")
        [save] = eventually(lambda: [it for it in tmp_path.glob("*.wildkin") if it.stat().st_size])
        visitor.find("input[type=file]").send_keys(str(save))
        eventually(lambda: watcher.ask("join")["game"] != first)
        assert watcher.digest() == digest
        visitor.browser.get("about:blank")
