"""Holding Ctrl-C back until it is safe to stop."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def deferred_interrupt() -> Iterator[threading.Event]:
    """Yield an event that Ctrl-C sets, and raise KeyboardInterrupt only on leaving the block.

    A program that handles the signal itself keeps its handler, and the event is never set.
    """
    pressed = threading.Event()
    on_main_thread = threading.current_thread() is threading.main_thread()
    if not on_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield pressed
        return

    def on_press(*_: object) -> None:
        # First, as a second press inside set() would wait for ever on the lock that it holds.
        signal.signal(signal.SIGINT, lambda *_: None)
        pressed.set()

    signal.signal(signal.SIGINT, on_press)
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if pressed.is_set():
        raise KeyboardInterrupt
