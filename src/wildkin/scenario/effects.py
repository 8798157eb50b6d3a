"""Finds the settings that a user chose and that have no effect at any time in a run."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

from wildkin.scenario.fields import plain
from wildkin.scenario.hooks import Reason
from wildkin.scenario.layers import SHIPPED, Layer, held_at, leaves, leaves_of, table_at
from wildkin.scenario.overruled import AMOUNTS, unused_in
from wildkin.scenario.problems import Key, section_in
from wildkin.scenario.schema import Biology, Scenario
from wildkin.scenario.toml_file import read_toml

_MAX_NAMED = 3  # keys or reasons, in one message
_DRAWN_AT_ONCE = ("start", "levels", "relative_age")  # and also by a later Spawn

Reasons = tuple[Reason, ...]  # empty if the setting has an effect
_UNSET = object()


class Stage(NamedTuple):
    """The rules as a world begins with them, or as a `configure` leaves them."""

    scenario: Scenario
    key: str = ""  # of the intervention
    tick: int = 0
    overrides: Mapping[str, object] = {}


class Effects:
    def __init__(
        self, stages: Sequence[Stage], *, begun: bool = False, swept: bool = False
    ) -> None:
        self._stages, self._begun, self._swept = stages, begun, swept

    def overruling(self, key: Key) -> Reasons:
        """Why a setting has no effect."""
        if key[0] == "interventions":
            return self._of_intervention(".".join(key[:2]))
        for stage in self._stages[1:] if not self._begun else ():
            again = stage.tick == 0 and key in leaves_of(stage.overrides)
            if again and not _acts_at_once(stage.scenario, key):
                return (Reason(stage.key, "sets it again at minute 0"),)
        found = zip(self._stages, self._idle, strict=True)
        return _joined_if_all(_in_stage(stage.scenario, idle, key) for stage, idle in found)

    def of_change(self, stage: int, before: Scenario) -> dict[Key, Reasons]:
        """The settings that a `configure` changes to no effect."""
        later = Effects(self._stages[stage:], begun=True, swept=self._swept)
        now, overrides = self._stages[stage].scenario, leaves_of(self._stages[stage].overrides)
        idle = {}
        for key in overrides:
            was = _value(before, key)
            # A new row's settings are for what is to come, and a start must follow its range.
            needed = was is _NO_ROW or (key[-1] == "start" and (*key[:-1], "range") in overrides)
            if not needed and was != _value(now, key) and (reasons := later.overruling(key)):
                idle[key] = reasons
        return idle

    def _of_intervention(self, key: str) -> Reasons:
        for place, stage in enumerate(self._stages):
            if stage.key == key:
                later = Effects(self._stages[place:], begun=True, swept=self._swept)
                return _joined_if_all(map(later.overruling, leaves_of(stage.overrides)))
        return ()

    @cached_property
    def _idle(self) -> list[dict[str, Reason]]:
        return [
            unused_in(it.scenario, begun=self._begun, swept=self._swept, is_later=bool(it.key))
            for it in self._stages
        ]


def _acts_at_once(scenario: Scenario, key: Key) -> bool:
    """Return whether a setting acts before even an intervention at minute 0."""
    return key[-1] in (*_DRAWN_AT_ONCE, *getattr(_value(scenario, key[:-1]), "initial", ()))


def _in_stage(scenario: Scenario, idle: dict[str, Reason], key: Key) -> Reasons:
    """A shared setting has an effect if it has one on any kind."""
    if key[0] in Biology.model_fields:
        return _joined_if_all(
            _replaced(scenario, kind, key) or _in_stage(scenario, idle, ("kinds", kind, *key))
            for kind in scenario.kinds
        )
    outer = (".".join(key[:depth]) for depth in range(len(key), 0, -1))
    return next(((idle[it],) for it in outer if it in idle), ())


def _replaced(scenario: Scenario, kind: str, key: Key) -> Reasons:
    """Whether a kind has its own value for a shared setting, or has removed the row."""
    own = {key[0]: getattr(scenario.kinds[kind], key[0])}
    for depth in range(2, len(key) + 1):
        if not isinstance(held_at(own, key[:depth], {}), dict):
            words = "takes its place" if depth == len(key) else "is false"
            return (Reason(".".join(("kinds", kind, *key[:depth])), words),)
    return ()


def _joined_if_all(each: Iterable[Reasons]) -> Reasons:
    found: dict[Reason, None] = {}
    for reasons in each:
        if not reasons:
            return ()
        found |= dict.fromkeys(reasons)
    return tuple(found)


_NO_ROW = object()


def _value(scenario: Scenario, key: Key) -> object:
    value: object = scenario
    if key[0] == "kinds" and key[2:] and key[2] in Biology.model_fields:
        value, key = scenario.biologies.get(key[1]), key[2:]
    for part in key:
        if value is None or (isinstance(value, dict) and part not in value):
            return _NO_ROW
        value = value[part] if isinstance(value, dict) else getattr(value, part)
    return value


def messages(idle: Mapping[Key, Reasons]) -> list[str]:
    """One sentence for all the settings that have the same reasons."""
    by_reasons: dict[Reasons, list[str]] = {}
    for key, reasons in idle.items():
        by_reasons.setdefault(reasons, []).append(".".join(key))
    return [
        f"{_listed(keys)} {'has' if len(keys) == 1 else 'have'} no effect, as "
        f"{_listed([' '.join(reason).strip() for reason in reasons])}."
        for reasons, keys in by_reasons.items()
    ]


def _listed(parts: list[str]) -> str:
    if len(parts) > _MAX_NAMED + 1:
        parts = [*parts[:_MAX_NAMED], f"{len(parts) - _MAX_NAMED} more"]
    return " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))


def idle_choices(layers: Sequence[Layer], effects: Effects) -> dict[Key, Reasons]:
    """Return the user's settings that have no effect, less those that were only inherited or
    copied, and those that a later layer overrules."""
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
            if not reasons or overridden or _as_in_toml(value) in _unchosen(key, below):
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
    """Return whether a layer has a setting, for all kinds or for any one."""
    key = ("interventions",) if dotted.startswith("interventions.") else tuple(dotted.split("."))
    tables = (layer.settings, *table_at(layer.settings, ("kinds",)).values())
    return any(held_at(table, key, _UNSET) is not _UNSET for table in tables)


def _unchosen(key: Key, below: Sequence[Layer]) -> Iterator[Any]:
    """Yield the value that a setting had anyway, and those that `wildkin new` may have copied."""
    yield _as_in_toml(_inherited(key, below))
    if not below:
        yield from (_as_in_toml(held_at(settings, key, _UNSET)) for settings in _shipped())


@cache
def _shipped() -> list[dict[str, Any]]:
    return [read_toml(path, path.stem) for path in SHIPPED.glob("*.toml")]


def _default(key: Key) -> Any:
    if key[0] == "kinds" and key[2:] and key[2] in Biology.model_fields:
        key = key[2:]
    section = section_in(Scenario.model_fields[key[0]].annotation)
    field = section.model_fields.get(key[-1]) if section else None
    return field.default if field else None


def _as_in_toml(value: Any) -> Any:
    """Return a value as a TOML file would hold it."""
    return False if value is None else plain(value)
