#!/usr/bin/env python3
"""Run Wildkin from a checkout, setting up whatever is missing first.

python3 run.py play
python3 run.py test [PYTEST ARGUMENTS]
python3 run.py install [EXTRA ...]       some extras of pyproject.toml, or all of them
python3 run.py COMMAND ...               any `wildkin` command; try --help
"""

import hashlib
import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import IO, Any

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PIP_INSTALL = (str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
PROTOCOL = ".venv/protocol.json"  # all that the client's build takes from the Python sources
CLIENT_INPUTS = (PROTOCOL, "pyproject.toml", "hatch_build.py", "web/*.*", "web/src/**/*.*")


def read_project() -> dict[str, Any]:
    import tomllib  # here, so that a Python too old to have it is told so

    return tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


def fingerprint(*patterns: str) -> str:
    hashed = hashlib.sha256(bytes(ROOT))
    for path in sorted(path for pattern in patterns for path in ROOT.glob(pattern)):
        if path.is_file() and path.name not in ("protocol.ts", "declared.ts"):  # both generated
            hashed.update(path.read_bytes())
    return hashed.hexdigest()


def is_done(job: str, inputs: str) -> bool:
    """Whether the job was last done on these inputs."""
    stamp = VENV / f"{job}.done"
    return PYTHON.exists() and stamp.exists() and stamp.read_text("utf-8") == inputs


def mark_done(job: str, inputs: str) -> None:
    (VENV / f"{job}.done").write_text(inputs, "utf-8")


def call(*words: str, output: IO[Any] | None = None, env: dict[str, str] | None = None) -> None:
    # Standard output belongs to the user's command: it may be JSON.
    if subprocess.call(words, stdout=output or sys.stderr, env=os.environ | (env or {})):
        sys.exit(f"Set-up failed at: {' '.join(words)}\nMend the cause above and run again.")


def install_libraries(extras: tuple[str, ...]) -> None:
    """Install what pyproject.toml asks for, in the versions that requirements.txt pins."""
    if not is_done("venv", pins := fingerprint("requirements.txt")):
        call(sys.executable, "-m", "venv", "--clear", str(VENV))
        mark_done("venv", pins)
    project = read_project()
    builders = [*project["build-system"]["requires"], "editables"]
    groups = {"play": project["project"]["dependencies"] + builders}
    groups |= {extra: project["project"]["optional-dependencies"][extra] for extra in extras}
    if missing := [name for name in groups if not is_done(name, repr(groups[name]))]:
        print(f"Installing libraries into {VENV}, for: {', '.join(missing)}.", file=sys.stderr)
        libraries = [library for name in missing for library in groups[name]]
        call(*PIP_INSTALL, "--constraint", str(ROOT / "requirements.txt"), *libraries)
        for name in missing:
            mark_done(name, repr(groups[name]))


def build_client() -> None:
    """Build it if its sources or the protocol have changed, and not for other edits to Python."""
    if not is_done("protocol", sources := fingerprint("src/**/*.py")):
        mark_done("protocol", "")  # as a failure leaves the file empty
        with (ROOT / PROTOCOL).open("wb") as output:
            describe = (str(PYTHON), "-P", "-m", "wildkin.server.protocol.schema")
            call(*describe, output=output, env={"PYTHONPATH": str(ROOT / "src")})
        mark_done("protocol", sources)
    # The client's linters and test runner come with the Python ones.
    npm = {"npm_config_include": "dev"} if (VENV / "dev.done").exists() else {}
    if not is_done("client", inputs := fingerprint(*CLIENT_INPUTS) + repr(npm)):
        print("Building the game.", file=sys.stderr)
        call(*PIP_INSTALL, "--no-deps", "--no-build-isolation", "--editable", str(ROOT), env=npm)
        if not npm:  # a player needs only the result, and each build installs these afresh
            shutil.rmtree(ROOT / "web/node_modules", ignore_errors=True)
        # Pip compiles what it installs, but not an editable project.
        call(str(PYTHON), "-m", "compileall", "-q", str(ROOT / "src"))
        mark_done("client", inputs)


def set_up(*extras: str) -> None:
    install_libraries(extras)
    build_client()


def hand_over(module: str, arguments: list[str]) -> None:
    # -P keeps files in the user's folder from shadowing installed modules.
    command = [str(PYTHON), "-P", "-m", module, *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no exec. Ctrl-C reaches the child too, which needs time to save.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main(arguments: list[str]) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Wildkin needs Python {}.{} or newer.".format(*OLDEST_PYTHON))
    command, *rest = arguments or [""]
    extras = list(read_project()["project"]["optional-dependencies"])
    if command == "install":
        if not set(rest) <= set(extras):
            sys.exit(f"`install` takes any of these extras, or none for all: {', '.join(extras)}.")
        set_up(*rest or extras)
    elif command == "test":
        set_up(*extras)
        os.chdir(ROOT)
        hand_over("pytest", ["--numprocesses=auto", "--maxprocesses=4", *rest])
    else:
        # A command such as `ship` needs the extra of its own name.
        set_up(*[command] if command in extras and "--help" not in rest else [])
        # `wildkin` is not on the PATH, so its hints must say what the user typed.
        os.environ["WILDKIN_COMMAND"] = shlex.join([sys.orig_argv[0], sys.argv[0]])
        hand_over("wildkin", arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
