"""What does ten times the save cost, and how soon is an outsize one refused?

python -m benchmarks.saves
"""

import io
import tracemalloc
import zipfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from unittest.mock import patch

import numpy as np

import wildkin
from benchmarks.fuzz_files.mutations import members_of
from wildkin.commands import SetAbundance
from wildkin.storage import archive

TINY = {"map.width": 16, "map.height": 16}
MIB = 2**20


def cpu_seconds(work: Callable[[], object]) -> float:
    """The best of three."""
    times = []
    for _ in range(3):
        start = process_time()
        work()
        times.append(process_time() - start)
    return min(times)


def with_creatures(count: int) -> wildkin.World:
    return wildkin.World("wild", overrides=TINY | {"kinds.grazer.count": count})


def with_commands(count: int) -> wildkin.World:
    world = wildkin.World("wild", overrides=TINY)
    for _ in range(count):
        world.apply(SetAbundance(level=1))
    return world


def with_pack(species: int) -> wildkin.World:
    pack = with_creatures(100).fauna()
    pack["species"] = [pack["species"][0] | {"name": f"Hare {n}"} for n in range(species)]
    return wildkin.World("wild", overrides=TINY | {"fauna": pack})


def growth(path: Path) -> None:
    print("ten times the   to save   to load")
    for make, amount in ((with_creatures, 10_000), (with_commands, 5000), (with_pack, 10)):
        costs = []
        for world in (make(amount), make(10 * amount)):
            save, load = partial(world.save, path), partial(wildkin.load, path)
            costs.append(np.array([cpu_seconds(save), cpu_seconds(load)]))
        saving, loading = costs[1] / costs[0]
        print(f"{make.__name__:16}{saving:6.1f}x{loading:9.1f}x")


def spoil(path: Path, name: str, parts: Iterable[bytes], stated: int | None = None) -> None:
    """Write a sound save with one member replaced. `stated` is the size that its index gives."""
    wildkin.World("wild", overrides=TINY).save(path)
    members = members_of(path.read_bytes())
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as spoilt:
        for each, content in members.items():
            with spoilt.open(each, "w", force_zip64=True) as member:
                member.writelines(parts if each == name else [content])
        if stated:
            spoilt.getinfo(name).file_size = stated


def header(shape: tuple[int, ...]) -> bytes:
    file, layout = io.BytesIO(), {"descr": "<f4", "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(file, layout)
    return file.getvalue()


def refusals(path: Path) -> None:
    zeros, lists = [bytes(MIB)] * 256, [b"[],"] * (archive.MAX_JSON_VALUES // 2000 - 1)
    bombs = {
        "an index that states 17 GiB": ("state/genes.npy", [b""], 17 * 2**30),
        "a header that states 4 TB": ("state/genes.npy", [header((10**12, 1))]),
        "256 MiB of zeros as genes": ("state/genes.npy", [header((MIB, 64)), *zeros]),
        "256 MiB that states 1 KiB": ("world.json", zeros, 1024),
        "257 MiB of JSON": ("world.json", [*zeros, zeros[0]]),
        "JSON just past its values": ("commands.json", [b"[", b"".join(lists) * 1001, b"[]]"]),
        "JSON just within them": ("commands.json", [b"[", b"".join(lists) * 1000, b"[]]"]),
    }
    print("\nrefusing                       seconds    MiB")
    for about, bomb in bombs.items():
        spoil(path, *bomb)
        start = process_time()
        refuse(path)
        seconds = process_time() - start
        tracemalloc.start()
        with patch("wildkin.runtime.tables._LARGE", 2**62):  # or it would miss mapped tables
            refuse(path)
        print(f"{about:30}{seconds:8.2f}{tracemalloc.get_traced_memory()[1] / MIB:7.0f}")
        tracemalloc.stop()


def refuse(path: Path) -> None:
    with suppress(wildkin.WildkinError):
        wildkin.load(path)
        raise AssertionError("It was not refused.")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        growth(Path(folder) / "a.wildkin")
        refusals(Path(folder) / "a.wildkin")
