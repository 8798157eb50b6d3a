"""Rows filed under keys, in linked lists. Filing a row, or filing it anew, takes constant time.

Rows and keys are stored plus 1, so that zeros are empty lists. Outside, -1 stands for none.
"""

import numpy as np

from wildkin.runtime.backend import inlined
from wildkin.runtime.backend.bundle import Bundle
from wildkin.runtime.tables import Array, Int32, Table, table, zeros


class Link:
    key: Int32
    before: Int32
    after: Int32


class Chains(Bundle):
    filed: Array  # one number: so many of the first rows are known to be under their present keys
    heads: Array  # [key]
    links: Table[Link]  # [row]


def new_chains(keys: int, capacity: int) -> Chains:
    return Chains(np.zeros(1, np.int64), zeros(keys, np.int32), table(Link, capacity))


@inlined
def file(chains: Chains, row: int, key: int) -> None:
    link = chains.links[row]
    if link.key == key + 1:
        return
    if link.before:
        chains.links[link.before - 1].after = link.after
    elif link.key:
        chains.heads[link.key - 1] = link.after
    if link.after:
        chains.links[link.after - 1].before = link.before
    link.key, link.before, link.after = key + 1, 0, 0
    if key >= 0:
        link.after, chains.heads[key] = chains.heads[key], row + 1
        if link.after:
            chains.links[link.after - 1].before = row + 1


@inlined
def first(chains: Chains, key: int) -> int:
    return int(chains.heads[key]) - 1


@inlined
def after(chains: Chains, row: int) -> int:
    return int(chains.links[row].after) - 1
