"""Killing a writer, again and again, until enough kills have landed inside writes."""

import multiprocessing
import os
import random
import sys
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.kills import writers
from benchmarks.kills.subjects import Runs, Saves, Sweeps
from wildkin.runtime.files import ABANDONED_SECONDS, DRAFTS

_LOOK_SECONDS = 0.0005
_MAX_TRIES = 30  # for each kill that must land

_processes = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
_processes.set_forkserver_preload([writers.__name__])


class Toll(NamedTuple):
    kills: int
    inside_writes: int
    drafts_left: int  # by the kills before the last, once they are old
    outcome: str


def drafts(folder: Path) -> set[Path]:
    """By os.walk, which doesn't mind a folder that vanishes."""
    paths = (Path(inner, name) for inner, _, names in os.walk(folder) for name in names)
    return {path for path in paths if path.match(DRAFTS)}


def kill_once(subject: Saves | Sweeps | Runs, fatal_write: int, dice: random.Random) -> bool | None:
    """Whether it landed inside a write, as a new draft proves. None if the work ended first."""
    earlier, seen = drafts(subject.folder), set[Path]()
    process = _processes.Process(target=subject.write, args=[subject.folder])
    process.start()
    try:
        while len(seen) < fatal_write and process.is_alive():
            time.sleep(_LOOK_SECONDS)
            seen |= drafts(subject.folder) - earlier
        time.sleep(dice.uniform(0, subject.write_seconds))
        assert not process.exitcode, "the writer failed"
    finally:
        process.kill()
        process.join()
    landed = bool(drafts(subject.folder) - earlier) if process.exitcode else None
    subject.inspect()
    return landed


def kill_inside_writes(subject: Saves | Sweeps | Runs, wanted: int, seed: int) -> Toll:
    dice, landings = random.Random(seed), list[bool | None]()
    while landings.count(True) < wanted:
        assert len(landings) < _MAX_TRIES * wanted, "the kills keep missing"
        landings.append(kill_once(subject, dice.randint(1, subject.most_writes), dice))
    old, long_ago = drafts(subject.folder), time.time() - 2 * ABANDONED_SECONDS
    for draft in old:
        os.utime(draft, (long_ago, long_ago))
    landings.append(kill_once(subject, subject.most_writes, dice))  # it lives to clear them
    kills, left = len(landings) - landings.count(None), len(old & drafts(subject.folder))
    return Toll(kills, landings.count(True), left, subject.conclude())
