"""Holding Ctrl-C back until it is safe to stop."""

import signal
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

# What `kill` and a closing terminal send. Windows has no SIGHUP.
ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def deferred_interrupt(also: Iterable[int] = ()) -> Iterator[threading.Event]:
    """Yield an event that Ctrl-C sets, and raise KeyboardInterrupt only on leaving the block.

    The signals in `also` count as Ctrl-C. A program that handles or ignores a signal itself, as
    under nohup, keeps it so, and that signal never sets the event.
    """
    pressed = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield pressed
        return
    usual: dict[int, Any] = dict.fromkeys(also, signal.SIG_DFL)
    usual[signal.SIGINT] = signal.default_int_handler
    taken = [number for number, handler in usual.items() if signal.getsignal(number) is handler]

    def on_press(*_: object) -> None:
        # First, as a second press inside set() would wait for ever on the lock that it holds.
        for number in taken:
            signal.signal(number, lambda *_: None)
        pressed.set()

    for number in taken:
        signal.signal(number, on_press)
    try:
        yield pressed
    finally:
        for number in taken:
            signal.signal(number, usual[number])
    if pressed.is_set():
        raise KeyboardInterrupt
