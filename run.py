#!/usr/bin/env python3
"""Run Wildkin from a checkout, setting up whatever is missing first.

python3 run.py play
python3 run.py test [PYTEST ARGUMENTS]
python3 run.py COMMAND ...               any `wildkin` command; try --help
"""

import hashlib
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PROJECT_INPUTS = (
    "pyproject.toml",
    "hatch_build.py",
    "src/wildkin/engine/codes.py",
    "src/wildkin/scenario/commands.py",
    "src/wildkin/sim/body/settings.py",
    "src/wildkin/server/protocol/**/*.py",
    "web/*.json",
    "web/*.ts",
    "web/*.html",
    "web/src/**/*.*",
)


def fingerprint(*patterns: str) -> str:
    hashed = hashlib.sha256(bytes(ROOT))
    for path in sorted(path for pattern in patterns for path in ROOT.glob(pattern)):
        if path.name != "protocol.ts":  # which the build writes
            hashed.update(path.read_bytes())
    return hashed.hexdigest()


def ensure(stamp: Path, wanted: str, doing: str, *steps: list[str]) -> None:
    """Run the steps, unless they were last run on these inputs."""
    if PYTHON.exists() and stamp.exists() and stamp.read_text("utf-8") == wanted:
        return
    print(doing, file=sys.stderr)
    for step in steps:
        # Standard output belongs to the command: it may be JSON.
        if subprocess.call(step, stdout=sys.stderr):
            sys.exit(f"Set-up failed at: {' '.join(step)}\nMend the cause above and run again.")
    stamp.write_text(wanted, "utf-8")


def set_up() -> None:
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    ensure(
        VENV / "requirements.sha256",
        fingerprint("requirements.txt"),
        f"Installing what Wildkin needs into {VENV}. This takes a minute, once.",
        [sys.executable, "-m", "venv", "--clear", str(VENV)],
        [*install, "--requirement", str(ROOT / "requirements.txt")],
    )
    ensure(
        VENV / "project.sha256",
        fingerprint(*PROJECT_INPUTS),
        "Building the game.",
        [*install, "--no-deps", "--no-build-isolation", "--editable", str(ROOT)],
        # Pip compiles what it installs, but not an editable project.
        [str(PYTHON), "-m", "compileall", "-q", str(ROOT / "src")],
    )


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
    set_up()
    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        hand_over("pytest", ["--numprocesses=auto", "--maxprocesses=4", *arguments[1:]])
    else:
        # `wildkin` is not on the PATH, so its hints must say what the user typed.
        os.environ["WILDKIN_COMMAND"] = shlex.join([sys.orig_argv[0], sys.argv[0]])
        hand_over("wildkin", arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
