"""Running the game's server, and talking to it as any client would."""

import json
import os
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import closing, contextmanager
from subprocess import PIPE
from threading import Thread

import numpy as np
from websockets.sync.client import connect

from wildkin.server.host import app as host_app
from wildkin.server.host.room import HostRoom
from wildkin.server.library.autosaves import AutosaveStore
from wildkin.server.net.listener import listen, server
from wildkin.server.play.app import make_app
from wildkin.server.play.lobby import Lobby
from wildkin.world import simulation_of

EVERYWHERE = {"area": [0, 0, 1e4, 1e4]}
KEY = "the-hosts-own-key"
PATIENCE = 120  # seconds. Only a fault should ever use this up.


class Address(str):
    """The plain address of `play`, where a browser is a new player. It knows the host's link."""

    def __new__(cls, plain, key):
        address = super().__new__(cls, plain)
        address.for_host = f"{plain.partition('?')[0]}?key={key}"
        return address


class RefusedError(Exception):
    pass


def decode(layout, message):
    counts = np.frombuffer(message, "<u4", len(layout), 4)
    offset, tables = 4 + counts.nbytes, {}
    for (table, types), count in zip(layout.items(), counts, strict=True):
        tables[table] = {}
        for name, dtype in types.items():
            tables[table][name] = column = np.frombuffer(message, f"<{dtype}", count, offset)
            offset += -(-column.nbytes // 4) * 4
    assert offset == len(message)
    return tables


class Client:
    def __init__(self, socket):
        self.socket = socket
        self.hello = json.loads(socket.recv(PATIENCE))["hello"]

    def send(self, message):
        self.socket.send(message)
        reply = self.socket.recv(PATIENCE)
        return reply if isinstance(reply, bytes) else json.loads(reply)

    def ask(self, ask, **fields):
        reply = self.send(json.dumps({"ask": ask, **fields}))
        if isinstance(reply, bytes):
            return decode(self.hello["layouts"][ask], reply)
        if "error" in reply:
            raise RefusedError(reply["error"])
        return reply["reply"]

    def apply(self, command, continues=False, **fields):
        return self.ask("apply", command={"command": command, **fields}, continues=continues)

    def digest(self):
        return self.ask("digest")["digest"]


@contextmanager
def client_of(address, **options):
    root, _, query = address.partition("?")
    url = f"{root.replace('http', 'ws', 1)}ws?{query}"
    with connect(url, proxy=None, max_size=None, **options) as socket:
        yield Client(socket)


def fetch(url, data=None, **headers):
    """The status, the body and the headers."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        response = opener.open(urllib.request.Request(url, data, headers), timeout=PATIENCE)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return response.status, response.read(), response.headers


def eventually(look):
    """What `look` gives, once that is true."""
    end = time.monotonic() + PATIENCE
    while not (seen := look()):
        assert time.monotonic() < end, "It never happened."
        time.sleep(0.02)
    return seen


@contextmanager
def on_a_thread(app):
    listener = listen("127.0.0.1", 0)
    with listener.socket:
        running = server(app)
        thread = Thread(target=running.run, args=[[listener.socket]])
        thread.start()
        try:
            yield listener.address
        finally:
            running.should_exit = True
            thread.join()


@contextmanager
def hosted(game, folder, token=None):
    """Serve a game, paused, on a thread of this process. Yields the address."""
    with closing(Lobby(AutosaveStore(folder), game)) as lobby:
        lobby.rooms[lobby.first].clock.set(0)
        with on_a_thread(make_app(lobby, token, KEY)) as address:
            yield Address(address, KEY)


@contextmanager
def served(world, token=None):
    """The same for a host's world."""
    with (
        closing(HostRoom(simulation_of(world))) as room,
        on_a_thread(host_app.make_app(room, token)) as address,
    ):
        yield address


@contextmanager
def launched(program, *arguments, **options):
    """Run `serve` as a game does. Yields the process and a client."""
    command = [*map(str, [*program, "serve", "--child", "--port", 0, *arguments])]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, **options) as process:
        line = process.stdout.readline()
        assert line, process.stderr.read().decode()
        with connect(json.loads(line)["address"], proxy=None, max_size=None) as socket:
            yield process, Client(socket)


@contextmanager
def played(folder, *arguments):
    """Run `wildkin play` with its autosaves in a folder. Yields the process and the address."""
    words = ["play", "--no-browser", "--port", 0, *arguments]
    command = [sys.executable, "-m", "wildkin", *map(str, words)]
    env = os.environ | {"WILDKIN_GAMES": str(folder)}
    with subprocess.Popen(command, env=env, stdout=PIPE, text=True) as process:
        try:
            plain, for_host = (process.stdout.readline().split()[-1] for _ in range(2))
            yield process, Address(plain, for_host.partition("key=")[2])
        finally:
            process.terminate()
