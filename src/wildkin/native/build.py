"""Compiles and links the library with Zig, which has a compiler and a linker for every target.

Nothing of Zig's own is linked in, so it never has to build a C runtime.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from importlib import metadata
from pathlib import Path

from wildkin.native import javascript, kernels
from wildkin.native.csharp.packages import write_packages
from wildkin.native.glue import glue
from wildkin.native.header import header
from wildkin.native.interface import FUNCTIONS
from wildkin.native.targets import Target
from wildkin.runtime.backend.cache import FOLDER
from wildkin.runtime.backend.export import exported
from wildkin.runtime.backend.export.wasm import without_branches
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import replacing, scratch_in, writing_to

_SOURCE = Path(__file__).with_name("c") / "wildkin.c"
# Without the last, a product and a sum might be rounded once, and worlds would differ by platform.
_FLAGS = "-g0", "-fno-stack-protector", "-fno-sanitize=all", "-ffp-contract=off"
_C_FLAGS = (
    "-O2",
    "-std=c11",
    "-ffreestanding",
    "-fno-strict-aliasing",
    "-fwrapv",
    "-fvisibility=hidden",
)
# LLVM would join the checks of two indexes into one test, which costs more than a branch for each.
_PLAIN_CHECKS = (
    *("-mllvm", "-simplifycfg-branch-fold-threshold=0"),
    *("-mllvm", "-disable-cgp-select2branch"),
)
# Checks lengthen a block, and LLVM copies only a short one to save testing something twice.
_ENGINE_FLAGS = "-O3", "-w", *_PLAIN_CHECKS, "-mllvm", "-jump-threading-threshold=30"
# WebAssembly runs faster with loops that are not unrolled, widened or turned into calls of memset.
_PLAIN_LOOPS = (
    *("-fno-unroll-loops", "-fno-vectorize", "-fno-slp-vectorize"),
    *("-mllvm", "-disable-loop-idiom-all"),
)
_OF_MSVCRT = "calloc", "free", "memcpy", "memmove", "memset"
_STACK_BYTES = 2**18  # in WebAssembly


def build(target: Target, folder: Path, say: Callable[[str], None]) -> Path:
    """Write the header and the library in a folder, and return the library's path."""
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
    library = link(target, engine_for(target, say), folder)
    with replacing(folder / "wildkin-LICENSE.txt") as draft:
        draft.write_text(
            metadata.distribution("wildkin").read_text("licenses/LICENSE") or "", "utf-8"
        )
    if target.system == "wasm":
        javascript.write_module(folder, say)
    else:
        write_packages(target, library, folder)
    return library


def engine_for(target: Target, say: Callable[[str], None]) -> Path:
    """Return the kernels' object code, which is kept with their cache."""
    path = FOLDER / f"native-{target.name}-{metadata.version('ziglang')}.o"
    if not path.exists():
        source = exported(kernels.exports, say)
        say(f"Compiling the engine for {target.name}, which takes a minute or two.")
        with writing_to(path), scratch_in(FOLDER) as scratch, replacing(path) as draft:
            loops = _PLAIN_LOOPS if target.system == "wasm" else ()
            if target.system == "wasm":
                text, source = source.read_text("utf-8"), scratch / "engine.ll"
                source.write_text(without_branches(text), "utf-8")
            _compile(target, scratch, source, "engine.o", *_ENGINE_FLAGS, *loops)
            shutil.copyfile(scratch / "engine.o", draft)
    return path


def link(target: Target, engine: Path, folder: Path) -> Path:
    with writing_to(folder), scratch_in(folder.absolute()) as scratch:
        for name, text in {"wildkin.h": header(), **glue()}.items():
            (scratch / name).write_text(text, "utf-8", newline="\n")
        _compile(target, scratch, _SOURCE, "plumbing.o", *_C_FLAGS, "-Wall", "-I.")
        made = _link(target, scratch, "plumbing.o", str(engine.absolute()))
        for name in ("wildkin.h", *made):
            with replacing(folder / name) as draft:
                shutil.copyfile(scratch / name, draft)
    return folder / target.file


def _compile(target: Target, scratch: Path, source: Path, made: str, *flags: str) -> None:
    machine = "-target", target.triple, f"-mcpu={target.processor}"
    position = () if target.system == "wasm" else ("-fPIC",)
    words = *machine, *position, *_FLAGS, *flags, "-c", str(source.absolute()), "-o", made
    _zig(scratch, "cc", *words)


def _link(target: Target, scratch: Path, *objects: str) -> tuple[str, ...]:
    """Returns the files that it made."""
    if target.system == "wasm":
        names = (f"--export=wk_{it.name}" for it in FUNCTIONS)
        stack = "--stack-first", "-z", f"stack-size={_STACK_BYTES}"
        _zig(scratch, "wasm-ld", "--no-entry", "-s", *stack, *names, *objects, "-o", target.file)
        return (target.file,)
    if target.system == "windows":
        # Every Windows has this C runtime.
        lines = "LIBRARY msvcrt.dll", "EXPORTS", *_OF_MSVCRT
        (scratch / "msvcrt.def").write_text("\n".join(lines), "utf-8")
        _zig(scratch, "dlltool", "-m", "i386:x86-64", "-d", "msvcrt.def", "-l", "msvcrt.lib")
        flags = "-dll", "-noentry", "-nodefaultlib", "-lldmingw", "-Brepro", "-implib:wildkin.lib"
        _zig(scratch, "lld-link", *flags, *objects, "msvcrt.lib", f"-out:{target.file}")
        return target.file, "wildkin.lib"
    shared = "-dynamic", "--name", "wildkin", "-target", target.triple, "-lc"
    bare = "-O", "ReleaseFast", "-fstrip", "-fno-compiler-rt", "-fno-ubsan-rt"
    whole = ("-z", "defs") if target.system == "linux" else ()
    _zig(scratch, "build-lib", *shared, *bare, *whole, *objects, f"-femit-bin={target.file}")
    return (target.file,)


def _zig(scratch: Path, *words: str) -> None:
    caches = dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), str(scratch / "zig"))
    command = [sys.executable, "-P", "-m", "ziglang", *words]
    done = subprocess.run(command, cwd=scratch, env=os.environ | caches, capture_output=True)
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()[-2000:]
        raise WildkinError(f"Zig failed, and no library was made. It said:\n{said}")
