"""Making sure of a folder for results before the work that fills it."""

import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from wildkin.core.errors import WildkinError
from wildkin.core.files import move, writing_to

_PREFIX, _SUFFIX = ".wildkin-", ".scratch"  # of a scratch folder's name
_LOCK, _PLAN = "in-use.lock", "plan.json"  # in it; the plan lists the files that are to come


@contextmanager
def prepared(folder: Path, names: Sequence[str], option: str = "--out") -> Iterator[Path]:
    """Make a folder that can take files of these names, and yield a scratch folder inside it.

    No other command can prepare for those files meanwhile. Folders made here are removed
    again if nothing was put in them.
    """
    with ExitStack() as stack:
        try:
            for level in (*reversed(folder.parents), folder):
                if not level.exists():
                    level.mkdir(exist_ok=True)  # another run may be making it too
                    stack.callback(_remove_if_empty, level)
            scratch = stack.enter_context(_scratch_in(folder))
        except OSError as error:
            raise WildkinError(
                f"{folder}: can't be used as a folder for results ({error.strerror}). "
                f"Choose another {option}."
            ) from error
        with writing_to(folder):
            (scratch / _PLAN).write_text(json.dumps(names), "utf-8")
        promised = _promised_by_others(scratch)
        for name in names:
            if name in promised:
                raise WildkinError(
                    f"{folder / name}: another Wildkin command is about to write it. "
                    f"Try again once that has ended, or choose another {option}."
                )
            if (folder / name).is_dir():
                raise WildkinError(
                    f"{folder / name}: is a folder, and a file must go there. "
                    f"Move it, or choose another {option}."
                )
        yield scratch


@contextmanager
def all_or_none(folder: Path, scratch: Path) -> Iterator[Path]:
    """Yield a place for files, which move to `folder` only once all are written."""
    with writing_to(folder), TemporaryDirectory(dir=scratch) as waiting:
        yield Path(waiting)
        for path in list(Path(waiting).iterdir()):
            move(path, folder / path.name)


@contextmanager
def _scratch_in(folder: Path) -> Iterator[Path]:
    with (
        TemporaryDirectory(_SUFFIX, _PREFIX, folder, ignore_cleanup_errors=True) as scratch,
        FileLock(Path(scratch, _LOCK)),
    ):
        yield Path(scratch)


def _promised_by_others(scratch: Path) -> set[str]:
    """Each takes its lock, writes its plan and only then looks, so two can't miss each other."""
    names = set()
    for other in set(scratch.parent.glob(f"{_PREFIX}*{_SUFFIX}")) - {scratch}:
        with suppress(OSError, ValueError):  # it has just ended, or has yet to write its plan
            plan = json.loads((other / _PLAN).read_bytes())
            try:
                with FileLock(other / _LOCK, timeout=0):
                    pass
            except Timeout:
                names.update(plan)
            else:  # its command was killed
                shutil.rmtree(other)
    return names


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
