"""The program in a shipped folder: `wildkin serve`, with its kernels already compiled."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs

from wildkin import cli
from wildkin.cli.serve import serve

KERNELS = "kernels"  # the folder that holds one cache, named for its build


def main() -> None:
    [built] = (Path(__file__).parent / KERNELS).glob("shipped-*")
    root = Path(os.environ.get("WILDKIN_CACHE") or platformdirs.user_cache_dir("wildkin"))
    cache = root.absolute() / built.name
    try:
        if not cache.exists():
            _copy(built, cache)
    except OSError as error:
        print(f"{root}: can't be written ({error}). Set WILDKIN_CACHE.", file=sys.stderr)
        sys.exit(cli.MISTAKE)
    os.environ.update(  # Numba reads its own as it is imported
        WILDKIN_CACHE=str(cache),
        NUMBA_CPU_NAME="generic",  # it files a kernel under the processor's name
        NUMBA_CPU_FEATURES="",
        NUMBA_CACHE_LOCATOR_CLASSES="wildkin.core.jit.Locator",  # for the noise library's too
    )
    commands = cli.app.registered_commands
    commands[:] = [command for command in commands if command.callback is serve]
    cli.main()


def _copy(built: Path, cache: Path) -> None:
    """Numba needs a cache that it can write to, and a game's own folder is often read-only."""
    cache.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=cache.parent) as scratch:
        draft = Path(scratch, "draft")
        draft.mkdir()
        for file in built.rglob("*.nb[ic]"):  # copytree would copy the folders' permissions too
            copy = draft / file.relative_to(built)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        with suppress(OSError):  # another copy of the game has just done the same
            draft.rename(cache)


if __name__ == "__main__":
    main()
