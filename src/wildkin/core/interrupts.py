"""Holding Ctrl-C back until it is safe to stop, and taking other requests to end as Ctrl-C."""

import signal
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

# A closing terminal sends the first. Windows has only the second, for Ctrl-Break.
_OTHER_ENDINGS = [getattr(signal, name) for name in ("SIGHUP", "SIGBREAK") if hasattr(signal, name)]


@contextmanager
def endings_as_interrupts() -> Iterator[None]:
    with (
        _replacing([signal.SIGTERM], signal.SIG_DFL, signal.default_int_handler),
        # By way of SIGTERM, as Uvicorn takes that over in order to stop gently.
        _replacing(_OTHER_ENDINGS, signal.SIG_DFL, lambda *_: signal.raise_signal(signal.SIGTERM)),
    ):
        yield


@contextmanager
def deferred_interrupt() -> Iterator[threading.Event]:
    """Yield an event that Ctrl-C sets, and raise KeyboardInterrupt only on leaving the block."""
    pressed, is_pressed = threading.Event(), False

    def on_press(*_: object) -> None:
        nonlocal is_pressed
        if not is_pressed:  # a second press inside set() would wait for ever on its lock
            is_pressed = True
            pressed.set()

    with _replacing([signal.SIGINT, signal.SIGTERM], signal.default_int_handler, on_press):
        yield pressed
    if is_pressed:
        raise KeyboardInterrupt


@contextmanager
def _replacing(signals: Iterable[int], usual: Any, handler: Any) -> Iterator[None]:
    """A signal that the program handles or ignores itself, as under nohup, stays so."""
    is_main = threading.current_thread() is threading.main_thread()
    taken = [number for number in signals if is_main and signal.getsignal(number) is usual]
    for number in taken:
        signal.signal(number, handler)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, usual)
