"""wildkin play: the work."""

import mimetypes
import sys
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread

from wildkin.cli.progress import Display
from wildkin.core.errors import WildkinError
from wildkin.scenario.loader import load_scenario
from wildkin.scenario.schema import Scenario
from wildkin.server import memory
from wildkin.server.app import CLIENT, make_app
from wildkin.server.game import files
from wildkin.server.game.game import Game
from wildkin.server.lobby import Lobby, new_game
from wildkin.server.rehearsal import rehearse_for_player
from wildkin.server.serving import open_door, server
from wildkin.server.shelf import Card, Shelf, default_folder

FIRST_SEED = 925  # a garden that opens on a pond, a tree and good company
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
    shelf, door = Shelf(default_folder()), open_door(host, port)
    with door.listener:
        cards, strays = shelf.survey()
        for stray in strays:
            if not stray.game:  # the page offers the others
                print(stray.note, file=sys.stderr)
        with Display().compiling():
            if scenario:
                game, game_id = new_game(scenario, seed), None
            elif save:
                game, game_id = files.read(Path(save), save), None
            else:
                game, game_id = _last_game(shelf, cards)
            rehearse_for_player(game.world.scenario)
        memory.wake_collector()
        memory.return_large_blocks()
        with closing(Lobby(shelf, game, game_id)) as lobby:
            del game  # or it would outlive its room
            if scenario:
                lobby.offer(scenario)
            print(f"Wildkin is at {door.address}", flush=True)
            print(f"Games are saved in {shelf.folder}. Ctrl-C stops.", file=sys.stderr)
            if browse:
                Thread(target=webbrowser.open, args=[door.address], daemon=True).start()
            with suppress(KeyboardInterrupt):
                server(make_app(lobby, door.token)).run([door.listener])


def _last_game(shelf: Shelf, cards: list[Card]) -> tuple[Game, str | None]:
    if card := max(cards, key=lambda card: card.saved, default=None):
        try:
            return shelf.read(card.game), card.game
        except WildkinError as error:
            print(f"{error} It is left as it is, and a new garden opens.", file=sys.stderr)
    return new_game(load_scenario("garden"), FIRST_SEED), None
