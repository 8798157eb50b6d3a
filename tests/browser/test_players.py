"""A class: browsers that share a server and nothing else."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browsing import Player
from tests.hosting import eventually, played

pytestmark = pytest.mark.browser

SMALL = ("--set=map.width=48", "--set=map.height=48")


@pytest.fixture
def newcomer(browser):
    with ExitStack() as contexts:

        def newcomer():
            context = browser.new_context(viewport={"width": 900, "height": 620})
            return Player(contexts.enter_context(context).new_page())

        yield newcomer


def world_of(player):
    """The one that its address names, once the page has joined it."""
    expect(player.button("Files")).to_be_visible()
    return re.search(r"world=(\w+)", player.page.evaluate("location.search"))[1]


def arrive(player, link):
    player.page.goto(link)
    return world_of(player)


def rows(player, name):
    return player.page.get_by_role("list", name=name).get_by_role("listitem")


def test_a_world_each_through_reloads_and_a_restart(newcomer, tmp_path):
    ann, bob, host = newcomer(), newcomer(), newcomer()
    with played(tmp_path, "lesson", *SMALL) as (_, address):
        worlds = []
        for player, link in ((bob, address), (host, address.for_host), (ann, address)):
            worlds.append(arrive(player, link))
            assert "key" not in player.page.url
            if player is not ann:
                player.page.goto("about:blank")  # drawing without a GPU is slow
        assert len(set(worlds)) == 3
        ann.click("Garden")
        expect(ann.button("Garden")).to_have_attribute("aria-pressed", "true")
        garden = world_of(ann)
        ann.page.go_back()
        expect(ann.button("Garden")).to_have_attribute("aria-pressed", "false")
        ann.page.reload()
        assert world_of(ann) == worlds[2]
        ann.page.go_forward()
        expect(ann.button("Garden")).to_have_attribute("aria-pressed", "true")
    expect(ann.page.get_by_role("alert")).to_contain_text("Reconnecting")

    with played(tmp_path, "lesson", *SMALL):
        expect(ann.page.get_by_role("alert")).to_be_hidden()
        assert world_of(ann) == garden
        ann.page.goto("about:blank")
        assert arrive(bob, address) == worlds[0]
        bob.page.goto(f"{address}?world={garden}")
        expect(bob.page.get_by_role("alert")).to_contain_text("another player's")

        assert arrive(host, f"{address}?world={garden}") == garden
        host.click("Garden")
        expect(host.page).not_to_have_url(re.compile(garden))
        host.click("Files")
        expect(rows(host, "Other players' worlds")).to_have_count(3)
        expect(rows(host, "Other players' worlds").filter(has_text="Player 2")).to_have_count(2)


def test_a_shared_link_lets_a_friend_in_until_it_is_taken_back(newcomer, tmp_path):
    ann, bob = newcomer(), newcomer()
    with played(tmp_path, "lesson", *SMALL) as (_, address):
        world = arrive(ann, address)
        ann.click("Files")
        ann.click("Share a link")
        link = ann.page.get_by_role("textbox", name="Link to this world").input_value()
        assert arrive(bob, link) == world
        bob.click("Files")
        expect(rows(bob, "Other players' worlds")).to_contain_text("Player 1")
        loads = []
        bob.page.route(re.compile("world="), lambda route: loads.append(route))
        ann.click("Stop sharing")
        eventually(lambda: ann.page.wait_for_timeout(50) or loads)
        ann.page.wait_for_timeout(1000)  # a slow network: a second reload would cancel the first
        [load] = loads
        load.continue_()
        ann.page.close()
        expect(bob.page.get_by_role("alert")).to_contain_text("another player's")
        bob.page.unroute_all()
        bob.click("Go to my own world")
        assert world_of(bob) != world

        bob.page.context.clear_cookies()
    with played(tmp_path):
        expect(bob.page.get_by_role("alert")).to_contain_text("Allow cookies")
