"""The overrides that carry an edit of a scenario's file over to a running world."""

from collections.abc import Iterator
from typing import Any

from wildkin.runtime.errors import WildkinError
from wildkin.scenario.layers import depth_held, held_at, leaves
from wildkin.scenario.problems import Key
from wildkin.scenario.schema import Biology, Scenario
from wildkin.sim.land.settings import BLOCKED

_ORDERED = ("seasons", "plants", "terrain")  # the tables in which a row's place has a meaning


def overrides_between(old: Scenario, new: Scenario, running: Scenario) -> dict[str, Any]:
    """`running` had the `old` settings, and may have changes of its own, which are left alone."""
    _require_order(old, new, running)
    found = {}
    before, after = (it.model_dump(mode="json") for it in (old, new))
    for key, value in _differences(before, after):
        if not (_is_kinds_own(key) and depth_held(after, key) < len(key)):
            found[key] = value
    for kind in (it for it in new.kinds if it in old.kinds and it in running.kinds):
        found |= {("kinds", kind, *key): it for key, it in _released(kind, old, new, running)}
    return {".".join(key): value for key, value in found.items()}


def _require_order(old: Scenario, new: Scenario, running: Scenario) -> None:
    """An override leaves a row in its place, and puts a new one last."""
    for table in _ORDERED:
        had, has, holds = (list(getattr(it, table)) for it in (old, new, running))
        after = dict.fromkeys(holds + [it for it in has if it not in had])
        wanted = [it for it in has if it in after and it != BLOCKED]
        if had != has and wanted != (got := [it for it in after if it in wanted]):
            moved = next(a for a, b in zip(wanted, got, strict=True) if a != b)
            raise WildkinError(
                f"{table}.{moved} can't take that place, as the order of {table} is fixed once a "
                "world has begun. Keep the order and put new rows last, or start a new world."
            )


def _differences(old: Any, new: Any, key: Key = ()) -> Iterator[tuple[Key, Any]]:
    if isinstance(old, dict) and isinstance(new, dict):
        for name in {**old, **new}:
            if name not in new:
                yield (*key, name), False
            elif name not in old:
                yield (*key, name), new[name]
            else:
                yield from _differences(old[name], new[name], (*key, name))
    elif old != new:
        yield key, new


def _is_kinds_own(key: Key) -> bool:
    return key[0] == "kinds" and len(key) > 2 and key[2] in Biology.model_fields


def _released(
    kind: str, old: Scenario, new: Scenario, running: Scenario
) -> Iterator[tuple[Key, Any]]:
    """The settings that a kind no longer has for itself in the file.

    An override can't take a kind's own setting away. So it is given the value that the kind would
    have without it, now and whenever that value changes.
    """
    tables = set(Biology.model_fields)
    had, has, holds = (it.kinds[kind].model_dump(include=tables) for it in (old, new, running))
    was, due, now = (it.biologies[kind].model_dump(mode="json") for it in (old, new, running))
    for key, _ in leaves(holds):
        if depth_held(has, key) == len(key):
            continue
        is_released = depth_held(had, key) == len(key)
        place = key[: depth_held(due, key) + 1]  # or that of the row which has gone
        then, value, present = (held_at(it, place, False) for it in (was, due, now))
        if value != present and (is_released or present == then):
            yield place, value
