"""Holding Ctrl-C back until it is safe to stop, and taking other requests to end as Ctrl-C."""

import ctypes
import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

_INTERRUPTS = (signal.SIGINT, signal.SIGTERM)
# A closing terminal sends the first. Windows has only the second, for Ctrl-Break.
_OTHER_ENDINGS = [getattr(signal, name) for name in ("SIGHUP", "SIGBREAK") if hasattr(signal, name)]
_CTRL_CLOSE_EVENT = 2


@contextmanager
def endings_as_interrupts() -> Iterator[None]:
    with (
        _replacing([signal.SIGTERM], signal.SIG_DFL, signal.default_int_handler),
        # By way of SIGTERM, as Uvicorn takes that over in order to stop gently.
        _replacing(_OTHER_ENDINGS, signal.SIG_DFL, lambda *_: signal.raise_signal(signal.SIGTERM)),
        _closed_window_as_sigterm(),
    ):
        yield


@contextmanager
def _closed_window_as_sigterm() -> Iterator[None]:
    """Windows tells a handler on a new thread, and kills the process once that returns, or in 5 s.

    Python's own handler returns at once, so this one waits for the block to be left.
    """
    left = threading.Event()

    def handle(event: int) -> bool:
        if event != _CTRL_CLOSE_EVENT:
            return False
        signal.raise_signal(signal.SIGTERM)
        return left.wait()

    with ExitStack() as stack:
        if sys.platform == "win32":
            handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(handle)
            set_handler = ctypes.WinDLL("kernel32").SetConsoleCtrlHandler
            set_handler(handler, True)
            stack.callback(set_handler, handler, False)
            stack.callback(left.set)  # first, as a running handler can't be removed
        yield


@contextmanager
def deferred_interrupt() -> Iterator[threading.Event]:
    """Yield an event that Ctrl-C sets, and raise KeyboardInterrupt only on leaving the block."""
    pressed = _Press()
    with _replacing(_INTERRUPTS, signal.default_int_handler, pressed):
        yield pressed
    if pressed.is_set():
        raise KeyboardInterrupt


def raise_deferred_interrupt() -> None:
    """At once, for slow work that has nothing to lose, however deep inside such a block it is."""
    if any(isinstance(it, _Press) and it.is_set() for it in map(signal.getsignal, _INTERRUPTS)):
        raise KeyboardInterrupt


class _Press(threading.Event):
    """A signal handler that sets itself."""

    _is_first = True

    def __call__(self, *_: object) -> None:
        if self._is_first:  # a second press inside set() would wait for ever on its lock
            self._is_first = False
            self.set()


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
