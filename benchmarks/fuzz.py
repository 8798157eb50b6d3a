"""Can a forged file, a wild argument or a refusal of memory make the native library do harm?

python -m benchmarks.fuzz [--seconds 60] [--valgrind | --wasm] [--first 0]

Each run forges a tiny world that has every feature, and mends its checksum. fuzz.c then opens it,
runs ticks and commands, reads every table, and saves it. It needs Linux and `cc`. With --wasm, the
module runs it in Wasmtime, with fewer commands.
"""

import argparse
import itertools
import math
import random
import signal
import struct
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import wildkin
from tests.native.baking import baked, parts_of, sealed
from tests.native.hosts import EVERYWHERE, Hosted, Refused, WebAssembly, text
from tests.staging import MENAGERIE
from wildkin import commands as c
from wildkin.native.build import build
from wildkin.native.interface import TABLES, Status
from wildkin.native.members import members, sample
from wildkin.native.ranges import scalar_fields
from wildkin.native.targets import TARGETS, target_named

FAULT, SLOW = "fault", "slow"
MILLISECONDS = 5000  # of CPU time, past which a run is slow. A usual one takes 2.
_NOT_OPENED = 100  # as in fuzz.c
_MODULE_BYTES = 2**26
_HEAD, _ENTRY = 64, 80  # bytes
_VALGRIND = (
    *("valgrind", "--quiet", "--error-exitcode=1", "--exit-on-first-error=yes"),
    *("--leak-check=full", "--soname-synonyms=somalloc=nouserintercepts"),
)
_REALS = 0, -1, 0.5, 2, 1e-30, 1e-6, 300, 1e5, 1e9, 1e18, 1e30, -1e5, -1e30, math.inf, math.nan
_WHOLES = 0, 1, 2, -1, -2, 100, 30_000, 2**24, 2**31 - 1, 2**31, 2**40, 2**63 - 1, 2**63


def tiny_world() -> bytes:
    """Its logs are so short, and so often written, that a run fills them.

    Its interventions need a table that it lacks, and more rows than it has.
    """
    due = [
        {"minute": 3.1 / 60, "command": "make_noise", "x": 8, "y": 7},
        {"minute": 3.4 / 60, "command": "spawn", "kind": "orphib", "x": 8, "y": 7, "count": 70},
        {"minute": 3.6 / 60, "command": "set_sea_level", "level": 0.2},
    ]
    overrides = {"time.history_interval": 0.3, "interventions": due}
    world = wildkin.World(MENAGERIE, 1, overrides=overrides)
    world.apply(c.PlaceActor(name="a", x=8, y=7))
    world.apply(c.BuildFence(fence="hurdle", x=4, y=4, to_x=9, to_y=4))
    world.step(30)
    return baked(world, 150, history=4, census=12, births_and_deaths=8, events=16)


class _Table(NamedTuple):
    path: str
    dtype: np.dtype[Any]
    axes: int
    entry: bytes
    content: bytes


class Forger:
    def __init__(self, content: bytes) -> None:
        self._head, self._tables, start = content[:_HEAD], [], _HEAD
        for it, (_, values) in zip(members(sample()), parts_of(content).values(), strict=True):
            entry = content[start : start + _ENTRY]
            self._tables.append(
                _Table(it.path, values.dtype, it.rows.ndim, entry, values.tobytes())
            )
            start += _ENTRY + values.nbytes + -values.nbytes % 8
        self._fields = [
            (place, *field)
            for place, it in enumerate(self._tables)
            for field in scalar_fields(it.dtype)
            if it.content and field[2].kind in "fiub"
        ]

    def forged(self, number: int) -> tuple[bytes, str]:
        """Return a file, which depends only on the number, and what was done to it."""
        dice, tables, head = random.Random(number), [*self._tables], bytearray(self._head)
        ways = self._change_a_field, self._reshape, self._change_an_entry, self._change_bytes
        done = [
            way(dice, tables) for way in dice.choices(ways, (15, 2, 1, 2), k=dice.randint(1, 3))
        ]
        rest = b"".join(it.entry + it.content + bytes(-len(it.content) % 8) for it in tables)
        if dice.random() < 0.01:
            head[24:], rest = dice.randbytes(_HEAD - 24), rest[: dice.randrange(len(rest))]
        elif dice.random() < 0.01:
            rest = rest[: dice.randrange(len(rest))]
        struct.pack_into("<q", head, 16, _HEAD + len(rest))
        return sealed(head + rest), "; ".join(done)

    def _change_a_field(self, dice: random.Random, tables: list[_Table]) -> str:
        """In one row, or in all."""
        place, name, offset, dtype, count = dice.choice(self._fields)
        table = tables[place]
        rows = np.frombuffer(bytearray(table.content), np.uint8).reshape(-1, table.dtype.itemsize)
        values = rows[:, offset : offset + count * dtype.itemsize].view(dtype)
        value = dice.choice(_REALS if dtype.kind == "f" else _WHOLES)
        given = np.array(value if dtype.kind == "f" else np.uint64(value % 2**64)).astype(dtype)
        if values.size:
            one = dice.randrange(len(values)), dice.randrange(count)
            values[dice.choice((one, ...))] = given
        tables[place] = table._replace(content=rows.tobytes())
        return f"{table.path}.{name}".rstrip(".") + f" = {given}"

    def _reshape(self, dice: random.Random, tables: list[_Table]) -> str:
        """With as many rows and bytes as its new shape needs."""
        table = tables[place := dice.randrange(len(tables))]
        *shape, rows, _ = struct.unpack_from("<6q", table.entry)
        axis, is_whole = dice.randrange(table.axes), rows == shape[0] > 0
        old = abs(shape[axis]) % 1000
        shape[axis] = dice.choice((0, 1, max(0, old - 1), old + 1, 2 * old, 10**5, 2**28))
        if shape[axis] == 2**28:  # which takes no bytes, if another axis has no length
            shape[dice.randrange(table.axes)] = 0
        rows = shape[0] if is_whole else rows
        size = rows * math.prod(shape[1 : table.axes]) * table.dtype.itemsize
        if 0 <= size < 10**6:
            tables[place] = table._replace(
                entry=struct.pack("<6q", *shape, rows, size) + table.entry[48:],
                content=np.resize(np.frombuffer(table.content, np.uint8), size).tobytes(),
            )
        return f"the shape of {table.path} = {shape[: table.axes]}"

    def _change_an_entry(self, dice: random.Random, tables: list[_Table]) -> str:
        table = tables[place := dice.randrange(len(tables))]
        tables[place] = table._replace(entry=_spoiled(dice, table.entry, 1))
        return f"a byte of the entry of {table.path}"

    def _change_bytes(self, dice: random.Random, tables: list[_Table]) -> str:
        table = tables[place := dice.choice(self._fields)[0]]
        tables[place] = table._replace(content=_spoiled(dice, table.content, 4))
        return f"bytes of {table.path}"


def _spoiled(dice: random.Random, content: bytes, count: int) -> bytes:
    changed = bytearray(content)
    for _ in range(count if content else 0):
        changed[dice.randrange(len(content))] = dice.choice((0, 1, 128, 255, dice.randrange(256)))
    return bytes(changed)


def compiled_host(library: Path, folder: Path) -> Path:
    sizes = {"double": 8, "float": 4, "int64": 8, "int8": 1}
    columns = (
        f"READ({of.code}, {it.code}, {sizes[it.type]})\n" for of in TABLES for it in of.fields
    )
    (folder / "columns.h").write_text("".join(columns), "utf-8")
    home, source = library.absolute().parent, Path(__file__).with_suffix(".c")
    paths = f"-I{folder}", f"-I{home}", f"-L{home}", f"-Wl,-rpath,{home}"
    subprocess.run(
        ["cc", "-g", "-O1", source, *paths, "-lwildkin", "-o", folder / "fuzz"], check=True
    )
    return folder / "fuzz"


class Host:
    """The process of fuzz.c. A fault ends it, and the next run starts another."""

    def __init__(self, program: Path, valgrind: bool = False) -> None:
        self._command = [*_VALGRIND * valgrind, str(program)]
        self._milliseconds = MILLISECONDS * (10 if valgrind else 1)
        self._process: Any = None
        self.allocations = 0  # in the last run

    def run(self, content: bytes, seed: int, refused: range = range(0)) -> str:
        """Return how it ended. `refused` counts the library's allocations from 1."""
        pipe = subprocess.PIPE
        self._process = self._process or subprocess.Popen(self._command, stdin=pipe, stdout=pipe)
        numbers = len(content), seed, self._milliseconds, refused.start, refused.stop
        self._process.stdin.write(struct.pack("<5q", *numbers) + content)
        self._process.stdin.flush()
        if not (line := self._process.stdout.readline()):
            return SLOW if self.close() == -signal.SIGPROF else FAULT
        status, self.allocations = map(int, line.split())
        return ("not opened", "played")[status < _NOT_OPENED] + f": {Status(status % 100).name}"

    def close(self) -> int:
        """Return its exit status, which under valgrind tells of leaks."""
        process, self._process = self._process, None
        if process:
            process.communicate()
        return process.returncode if process else 0


class ModuleHost:
    """One instance for all runs. A stray write need not trap, so it also holds a sound world."""

    def __init__(self, module: Path, sound: bytes) -> None:
        self._module, self._sound = module, sound
        self._begin()

    def _begin(self) -> None:
        self._library = WebAssembly(self._module, _MODULE_BYTES)
        self._bystander = Hosted(self._library, self._sound)
        self._saved = self._bystander.save()

    def run(self, content: bytes, seed: int) -> str:
        import wasmtime

        start = time.process_time()
        with suppress(wasmtime.Trap):
            outcome = self._play(content, random.Random(seed))
            if self._bystander.save() == self._saved:
                return SLOW if time.process_time() - start > MILLISECONDS / 1000 else outcome
        self._begin()
        return FAULT

    def _play(self, content: bytes, dice: random.Random) -> str:
        try:
            world = Hosted(self._library, content)
        except Refused as refused:
            return f"not opened: {refused.status.name}"
        for _ in range(6):
            id, x, y = dice.randrange(40), dice.uniform(0, 14), dice.uniform(0, 14)
            for name, *given in (
                ("frame", *EVERYWHERE, 7),
                ("step", 2),
                ("inspect", id),
                dice.choice((("hurt", id, 0.6, text("a")), ("move", id, x, y))),
                dice.choice((("block", x, y, 2.0, 2.0), ("place_food", 0, x, y, 4.0, 0))),
                ("spawn", dice.randrange(3), x, y, dice.randrange(30), math.nan, *[0] * 6, -1),
            ):
                with suppress(Refused):
                    world.call(name, *given)
        try:
            world.save()
        except Refused as refused:
            return f"played: {refused.status.name}"
        return "played: OK"

    def close(self) -> int:
        return 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--valgrind", action="store_true", help="it sees more, in far fewer runs")
    how.add_argument("--wasm", action="store_true", help="fuzz the WebAssembly module")
    parser.add_argument("--first", type=int, default=0, help="the number of the first run")
    parser.add_argument("--library", type=Path, help="one that is built already")
    asked = parser.parse_args()
    forger, counts = Forger(sound := tiny_world()), Counter[str]()
    with tempfile.TemporaryDirectory() as scratch:
        target = TARGETS["wasm"] if asked.wasm else target_named(None)
        library = asked.library or build(target, Path(scratch), print)
        if asked.wasm:
            bare = watched = ModuleHost(library, sound)
        else:
            program = compiled_host(library, Path(scratch))
            bare, watched = Host(program), Host(program, True)
        end = time.monotonic() + asked.seconds
        for number in itertools.count(asked.first):
            content, done = forger.forged(number)
            start, outcome = time.monotonic(), bare.run(content, number)
            if asked.valgrind and outcome != FAULT and time.monotonic() - start < 0.1:
                outcome = watched.run(content, number)
            if outcome in (FAULT, SLOW):
                print(f"run {number}, {outcome}: {done}", flush=True)
            counts[outcome] += 1
            if time.monotonic() > end:
                break
        counts[FAULT] += bool(bare.close()) + bool(watched.close())
    print(f"{counts.total():,} runs")
    for outcome, count in counts.most_common():
        print(f"{count:>9,} {outcome}")
    sys.exit(counts[FAULT] > 0)


if __name__ == "__main__":
    main()
