import os

import pytest

from tests.browsing import LAPTOP, NO_CHROMIUM, Player, chromium, find_chromium


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        (pytest.fail if os.environ.get("WILDKIN_REQUIRE_BROWSER") else pytest.skip)(NO_CHROMIUM)
    with chromium() as browser:
        yield browser


@pytest.fixture
def screen():
    return {"viewport": LAPTOP}


@pytest.fixture
def player(browser, screen):
    """Any error in the console, or any request to another server, fails the test."""
    faults = []

    def note_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "blob:")):
            faults.append(f"It loaded {request.url}")

    with browser.new_context(**screen) as context:
        page = context.new_page()
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", note_request)
        player = Player(page)
        player.faults = faults
        yield player
    assert faults == []
