"""The changes of settings that a running world refuses, and how it takes a gene's new range."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import ValidationError

from wildkin.scenario.fields import merged
from wildkin.scenario.layers import Layer, held_at, leaves, table_at
from wildkin.scenario.loci import fixed_heredity
from wildkin.scenario.overruled import AMOUNTS
from wildkin.scenario.problems import SettingError
from wildkin.scenario.schema import MAX_ROWS, Biology, Scenario, all_sections
from wildkin.sim.heredity.settings import Gene

# Settings that act only while a world is made. A change to one would silently do nothing.
_AT_GENESIS = {
    "terrain": ("elevation", "across", "share", "patch_size", "shape", "around", "width"),
    "foods": ("per_1000_tiles",),
    "spawners": ("per_1000_tiles", "per_1000_suited_tiles", "count", "at", "elevation", "terrain"),
    "objects": ("per_1000_tiles", "count", "at"),
    "kinds": ("per_1000_tiles", "count"),
}
_AMOUNTS = ("share", *AMOUNTS)


def fixed_changes(old: Scenario, new: Scenario) -> Iterator[str]:
    """Yield the keys of changes that a running world can't take."""
    yield from (f"map.{key}" for key, value in old.map if getattr(new.map, key) != value)
    if old.time.tick != new.time.tick:
        yield "time.tick"
    if new.challenge not in (old.challenge, None):  # it may be given up, but not made easier
        yield "challenge"
    for section, scope in all_sections(new):
        yield from section.fixed_changes(scope, old)
    yield from rows_lost(old, new)
    yield from fixed_heredity(old, new)
    for table, keys in _AT_GENESIS.items():
        for name, row in getattr(new, table).items():
            if was := getattr(old, table).get(name):
                changed = [key for key in keys if getattr(row, key) != getattr(was, key)]
            else:  # a new row is for commands to use, so it may not ask to be there from the start
                changed = [key for key in keys if key in _AMOUNTS and getattr(row, key)]
            yield from (f"{table}.{name}.{key}" for key in changed)


def rows_lost(old: Scenario, new: Scenario) -> Iterator[str]:
    for table in MAX_ROWS:
        was, now = (
            s.names(table) if table in Biology.model_fields else getattr(s, table)
            for s in (old, new)
        )
        yield from (f"{table}.{name}" for name in was if name not in now)


def with_starts_clipped(settings: dict[str, Any], changes: Sequence[Layer]) -> dict[str, Any]:
    """A gene's start follows its new range, as the living do, unless the changes set that too."""
    given = {key for layer in changes for key, _ in leaves(layer.settings)}
    shared, result = table_at(settings, ("genes",)), settings
    for owner in ((), *(("kinds", kind) for kind in table_at(settings, ("kinds",)))):
        for name, row in merged(shared, table_at(settings, (*owner, "genes"))).items():
            usual, own = ("genes", name, "start"), (*owner, "genes", name, "start")
            if given & {usual, own} or not (start := _clipped_start(row)):
                continue
            if start != list(held_at(result, own, held_at(result, usual, None)) or ()):
                change: Any = start
                for part in reversed(own):
                    change = {part: change}
                result = merged(result, change)
    return result


def _clipped_start(row: Any) -> list[float] | None:
    try:
        gene = Gene(**row)
    except (SettingError, ValidationError, TypeError):  # it is removed, or will be refused by name
        return None
    low, high = gene.range
    return [min(max(end, low), high) for end in gene.start] if gene.start else None
