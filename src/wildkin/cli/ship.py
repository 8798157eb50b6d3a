"""wildkin ship: builds a folder with the program, its compiled kernels, and licences."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from importlib import metadata
from pathlib import Path
from typing import Annotated

import typer

from wildkin.lab.words import print_facts
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import rename, scratch_in
from wildkin.runtime.optional_deps import require

_PROGRAM = "wildkin.exe" if os.name == "nt" else "wildkin"
_FOR_THE_LAB = {"cloudpickle", "jinja2", "loky", "matplotlib"}
# Polars loads the first if that is installed, as by polars[rtcompat], and then never the second.
_POLARS_FOR_OLD_CPUS, _USUAL_POLARS = "polars-runtime-compat", "polars-runtime-32"
_OF_PYTHON = ("readline", "tkinter")  # unused, and the first would bring in the GPL
_LICENCE = re.compile(r"(?i)\.dist-info/(licenses/|licen[cs]e|copying|notice)")


def ship(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A new folder to make.")],
) -> None:
    """Build a folder that runs `wildkin serve` where there is no Python."""
    program = build(folder, lambda doing: print(doing, file=sys.stderr))
    files = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    size = sum(path.stat().st_size for path in files)
    print_facts({"Program": str(program), "Size": f"{size / 1e6:,.0f} MB"})


def build(folder: Path, say: Callable[[str], None]) -> Path:
    """Returns the program's path. The folder appears whole or not at all."""
    if os.path.lexists(folder):
        raise WildkinError(f"{folder}: already exists. Delete it, or name a new folder.")
    require("PyInstaller", "ship")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with scratch_in(folder.parent.absolute()) as scratch:
            libraries = _libraries()
            say("Gathering Python and the libraries.")
            draft = _freeze(scratch, libraries)
            say("Compiling the engine for any processor of this family.")
            _compile_kernels(draft, scratch)
            _copy_licences(draft / "licenses", libraries)
            rename(draft, folder)
    except OSError as error:
        raise WildkinError(f"{folder}: can't be written ({error}). Name another folder.") from error
    return folder / _PROGRAM


def _libraries() -> set[str]:
    """Wildkin, and all that `serve` depends on."""
    from packaging.requirements import Requirement  # which comes with PyInstaller

    found, waiting = set(), ["wildkin"]
    while waiting:
        library = metadata.distribution(waiting.pop())
        if library.name not in found and library.name.lower() not in _FOR_THE_LAB:
            found.add(library.name)
            needs = map(Requirement, library.requires or [])
            waiting += [it.name for it in needs if not it.marker or it.marker.evaluate()]
    if any(metadata.distributions(name=_POLARS_FOR_OLD_CPUS)):
        return found - {_USUAL_POLARS} | {_POLARS_FOR_OLD_CPUS}
    return found


def _freeze(scratch: Path, libraries: set[str]) -> Path:
    # Libraries import whatever else they find installed, which players would then be sent.
    owners = metadata.packages_distributions()
    others = [module for module in owners if libraries.isdisjoint(owners[module])]
    # The copy lies away from modules that it could shadow.
    script = shutil.copy(Path(__file__).with_name("shipped.py"), str(scratch))
    words = [
        *(script, "--name=wildkin", "--log-level=ERROR", "--noupx"),
        "--collect-all=wildkin",  # with its sources, whose hash names the kernels' folder
        "--copy-metadata=wildkin",
        *(f"--exclude-module={name}" for name in (*others, *_OF_PYTHON) if name.isidentifier()),
    ]
    _run("PyInstaller", [sys.executable, "-m", "PyInstaller", *words], scratch)
    draft = scratch / "dist" / "wildkin"
    shutil.rmtree(draft / "_internal/wildkin/server/client", ignore_errors=True)  # the browser's
    return draft


def _compile_kernels(draft: Path, scratch: Path) -> None:
    """The program compiles them all as it starts, which also shows that it works."""
    serve = [str(draft / _PROGRAM), "serve", "wild", "--port=0", "--child"]
    _run("The built program", serve, scratch)


def _copy_licences(folder: Path, libraries: set[str]) -> None:
    pythons = Path(sys.base_prefix if os.name == "nt" else sysconfig.get_path("stdlib"))
    wanted = {folder / "Python" / file.name: file for file in pythons.glob("LICENSE*")}
    for name in libraries:
        for file in metadata.files(name) or []:
            if _LICENCE.search(file.as_posix()):
                wanted[folder.joinpath(name, *file.parts[1:])] = Path(file.locate())
    for copy, original in wanted.items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(original, copy)


def _run(name: str, command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, input=b"", capture_output=True)
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()[-2000:]
        raise WildkinError(f"{name} failed, and no folder was made. It said:\n{said}")
