"""Scenarios past each limit. `print_refusals` tries them all, under caps on its process."""

import json
import struct
import sys
import zlib
from pathlib import Path

from wildkin import WildkinError, load_scenario

MAX_MEMORY, MAX_CPU_SECONDS = 2**30, 30
LARGEST = "map = { width = 8192, height = 8192 }\nlimits.population = 5_000_000\n"
GENE, KIND = "genes.g# = { range = [0, 1] }", 'kinds.k# = { about = "" }'
CONFIGURE = '[[interventions]]\nminute = #\ncommand = "configure"\noverrides = {}'
VISIT = 'actions.#_visit = { verb = "visit", terrain = "#" }'


def times(count, line):
    return "".join(f"{line}\n".replace("#", str(number)) for number in range(count))


def circular():
    table = {}
    table["inner"] = [table]
    return table


# By name: what to lay over the wild, as TOML or as overrides, and words of its refusal.
CASES = {
    "a long file": ("# " + "x" * 1_000_000, "over 1,000,000 bytes"),
    "a key of 3,000 dots": ("a." * 3000 + "a = 1", "nested over 32"),
    "a key of 200,000 dots": ('"a".' * 200_000 + "a = 1", "nested over 32"),
    "a heading of dots": ("[" + "a . " * 200_000 + "a]", "nested over 32"),
    "lists in lists": ("a = " + "[" * 400_000, "nested over 32"),
    "tables in tables": ("a = " + "{a.a.a = " * 100 + "1" + "}" * 100, "nested over 32"),
    "an unclosed string": ('a = "' + '\\"' * 400_000, "not valid TOML"),
    "an unclosed list": ("a = [" + "1," * 100_000, "not valid TOML"),
    "an override of dots": ({"a." * 3000 + "a": 1}, "nested over 32"),
    "an override that holds itself": ({"map": circular()}, "nested over 32"),
    "many overrides": ({f"genes.g{n}": {} for n in range(10_001)}, "over 10,000"),
    "a fault among many overrides": (
        {f"genes.g{n}": {"range": [0, 1]} for n in range(2000)},
        "The limit is 256",
    ),
    "a number of 5,000 digits": ({"map.width": 10**5000}, "from 8 to 8,192"),
    "a wide map": ("map.width = 8193", "from 8 to 8,192"),
    "a wide picture": ('map.heightmap = "wide.png"', "1 to 8,193"),
    "a large population": ("limits.population = 10_000_001", "to 10,000,000"),
    "founders by area": (LARGEST + "kinds.grazer.per_1000_tiles = 10_000", "Start with fewer"),
    "genes": (times(235, GENE), "The limit is 256"),
    "genes by kinds": (times(20_000, GENE) + times(97, KIND), "The limit is 256"),
    "kinds by genes": (times(10_000, GENE) + times(10_000, KIND), "The limit is 100"),
    "genes of one kind": (times(235, f"kinds.hunter.{GENE}"), "The limit is 256"),
    "interventions": (times(1001, CONFIGURE), "The limit is 1,000"),
    "changes of rules by kinds": (times(97, KIND) + times(51, CONFIGURE), "The limit is 5,000"),
    "genes by creatures": (
        "limits.population = 10_000_000\n" + times(100, GENE),
        "limits.population makes 1,350,000,000",
    ),
    "memories by creatures": (
        "limits.population = 10_000_000\nknowledge = { limited = true, slots = 32 }\n"
        + times(40, GENE),
        "at 107 each",
    ),
    "genes by births": (
        "limits.births_and_deaths = 10_000_000\n" + times(100, GENE),
        "limits.births_and_deaths makes",
    ),
    "genes by history": ("limits.history = 1_000_000\n" + times(200, GENE), "limits.history makes"),
    "food by area": (LARGEST + "foods.apple.per_1000_tiles = 1000", "foods makes"),
    "objects by area": (
        LARGEST + 'actions.nap.verb = "use"\nobjects.bed = {offers = "nap", per_1000_tiles = 1000}',
        "objects makes",
    ),
    "a spawner's rate": (
        "spawners.apple_tree = { interval = 0.1, drops = [100, 100] }",
        "spawners.apple_tree makes",
    ),
    "spawners by drops": (
        LARGEST + 'spawners.oak = { food = "apple", count = 1, drops = [0, 100] }',
        "the largest drop",
    ),
    "scent": (LARGEST + "scents.musk = {}\nair.cell = 1", "cells of scent"),
    "plots": (LARGEST + 'foods.cap.energy = 1\nfungi = { food = "cap", plot = 1 }', "plots"),
    "paths": (
        LARGEST + "\n".join(VISIT.replace("#", it) for it in ("grass", "thicket", "rock", "snow")),
        "tiles of paths",
    ),
    "a short tick": ("time.tick = 0.0009", "from 0.001"),
}


def _wide_png():
    """Only the start of one, which claims ten thousand million pixels."""

    def chunk(content):
        return struct.pack(f">I{len(content)}sI", len(content) - 4, content, zlib.crc32(content))

    header = b"IHDR" + struct.pack(">IIBBBBB", 100_000, 100_000, 16, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT")


def _refusal(folder, given):
    text, overrides = (given, None) if isinstance(given, str) else ("", given)
    (folder / "a.toml").write_bytes(f'extends = "wild"\n{text}'.encode())
    try:
        load_scenario(folder / "a.toml", overrides)
    except WildkinError as error:
        return str(error)
    return "It was accepted."


def print_refusals(folder):
    import resource

    resource.setrlimit(resource.RLIMIT_CPU, (MAX_CPU_SECONDS, MAX_CPU_SECONDS))
    if sys.platform != "darwin":  # which has no cap on memory
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    Path(folder, "wide.png").write_bytes(_wide_png())
    print(json.dumps({name: _refusal(Path(folder), given) for name, (given, _) in CASES.items()}))
