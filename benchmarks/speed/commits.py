"""Running this tree and other commits, each in a process of its own.

A commit's compiled kernels are filed under a hash of its source, so later runs reuse them.
"""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from benchmarks.speed.timing import Match, Turn, take_turns

HERE = Path(__file__).parents[2]


@contextmanager
def checkout(commit: str) -> Iterator[Path]:
    archive = subprocess.run(
        ["git", "archive", commit, "src", "benchmarks"], cwd=HERE, capture_output=True, check=False
    )
    if archive.returncode:
        sys.exit(f"Can't read commit {commit}: {archive.stderr.decode().strip()}")
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        yield Path(folder)


@contextmanager
def python(tree: Path, code: str, *arguments: str, **settings: str) -> Iterator[subprocess.Popen]:
    """Run code with the `wildkin` of this tree and our own `benchmarks`."""
    path = filter(None, (str(tree / "src"), str(HERE), os.environ.get("PYTHONPATH")))
    with subprocess.Popen(
        [sys.executable, "-c", code, *arguments],
        cwd=HERE,
        env=os.environ | settings | {"PYTHONPATH": os.pathsep.join(path)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            yield process
        finally:
            process.kill()


class Runner:
    """A process that runs a job of runner.py. Calling it takes a turn."""

    def __init__(self, process: subprocess.Popen) -> None:
        self.process = process

    def __call__(self) -> Turn:
        print(file=self.process.stdin, flush=True)
        return Turn(*json.loads(self.reply()))

    def reply(self) -> str:
        if line := self.process.stdout.readline():
            return line
        sys.exit(f"A side of the comparison ended early, with status {self.process.wait()}.")


@contextmanager
def runners(trees: tuple[Path, ...], *job: Any) -> Iterator[list[Runner]]:
    """Start a job in each tree, and wait until all have made their worlds."""
    code = "from benchmarks.speed.runner import main; main()"
    with ExitStack() as stack:
        sides = [Runner(stack.enter_context(python(it, code, json.dumps(job)))) for it in trees]
        for side in sides:
            side.reply()
        yield sides


def against(tree: Path, *job: Any, rounds: int) -> Match:
    with runners((HERE, tree), *job) as (ours, theirs):
        return take_turns(ours, theirs, rounds)
