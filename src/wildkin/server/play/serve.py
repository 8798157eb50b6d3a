"""Starts the server that `wildkin play` runs, or points to one that is running already."""

import mimetypes
import sys
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread

from wildkin.game import files
from wildkin.game.game import Game
from wildkin.lab.progress import Display
from wildkin.runtime.errors import WildkinError
from wildkin.scenario.schema import Scenario
from wildkin.server import memory
from wildkin.server.identity import HOST, keys_of
from wildkin.server.library.autosaves import AutosaveStore, default_folder
from wildkin.server.net.guard import is_loopback
from wildkin.server.net.listener import listen, server
from wildkin.server.play.app import CLIENT, make_app
from wildkin.server.play.instance import Instance, claiming, last_instance
from wildkin.server.play.lobby import Lobby
from wildkin.server.play.opening import Opening, new_garden
from wildkin.warmup import warm_up

_MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}


def host_game(
    scenario: Scenario | None,
    save: str | None,
    seed: int | None,
    host: str,
    port: int,
    browse: bool,
) -> None:
    if not CLIENT.is_dir():
        raise WildkinError("This copy of Wildkin has no built client. Install it again with pip.")
    # Windows takes these from its registry, where they are often wrong, and browsers then balk.
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    listen(host, 0).socket.close()  # like all bad input, a bad --host changes no file
    store, opening, game = AutosaveStore(default_folder()), None, None
    with Display().compiling():
        if scenario:
            opening = Opening.of_scenario(scenario, seed)
            game = opening.make()
        elif save:
            game = files.read(Path(save), save)
            opening = Opening.of_save(Path(save).read_bytes(), Path(save).name)
    with claiming(store.folder) as running:
        if running and not opening and running.serves(host, port):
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
                # A first start opens the garden, and needn't compile what only other worlds use.
                warm_up("garden" if game.world.scenario.name == "garden" else None)
            memory.resume_collector()
            memory.return_large_blocks()
            with (
                closing(Lobby(store, game, game_id, opening)) as lobby,
                suppress(KeyboardInterrupt),
            ):
                del game  # or it would outlive its room
                _announce(
                    listener.address, f"Games are saved in {store.folder}. Ctrl-C stops.", link
                )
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
    """In one write, as a script may close the pipe once it has the first line."""
    print(news, file=sys.stderr, flush=True)
    sys.stdout.write(f"Wildkin is at {address}\nYour own link, to keep private, is {link}\n")
    sys.stdout.flush()
