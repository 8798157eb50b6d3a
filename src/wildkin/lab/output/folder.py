"""Reserves the names of results before the work, and then moves all the files in at once."""

import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from wildkin.lab.output import moves
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import SCRATCH, new_scratch, rename, require_replaceable, writing_to

_LOCK, _PLAN = "in-use.lock", "plan.json"  # in a scratch folder; the plan lists the coming files
_MOVING_SECONDS = 2  # that a reader waits for a living command's files to move in


class Reservation:
    """The right to write files of certain names in a folder."""

    def __init__(self, folder: Path, names: Sequence[str], scratch: Path) -> None:
        self.folder, self.scratch, self.waiting = folder, scratch, scratch / moves.WAITING
        self._found = {name: moves.stamp(folder / name) for name in names}

    def changed(self) -> list[str]:
        """The files that someone else has written since they were reserved."""
        return [name for name, it in self._found.items() if moves.is_new(self.folder / name, it)]

    @contextmanager
    def staging(self, stale: Sequence[str] = ()) -> Iterator[Path]:
        """Yield a place for files, which move to the folder only once all are written.

        Those of the `stale` that are not written anew are removed.
        """
        waiting = self.waiting
        with writing_to(self.folder):
            self._finish()  # if this is a second try
            shutil.rmtree(waiting, ignore_errors=True)
            waiting.mkdir()
        try:
            with writing_to(self.folder):
                yield waiting
            coming = [name for name in self._found if (waiting / name).exists()]
            for path in filter(Path.exists, (self.folder / it for it in (*coming, *stale))):
                with writing_to(path):
                    rename(path, path)  # Windows refuses this too if a program has it open
        except BaseException:
            shutil.rmtree(waiting, ignore_errors=True)  # a rescue may need the room
            raise
        with writing_to(self.folder):
            found = {name: moves.stamp(self.folder / name) for name in stale} | self._found
            going = [name for name in stale if name not in coming]
            moves.begin(self.scratch, moves.Moves(coming=coming, going=going, found=found))
            self._finish()

    def _finish(self) -> None:
        for name in moves.finish(self.scratch):
            self._found[name] = moves.stamp(self.folder / name)


@contextmanager
def reserved(folder: Path, names: Sequence[str], option: str = "--out") -> Iterator[Reservation]:
    """Make a folder that can take files of these names, the most precious first.

    No other command can reserve those files meanwhile. Folders made here are removed
    again if nothing was put in them.
    """
    with ExitStack() as stack:
        try:
            for level in (*reversed(folder.parents), folder):
                if not level.exists():
                    level.mkdir(exist_ok=True)  # another run may be making it too
                    stack.callback(_remove_if_empty, level)
            scratch = new_scratch(folder)
            stack.callback(_remove_unless_moving, scratch)
            stack.enter_context(FileLock(scratch / _LOCK))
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
            if (folder / name).exists():
                with writing_to(folder / name):
                    require_replaceable(folder / name)
        yield Reservation(folder, names, scratch)


def finish_moves(folder: Path) -> None:
    """Before reading a folder: move in the rest of any results whose command was killed."""
    for scratch in moves.unfinished_in(folder):
        with writing_to(folder), suppress(Timeout, FileNotFoundError):  # it has just ended
            _clear_up(scratch, _MOVING_SECONDS)


def _promised_by_others(scratch: Path) -> set[str]:
    """The files that live commands have reserved. Each writes its plan before it looks."""
    names = set()
    for other in set(scratch.parent.glob(SCRATCH)) - {scratch}:
        with suppress(OSError, ValueError):  # it has just ended, or has yet to write its plan
            plan = json.loads((other / _PLAN).read_bytes())
            try:
                _clear_up(other, 0)
            except Timeout:
                names.update(plan)
    return names


def _clear_up(scratch: Path, patience: float) -> None:
    """Raises Timeout if the scratch folder's command is still alive."""
    with FileLock(scratch / _LOCK, timeout=patience), writing_to(scratch.parent):
        moves.finish(scratch)
    _remove_unless_moving(scratch)


def _remove_unless_moving(scratch: Path) -> None:
    if not moves.is_unfinished(scratch):
        shutil.rmtree(scratch, ignore_errors=True)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
