"""The settings that a user chose, as against those that were inherited, left alone or copied."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from wildkin.scenario.biology import Biology
from wildkin.scenario.effects import Effects, Reasons
from wildkin.scenario.fields import plain
from wildkin.scenario.hooks import Reason
from wildkin.scenario.layers import SHIPPED, Layer, held_at, leaves, table_at
from wildkin.scenario.overruled import AMOUNTS
from wildkin.scenario.problems import Key, section_in
from wildkin.scenario.schema import Scenario
from wildkin.scenario.toml_file import read_toml

_UNSET = object()


def idle_choices(layers: Sequence[Layer], effects: Effects) -> dict[Key, Reasons]:
    """The choices that have no effect. One that a later layer overrules is just overridden."""
    idle = {}
    for place, layer in enumerate(layers):
        below, above = layers[:place], layers[place + 1 :]
        # Overrides are given together, in no order of importance.
        later = [] if layer.origin == "override" else above
        for key, value in leaves(layer.settings) if layer.is_users else ():
            if any(held_at(it.settings, key, _UNSET) is not _UNSET for it in above):
                continue
            reasons = effects.overruling(key) if key[0] != "interventions" else ()
            overridden = any(_sets(it, reason.by) for it in later for reason in reasons)
            if not reasons or overridden or _alike(value) in _unchosen(key, below):
                reasons = _still_placed(key, layers, place)
            if reasons:
                idle[key] = reasons
    return idle


def _still_placed(key: Key, layers: Sequence[Layer], place: int) -> Reasons:
    """A row's amounts add up, so setting to 0 one that was 0 already takes nothing away."""
    if len(key) != 3 or key[2] not in AMOUNTS:
        return ()
    if _inherited(key, layers[:place]) or _inherited(key, layers):
        return ()
    others = [(*key[:2], name) for name in AMOUNTS if name != key[2]]
    together = [
        it for n, it in enumerate(layers) if n >= place or it.origin == layers[place].origin
    ]
    if any(
        held_at(it.settings, other, _UNSET) is not _UNSET for it in together for other in others
    ):
        return ()
    return tuple(Reason(".".join(it), "is added to it") for it in others if _inherited(it, layers))


def _inherited(key: Key, below: Sequence[Layer]) -> Any:
    values = (held_at(layer.settings, key, _UNSET) for layer in reversed(below))
    return next((it for it in values if it is not _UNSET), _default(key))


def _sets(layer: Layer, dotted: str) -> bool:
    """For all kinds, or for any one."""
    key = ("interventions",) if dotted.startswith("interventions.") else tuple(dotted.split("."))
    tables = (layer.settings, *table_at(layer.settings, ("kinds",)).values())
    return any(held_at(table, key, _UNSET) is not _UNSET for table in tables)


def _unchosen(key: Key, below: Sequence[Layer]) -> Iterator[Any]:
    """The value that it would have had anyway, or those that `wildkin new` may have copied."""
    yield _alike(_inherited(key, below))
    if not below:
        yield from (_alike(held_at(settings, key, _UNSET)) for settings in _shipped())


@cache
def _shipped() -> list[dict[str, Any]]:
    return [read_toml(path, path.stem) for path in SHIPPED.glob("*.toml")]


def _default(key: Key) -> Any:
    if key[0] == "kinds" and key[2:] and key[2] in Biology.model_fields:
        key = key[2:]
    section = section_in(Scenario.model_fields[key[0]].annotation)
    field = section.model_fields.get(key[-1]) if section else None
    return field.default if field else None


def _alike(value: Any) -> Any:
    """As a file would have it."""
    return False if value is None else plain(value)
