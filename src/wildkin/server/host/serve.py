"""Starts the server that `wildkin serve` runs for a user's own game."""

import json
import os
import sys
from contextlib import closing, redirect_stdout, suppress
from pathlib import Path
from threading import Thread

from wildkin.game.files import read_world
from wildkin.game.game import seed_for
from wildkin.lab.progress import Display
from wildkin.scenario.schema import Scenario
from wildkin.server.host.app import make_app
from wildkin.server.host.room import HostRoom
from wildkin.server.memory import resume_collector
from wildkin.server.net.listener import listen, server
from wildkin.server.protocol import VERSION
from wildkin.server.systems import ServedSystems
from wildkin.warmup import warm_up


def serve_world(
    source: Scenario | str,
    seed: int | None,
    host: str,
    port: int,
    is_child: bool,
    systems_file: Path | None = None,
) -> None:
    """`source` is a scenario, or the path of a save."""
    listener = listen(host, port, tries=1)  # a game that names a port will connect to no other
    stdout = sys.stdout  # which a game reads for one line, so what systems print goes elsewhere
    with listener.socket, redirect_stdout(sys.stderr):
        with Display().compiling():
            systems = ServedSystems(systems_file)
            if isinstance(source, str):
                world = read_world(Path(source), source, systems.revive_or_add)
            else:
                world = systems.new_world(source, seed_for(source, seed))
            warm_up(for_host=True)  # a host may load any world, or change any rule
        with closing(HostRoom(world, systems)) as room, suppress(KeyboardInterrupt):
            del world  # or it would outlive the save that replaces it
            # A game that stands at a breakpoint answers no ping, and must not be cut off for it.
            running = server(make_app(room, listener.token), pings=False)
            resume_collector()
            ready = {"address": listener.socket_address, "port": listener.port, "protocol": VERSION}
            print(json.dumps(ready), file=stdout, flush=True)
            if is_child:
                Thread(target=_end_with, args=[_take_input()], daemon=True).start()
            running.run([listener.socket])


def _take_input() -> int:
    """On Windows, SciPy's first import hangs while any thread waits on standard input itself."""
    pipe = os.dup(sys.stdin.fileno())
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    return pipe


def _end_with(pipe: int) -> None:
    """The system closes a pipe however its other end dies. Nothing here has to be saved."""
    with suppress(OSError):
        while os.read(pipe, 4096):
            pass
    os._exit(0)
