"""Making sure of a folder for results before the work that fills it."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from wildkin.core.errors import WildkinError


@contextmanager
def prepared(folder: Path, names: Iterable[str], option: str = "--out") -> Iterator[Path]:
    """Make a folder that can take files of these names, and yield a scratch folder inside it.

    Folders made here are removed again if nothing was put in them.
    """
    with ExitStack() as stack:
        try:
            for level in (*reversed(folder.parents), folder):
                if not level.exists():
                    level.mkdir(exist_ok=True)  # another run may be making it too
                    stack.callback(_remove_if_empty, level)
            scratch = stack.enter_context(TemporaryDirectory(prefix=".wildkin-", dir=folder))
        except OSError as error:
            raise WildkinError(
                f"{folder}: can't be used as a folder for results ({error.strerror}). "
                f"Choose another {option}."
            ) from error
        for name in names:
            if (folder / name).is_dir():
                raise WildkinError(
                    f"{folder / name}: is a folder, and a file must go there. "
                    f"Move it, or choose another {option}."
                )
        yield Path(scratch)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
