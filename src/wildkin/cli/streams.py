"""Where a command's output goes while it works."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, suppress
from typing import Any, TextIO, cast


@contextmanager
def outlasting_the_terminal() -> Iterator[None]:
    """A closed terminal refuses progress and warnings, which must not cost the results."""
    with redirect_stderr(cast(TextIO, _Forgiving(sys.stderr))):
        yield


class _Forgiving:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with suppress(OSError):
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._stream.flush()
