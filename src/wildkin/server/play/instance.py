"""The first `play` on a games folder: its lock, and where a second can find it."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlsplit

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import write_private
from wildkin.server.net.guard import is_loopback

_FILE = "server.json"
_PATIENCE_SECONDS = 600  # a first start compiles the engine
_CLOSING_SECONDS = 60  # for which one that has stopped listening may still be saving its games
_LOOPBACK = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}


class Instance(BaseModel):
    """The `play` that is running, or that ran last."""

    host: str
    asked_port: int
    port: int
    address: str
    link: str  # the host's

    def keep_in(self, folder: Path) -> None:
        with suppress(WildkinError):  # the autosaves will say what is wrong with the folder
            write_private(folder / _FILE, self.model_dump_json())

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
        return Instance.model_validate_json((folder / _FILE).read_bytes())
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
