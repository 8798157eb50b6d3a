"""Defers Ctrl-C until it is safe to stop, and treats other requests to end as Ctrl-C."""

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
        _handling([signal.SIGTERM], signal.SIG_DFL, signal.default_int_handler),
        # By way of SIGTERM, as Uvicorn takes that over in order to stop gently.
        _handling(_OTHER_ENDINGS, signal.SIG_DFL, lambda *_: signal.raise_signal(signal.SIGTERM)),
        _closed_window_as_sigterm(),
    ):
        yield


@contextmanager
def _closed_window_as_sigterm() -> Iterator[None]:
    """Raise SIGTERM when the console's window is closed on Windows.

    Windows calls the handler on a new thread, and kills the process once it returns, or in 5 s.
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
    pressed = _Flag()
    with _handling(_INTERRUPTS, signal.default_int_handler, pressed):
        yield pressed
    if pressed.is_set():
        raise KeyboardInterrupt


def raise_deferred_interrupt() -> None:
    """Raise a deferred Ctrl-C at once. Slow work calls this where it has nothing to lose."""
    if any(isinstance(it, _Flag) and it.is_set() for it in map(signal.getsignal, _INTERRUPTS)):
        raise KeyboardInterrupt


class _Flag(threading.Event):
    """A signal handler that sets itself."""

    _is_first = True

    def __call__(self, *_: object) -> None:
        if self._is_first:  # a second press inside set() would wait for ever on its lock
            self._is_first = False
            self.set()


@contextmanager
def _handling(signals: Iterable[int], usual: Any, handler: Any) -> Iterator[None]:
    """Use `handler` in the block, but not for a signal that the program handles or ignores."""
    is_main = threading.current_thread() is threading.main_thread()
    taken = [number for number in signals if is_main and signal.getsignal(number) is usual]
    for number in taken:
        signal.signal(number, handler)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, usual)
