"""Ways to spoil a file. Each returns the new file, and what it did in words."""

import io
import json
import math
import zipfile
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

import numpy as np

from wildkin.runtime.tables import fields_of

Spoilt = tuple[bytes, str]
Mutation = Callable[[bytes, Random], Spoilt]

_NUMBERS = (0, 1, -1, 2, 3, -2, 0.5, 1e-30, 31, 100, 10**6, 2**31, 2**62, 10**30, -1e30)
_VALUES = (*_NUMBERS, 10**400, math.nan, None, True, "", "x", "energy", "\ud800", [], [[]], {})
_TYPES = ("<f8", ">f4", "|O", "|i1", "|b1", "<U9", "|V0", [("id", "<i8")], [], 7)


def members_of(save: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(save)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(members: dict[str, bytes]) -> bytes:
    """With sound checksums, so that the damage gets past them."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def as_npy(rows: np.ndarray) -> bytes:
    file = io.BytesIO()
    np.save(file, rows)
    return file.getvalue()


def in_bytes(content: bytes, random: Random) -> Spoilt:
    start, length = random.randrange(len(content)), random.choice((1, 1, 1, 2, 8, len(content)))
    new = random.randbytes(random.choice((0, min(length, 8), min(length, 8))))
    return content[:start] + new + content[start + length :], f"{length} at {start} became {new!r}"


def in_json(content: bytes, random: Random) -> Spoilt:
    root = {"": json.loads(content)}
    holder, key, path = root, "", ""
    while isinstance(inner := holder[key], dict | list) and inner and random.random() < 0.93:
        holder, key = inner, random.choice(_keys(inner))
        path += f".{key}"
    if holder is not root and random.random() < 0.1:
        del holder[key]
        return json.dumps(root[""]).encode(), f"{path} was removed"
    is_number = isinstance(holder[key], int | float) and random.random() < 0.7
    sibling = holder[random.choice(_keys(holder))]
    holder[key] = random.choice(_NUMBERS if is_number else (*_VALUES, *[sibling] * 9))
    return json.dumps(root[""]).encode(), f"{path} became {holder[key]!r:.60}"


def _keys(holder: Any) -> list[Any]:
    return list(holder if isinstance(holder, dict) else range(len(holder)))


def in_header(content: bytes, random: Random) -> Spoilt:
    rows = np.load(io.BytesIO(content))
    header = np.lib.format.header_data_from_array_1_0(rows)
    shapes = [(), rows.shape[::-1], (*rows.shape, 1), (10**12, 0), (-1, *rows.shape[1:])]
    key, values = random.choice(
        [
            ("shape", [*shapes, (10**12, *rows.shape[1:])]),
            ("descr", _TYPES),
            ("fortran_order", [True]),
        ]
    )
    header[key], file = random.choice(values), io.BytesIO()
    np.lib.format.write_array_header_1_0(file, header)
    return file.getvalue() + rows.tobytes(), f"its {key} became {header[key]}"


def in_rows(content: bytes, random: Random) -> Spoilt:
    rows = np.atleast_1d(np.load(io.BytesIO(content)))
    name, change = random.choice(
        [
            ("lost a row", lambda: rows[1:]),
            ("lost all", lambda: rows[:0]),
            ("gained a row", lambda: np.concatenate([rows, rows[:1]])),
            ("were reversed", lambda: rows[::-1]),
            ("were zeroed", lambda: np.zeros_like(rows)),
        ]
    )
    return as_npy(change()), f"its rows {name}"


def odd_values(values: np.ndarray) -> list[Any]:
    """For a column: the ends of its type, and the numbers near which indexes go wrong."""
    if values.dtype.kind == "b":
        return [False, True]
    if values.dtype.kind == "f":
        return [0, -1, 1e-38, 0.9, 7, 5000, 1e18, -1e18, 3e38, -3e38, math.nan, math.inf]
    if values.dtype.kind == "S":
        return [b"", b"\xff", b"a\0b"]
    ends = np.iinfo(values.dtype)
    return [n for n in (-2, -1, 0, 1, 2, 3, 7, 33, 100, ends.min, ends.max) if n >= ends.min]


def in_field(content: bytes, random: Random) -> Spoilt:
    """One to three fields of one row, or of all."""
    rows, changes = np.atleast_1d(np.load(io.BytesIO(content))), []
    row = random.randrange(len(rows)) if len(rows) and random.random() < 0.7 else slice(None)
    for field, values in random.choices(list(fields_of(rows)), k=random.choice((1, 1, 2, 3))):
        own = [random.choice(values.ravel())] * 6 if values.size else []
        values[row] = value = random.choice(odd_values(values) + own)
        changes.append(f"{field} became {value}")
    return as_npy(rows), f"in row {row}, {', '.join(changes)}"


def of_save(save: bytes, random: Random) -> Spoilt:
    if random.random() < 0.08:
        return in_bytes(save, random)
    members = members_of(save)
    arrays = [name for name in members if name.endswith(".npy")]
    creatures = [name for name in arrays if name.endswith("creatures.npy")]
    documents = [name for name in members if name.endswith(".json")]
    mutation, names = random.choices(
        [
            (in_field, creatures),
            (in_field, arrays),
            (in_json, documents),
            (in_bytes, list(members)),
            (in_header, arrays),
            (in_rows, arrays),
        ],
        weights=(5, 5, 6, 2, 1, 1),
    )[0]
    name = random.choice(names)
    members[name], what = mutation(members[name], random)
    return zipped(members), f"{name}: {what}"


def of_pack(pack: bytes, random: Random) -> Spoilt:
    return (in_bytes if random.random() < 0.2 else in_json)(pack, random)


def every_field(save: bytes, ending: str = ".npy") -> Iterator[Spoilt]:
    """Each odd value in each column of each table whose name ends so, in all of its rows."""
    members = members_of(save)
    for name in (name for name in members if name.endswith(ending)):
        rows = np.atleast_1d(np.load(io.BytesIO(members[name])))
        for field, values in fields_of(rows) if rows.size else ():
            usual = values.copy()
            for value in odd_values(values):
                values[:] = value
                yield zipped(members | {name: as_npy(rows)}), f"{name}: {field} became {value}"
            values[:] = usual
