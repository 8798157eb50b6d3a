"""The species tree as Newick text."""

from collections import defaultdict
from typing import Any

import numpy as np

from wildkin.lab.measures.source import Source, open_past


def newick(source: Source) -> str:
    """A tip for every species, where it ended or at the present. Lengths are in seconds.

    A parent's branch forks wherever a daughter appeared. The founding species all hang from a
    root at time 0, which has the scenario's name.
    """
    world = open_past(source).world
    species = world.species().to_dicts()
    daughters: dict[int | None, list[tuple[float, str]]] = defaultdict(list)  # the latest first
    for each in reversed(species):  # a daughter's id is higher than its parent's
        start = 0 if each["parent"] is None else each["appeared"]
        end = world.time if each["extinct"] is None else each["extinct"]
        node, notes = _quoted(each["name"]), _notes(each)
        for fork, daughter in daughters.pop(each["id"], []):
            node, notes, end = f"({node}:{_seconds(end - fork)}{notes},{daughter})", "", fork
        daughters[each["parent"]].append((start, f"{node}:{_seconds(end - start)}{notes}"))
    founders = ",".join(text for _, text in reversed(daughters[None]))
    return f"({founders}){_quoted(world.scenario.name)};\n"


def _quoted(name: str) -> str:
    """A label, which is of one line."""
    return "'{}'".format(" ".join(name.split()).replace("'", "''"))


def _notes(each: dict[str, Any]) -> str:
    """Write notes in New Hampshire Extended. A kind's name needs no quoting there."""
    notes = {
        "id": each["id"],
        "kind": each["kind"],
        "appeared": _seconds(each["appeared"]),
        "population": each["population"],
    }
    if each["merged_into"] is not None:
        notes["merged_into"] = each["merged_into"]
    return f"[&&NHX:{':'.join(f'{key}={value}' for key, value in notes.items())}]"


def _seconds(time: float) -> str:
    return np.format_float_positional(time, precision=6, trim="-")
