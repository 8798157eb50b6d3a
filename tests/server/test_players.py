"""Who is asking, and which games they can reach."""

import asyncio
import json
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import parse_qsl, urlsplit

import pytest
from starlette.requests import HTTPConnection as Asker
from websockets.sync.client import connect

from tests.hosting import KEY, PATIENCE, RefusedError, client_of, fetch, on_a_thread
from tests.staging import game_of, valley
from wildkin.runtime.errors import WildkinError
from wildkin.server.library.autosaves import AutosaveStore
from wildkin.server.play import lobby as lobby_module
from wildkin.server.play.app import make_app
from wildkin.server.play.game_room import GameRoom
from wildkin.server.play.lobby import Lobby
from wildkin.server.play.opening import Opening
from wildkin.server.protocol import limits

MOZILLA = "Mozilla/5.0"
NOWHERE = "0" * 12
VALLEY = valley(seed=1).scenario


@contextmanager
def school(folder, opening=None, token=None):
    """A server at which the header Peer stands in for a client's network address."""
    opening = opening or Opening.of_scenario(VALLEY, None)
    with closing(Lobby(AutosaveStore(folder), opening.make(), None, opening)) as lobby:
        app = make_app(lobby, token, KEY)

        async def with_peer(scope, receive, send):
            peer = Asker(scope).headers.get("peer")
            await app(scope | {"client": (peer, 1)} if peer else scope, receive, send)

        with on_a_thread(with_peer) as address:
            yield address


@pytest.fixture
def address(tmp_path):
    with school(tmp_path) as address:
        yield address


class Browser:
    def __init__(self, address, query=""):
        self.address, self.cookies = address, {}
        self.load(query)

    @property
    def headers(self):
        return {"Cookie": "; ".join(map("=".join, self.cookies.items()))}

    def load(self, query=""):
        """Without following a redirect."""
        with closing(HTTPConnection(urlsplit(self.address).netloc, timeout=PATIENCE)) as connection:
            connection.request("GET", f"/{query}", headers=self.headers)
            self.answer = connection.getresponse()
            self.words = self.answer.read().decode()
        for cookie in self.answer.headers.get_all("Set-Cookie", []):
            self.cookies.update([cookie.partition(";")[0].split("=")])

    def options(self):
        origin = self.address.rstrip("/")
        return {"origin": origin, "user_agent_header": MOZILLA, "additional_headers": self.headers}

    def tab(self):
        return client_of(self.address, **self.options())

    def ask(self, ask, **fields):
        with self.tab() as tab:
            return tab.ask(ask, **fields)

    def games(self):
        return [card["game"] for card in self.ask("library")["games"]]

    def greeting(self):
        url = f"{self.address.replace('http', 'ws')}ws"
        with connect(url, proxy=None, **self.options()) as socket:
            return json.loads(socket.recv(PATIENCE))


def refusal(browser, ask, **fields):
    with pytest.raises(RefusedError) as refused:
        browser.ask(ask, **fields)
    return str(refused.value).replace(fields["game"], "GAME")


def test_each_browser_gets_a_world_and_every_door_to_anothers_is_as_a_wall(address, tmp_path):
    (tmp_path / "broken.wildkin").write_bytes(b"PK")
    (tmp_path / "won.txt").write_text("challenge-snow", "utf-8")
    ann, bob, host = Browser(address), Browser(address), Browser(address, f"?key={KEY}")
    games = [browser.ask("join")["game"] for browser in (ann, bob, host)]
    assert len(set(games)) == 3
    assert [ann.ask("join")["game"], *ann.games()] == [games[0]] * 2
    library = ann.ask("library")
    assert (library["player"], library["strays"], library["won"]) == ("Player 1", [], [])

    for other in games[1:]:
        for ask, fields in {
            "join": {},
            "forget": {},
            "share": {},
            "name": {"name": "Mine"},
        }.items():
            missing = refusal(ann, ask, game=NOWHERE, **fields)
            assert refusal(ann, ask, game=other, **fields) == missing
        for file in ("save", "history.csv", "twin/history.csv", "tables", "picture.png"):
            status, body, _ = fetch(f"{address}api/games/{other}/{file}", **ann.headers)
            assert (status, b"There is no game" in body) == (404, True)
    save = fetch(f"{address}api/games/{games[0]}/save", **ann.headers)[1]
    copy = json.loads(fetch(f"{address}api/saves", save, **bob.headers)[1])["game"]
    assert (ann.games(), bob.games()) == ([games[0]], [copy, games[1]])

    library = host.ask("library")
    owners = [(card["owner"], card["mine"]) for card in library["games"]]
    assert owners[0] == ("Host", True)
    assert sorted(owners[1:]) == [("Player 1", False), ("Player 2", False), ("Player 2", False)]
    assert (len(library["strays"]), library["won"]) == (1, ["challenge-snow"])


def test_a_look_from_the_host_changes_no_ones_last_world(address):
    ann = Browser(address)
    older, last = ann.ask("join")["game"], ann.ask("start", scenario=VALLEY.name)["game"]
    with client_of(address) as host:
        own = host.ask("join")["game"]
        host.ask("join", game=older)
        host.ask("step")
        assert host.ask("join")["game"] == own
    assert (ann.ask("join")["game"], ann.games()) == (last, [last, older])


def test_a_link_lets_a_guest_play_until_the_sharing_stops(address):
    ann, bob, eve = Browser(address), Browser(address), Browser(address)
    game = ann.ask("join")["game"]
    link = dict(parse_qsl(urlsplit(ann.ask("share", game=game)["link"]).query))
    assert link["world"] == game
    for invite in (None, "wrong", "é"):
        assert "no game" in refusal(eve, "join", game=game, invite=invite)
    with eve.tab() as stranger:
        assert stranger.send(f'{{"ask": "join", "game": "{game}"}}')["code"] == "no_such_game"
    with bob.tab() as guest:
        guest.ask("join", game=game, invite=link["invite"])
        guest.ask("step")
        [card] = guest.ask("library")["games"]
        assert (card["owner"], card["mine"], card["shared"]) == ("Player 1", False, True)
        assert "Only its owner" in refusal(bob, "share", game=game, shared=False)

        eve.ask("join", game=game, invite=link["invite"])
        assert (eve.ask("forget", game=game)["games"], ann.games()) == ([], [game])

        assert ann.ask("share", game=game, shared=False) == {"link": None}
        with pytest.raises(RefusedError, match="no game"):
            guest.ask("step")
    ann.ask("share", game=game)
    assert "no game" in refusal(bob, "join", game=game, invite=link["invite"])


def test_a_guest_who_asks_nothing_is_put_out_too(address):
    """As a hidden tab does. While it stayed in the room, the owner could not delete the world."""
    ann, bob = Browser(address), Browser(address)
    with ann.tab() as owner, bob.tab() as guest:
        game = owner.ask("join")["game"]
        link = dict(parse_qsl(urlsplit(owner.ask("share", game=game)["link"]).query))
        guest.ask("join", game=game, invite=link["invite"])
        other = owner.ask("start", scenario=VALLEY.name)["game"]
        with pytest.raises(RefusedError, match="being played"):
            owner.ask("forget", game=game)
        owner.ask("share", game=game, shared=False)
        assert [card["game"] for card in owner.ask("forget", game=game)["games"]] == [other]
        assert guest.ask("join")["game"] not in (game, other)


def test_a_closed_room_refuses_work_that_it_would_never_do(tmp_path):
    room = GameRoom(NOWHERE, game_of(valley(seed=1)), AutosaveStore(tmp_path))
    room.close()
    with pytest.raises(WildkinError, match="has been closed"):
        room.submit(lambda: None).result(0)


def test_an_owner_that_cannot_be_recorded_holds_up_no_other(tmp_path):
    (tmp_path / NOWHERE).write_text("in the way of its folder", "utf-8")
    owners = AutosaveStore(tmp_path).owners
    owners.own("ann", NOWHERE, None)
    owners.own("bob", "1" * 12, None)
    assert AutosaveStore(tmp_path).owners.record("1" * 12).owner == "bob"


def test_the_key_leaves_the_address_and_cookies_last_and_come_with_a_link(address):
    browser = Browser(address)
    game = browser.ask("join")["game"]
    cookie = browser.answer.headers["Set-Cookie"]
    assert all(term in cookie for term in ("HttpOnly", "SameSite=Lax", "Max-Age="))
    browser.load("?key=wrong")
    assert (browser.answer.status, "not the host's link" in browser.words) == (403, True)
    assert not browser.ask("library")["host"]
    browser.load(f"?key={KEY}&world={game}")
    assert browser.answer.headers["Location"] == f"{address}?world={game}"
    assert browser.ask("library")["host"]
    assert game in browser.games()


def test_a_browser_without_cookies_is_told_so_but_a_script_on_loopback_is_the_host(address):
    with client_of(address, origin=address.rstrip("/")) as script:
        assert script.ask("library")["host"]
        save = f"{address}api/games/{script.ask('join')['game']}/save"
    browser = Browser(address)
    browser.cookies.clear()
    assert "Allow cookies" in browser.greeting()["error"]
    assert fetch(save, **{"User-Agent": MOZILLA, "Sec-Fetch-Site": "none"})[0] == 403
    assert fetch(save, **{"User-Agent": f"{MOZILLA} PowerShell/7"})[0] == 200


def test_a_script_elsewhere_is_a_player_known_by_its_address(tmp_path):
    with school(tmp_path, token="sesame") as address:

        def joined(**headers):
            with client_of(f"{address}?token=sesame", additional_headers=headers) as client:
                return client.ask("join")["game"]

        def download(game, **headers):
            return fetch(f"{address}api/games/{game}/save?token=sesame", **headers)[0]

        hosts, own, other = joined(), joined(Peer="192.0.2.1"), joined(Peer="192.0.2.2")
        assert joined(Peer="192.0.2.1") == own
        assert [download(it, Peer="192.0.2.1") for it in (own, other, hosts)] == [200, 404, 404]
        assert (download(own), download(hosts, Host="a-proxy")) == (200, 404)
        assert "with its token" in Browser(address, "?token=stale").greeting()["error"]
        host = Browser(address, f"?key={KEY}")
        assert "token=sesame" in host.ask("share", game=hosts)["link"]


def test_owners_last_through_a_restart_and_each_gets_one_world_of_an_opening(tmp_path):
    seeded = Opening.of_scenario(VALLEY, 7)
    with school(tmp_path, seeded) as address:
        ann = Browser(address)
        setting = ann.ask("join")
        ann.ask("start", scenario=VALLEY.name, seed=8)
    assert setting["seed"] == "7"
    with school(tmp_path, seeded) as ann.address:
        assert ann.ask("join")["game"] == setting["game"]
        assert (len(ann.games()), ann.ask("library")["player"]) == (2, "Player 1")

    world = valley(seed=3)
    world.step(5)
    world.save(path := tmp_path / "elsewhere.save")
    with school(tmp_path, Opening.of_save(path.read_bytes(), path.name)) as ann.address:
        for browser in (ann, ann, Browser(ann.address)):
            with browser.tab() as tab:
                tab.ask("join")
                tab.ask("seek", tick=5)
                assert tab.digest() == world.digest()
        assert len(ann.games()) == 3


def test_a_restart_resumes_the_hosts_played_world_only_if_others_play_the_opening(tmp_path):
    opening, store = Opening.of_scenario(VALLEY, None), AutosaveStore(tmp_path)

    def resumed():
        return opening.to_resume(store.owners, store.survey().cards)

    with closing(Lobby(store, opening.make(), None, opening)) as lobby:
        lobby.rooms[lobby.first].wait_for_autosave()
        assert resumed() == lobby.first
        store.owners.note_joining("host", lobby.first)
        assert resumed() is None
        asyncio.run(lobby.usual_game("ann"))
    assert resumed() == lobby.first


def test_a_win_is_its_owners_alone(tmp_path):
    owners = AutosaveStore(tmp_path).owners
    owners.own("ann", NOWHERE, None)
    owners.note_win(NOWHERE, "challenge-snow")
    owners = AutosaveStore(tmp_path).owners
    assert (owners.won("ann"), owners.won("host")) == ({"challenge-snow"}, set())


def test_one_player_can_use_up_neither_the_sockets_nor_the_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PLAYER_SOCKETS", 1)
    monkeypatch.setattr(lobby_module, "MAX_GAMES", 1)
    with school(tmp_path) as address:
        ann, bob = Browser(address), Browser(address)
        with ann.tab() as tab, client_of(address), client_of(address):
            assert "one player's limit" in ann.greeting()["error"]
            assert "hello" in bob.greeting()
            tab.ask("join")
            with pytest.raises(RefusedError, match="one player's limit"):
                tab.ask("start", scenario=VALLEY.name)
