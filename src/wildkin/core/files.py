"""Writing a file without ever leaving half of one."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from wildkin.core.errors import WildkinError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path to write, which takes the place of `path` once it is complete."""
    draft = path.parent / f".wildkin-{secrets.token_hex(4)}.part"
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    except OSError as error:
        raise WildkinError(
            f"{path}: can't be written ({error.strerror or error}). "
            "Check that its folder exists, is writable and has room."
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()
