"""Starts the server that `wildkin play` runs, or points to one that is running already."""

import mimetypes
import sys
import time
import webbrowser
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from wildkin.game.game import Game
from wildkin.lab.progress import Display
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import write_private
from wildkin.scenario.schema import Scenario
from wildkin.server import memory
from wildkin.server.identity import HOST, keys_of
from wildkin.server.library.autosaves import AutosaveStore, default_folder
from wildkin.server.net.guard import is_loopback
from wildkin.server.net.listener import listen, server
from wildkin.server.play.app import CLIENT, make_app
from wildkin.server.play.lobby import Lobby
from wildkin.server.play.opening import Opening, new_garden, saved_game
from wildkin.server.play.watching import Watched, Watcher
from wildkin.server.systems import ServedSystems
from wildkin.warmup import warm_up

_MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
_INSTANCE_FILE = "server.json"
_PATIENCE_SECONDS = 600  # a first start compiles the engine
_CLOSING_SECONDS = 60  # for which one that has stopped listening may still be saving its games
_NO_SYSTEMS = "This game began without systems. To start one with them, name a scenario or a save."
_LOOPBACK = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}


def host_game(
    scenario: Scenario | None,
    save: str | None,
    seed: int | None,
    host: str,
    port: int,
    browse: bool,
    systems_file: Path | None = None,
    watched: Watched | None = None,
) -> None:
    if not CLIENT.is_dir():
        raise WildkinError("This copy of Wildkin has no built client. Install it again with pip.")
    # Windows takes these from its registry, where they are often wrong, and browsers then balk.
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    listen(host, 0).socket.close()  # like all bad input, a bad --host changes no file
    opening = game = None
    with Display().compiling():
        store = AutosaveStore(default_folder(), systems := ServedSystems(systems_file))
        if scenario:
            opening = Opening.of_scenario(scenario, seed, systems)
            game = opening.make()
        elif save:
            game = saved_game(Path(save), save, systems)
            opening = Opening.of_save(Path(save).read_bytes(), Path(save).name, systems)
    with claiming(store.folder) as running:
        if running and not (opening or systems_file) and running.serves(host, port):
            news = "It was already running, and goes on in its own terminal."
            _announce(running.address, news, running.link)
            if browse:
                webbrowser.open(running.link)
            return
        keys, last = keys_of(store.folder), last_instance(store.folder)
        # Other machines hold last time's address, but a script here may rely on the port asked for.
        may_stay = port == 0 or not is_loopback(host)
        usual = last.port if last and last.asked_port == port and may_stay else None
        listener = listen(host, port, token=keys.token, usual=usual)
        with listener.socket:
            link = listener.link(key=keys.key)
            if running:
                print(f"Another Wildkin is at {running.address}", file=sys.stderr)
            else:
                Instance(
                    host=host,
                    asked_port=port,
                    port=listener.port,
                    address=listener.address,
                    link=link,
                ).keep_in(store.folder)
            with Display().compiling():
                game, game_id = _first_game(store, opening, game)
                if systems_file and not (opening or game.world.systems.functions):
                    print(_NO_SYSTEMS, file=sys.stderr)
                # A first start opens the garden, and needn't compile what only other worlds use.
                warm_up("garden" if game.world.scenario.name == "garden" else None)
            memory.resume_collector()
            memory.return_large_blocks()
            with (
                closing(Lobby(store, game, game_id, opening)) as lobby,
                Watcher(watched, lobby).running() if watched else nullcontext(),
                suppress(KeyboardInterrupt),
            ):
                del game  # or it would outlive its room
                news = f"Games are saved in {store.folder}. Ctrl-C stops."
                if watched:
                    news += f" Changes to {watched.source} apply as you save it."
                _announce(listener.address, news, link)
                if browse:
                    Thread(target=webbrowser.open, args=[link], daemon=True).start()
                server(make_app(lobby, listener.token, keys.key)).run([listener.socket])


def _first_game(
    store: AutosaveStore, opening: Opening | None, new: Game | None
) -> tuple[Game, str | None]:
    """The game of the host's that is to be resumed, with its id, or else a new one."""
    (cards, strays), owners = store.survey(), store.owners
    for stray in strays:
        if not stray.game:  # the page offers the others
            print(stray.note, file=sys.stderr)
    cards = owners.in_order(HOST, cards)
    own = [card.game for card in owners.owned(HOST, cards)]
    if game_id := opening.to_resume(owners, cards) if opening else next(iter(own), None):
        try:
            return store.read(game_id), game_id
        except WildkinError as error:
            print(f"{error} It is left as it is, and a new world opens.", file=sys.stderr)
    return new or new_garden(is_first=not own), None


def _announce(address: str, news: str, link: str) -> None:
    """Print both addresses in one write, as a script may close the pipe after the first line."""
    print(news, file=sys.stderr, flush=True)
    sys.stdout.write(f"Wildkin is at {address}\nYour own link, to keep private, is {link}\n")
    sys.stdout.flush()


class Instance(BaseModel):
    """The `play` that is running, or that ran last."""

    host: str
    asked_port: int
    port: int
    address: str
    link: str  # the host's

    def keep_in(self, folder: Path) -> None:
        with suppress(WildkinError):  # the autosaves will say what is wrong with the folder
            write_private(folder / _INSTANCE_FILE, self.model_dump_json())

    def is_up(self) -> bool:
        """Whether it answers to its key, as no other program on that port would."""
        host = _LOOPBACK.get(self.host, self.host)
        connection = HTTPConnection(host, self.port, timeout=_PATIENCE_SECONDS)
        with suppress(OSError, HTTPException), closing(connection):
            connection.request("GET", f"/?{urlsplit(self.link).query}")
            return connection.getresponse().status == HTTPStatus.SEE_OTHER
        return False

    def serves(self, host: str, port: int) -> bool:
        """Whether it does what these options of `play` ask for."""
        return port in (self.asked_port, self.port) and (host == self.host or is_loopback(host))


def last_instance(folder: Path) -> Instance | None:
    with suppress(OSError, ValidationError):
        return Instance.model_validate_json((folder / _INSTANCE_FILE).read_bytes())
    return None


@contextmanager
def claiming(folder: Path) -> Iterator[Instance | None]:
    """Hold the folder and yield None, or else yield the running `play` that holds it."""
    lock, end = FileLock(folder / "server.lock", timeout=0), time.perf_counter() + _CLOSING_SECONDS
    running = None
    while not (running or _acquired(lock)):
        if (last := last_instance(folder)) and last.is_up():
            running = last
        elif time.perf_counter() > end:
            raise WildkinError(f"Another Wildkin is using {folder}, but doesn't answer. Stop it.")
        else:
            time.sleep(0.2)
    try:
        yield running
    finally:
        lock.release()


def _acquired(lock: FileLock) -> bool:
    try:
        lock.acquire()
    except Timeout:
        return False
    except OSError:  # then nothing can be saved here either, and the rooms say so
        pass
    return True
