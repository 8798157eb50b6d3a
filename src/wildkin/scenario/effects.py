"""Whether a setting has an effect at any time in a run, and what to say if it has none."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from wildkin.scenario.biology import Biology
from wildkin.scenario.hooks import Reason
from wildkin.scenario.layers import held_at, leaves_of
from wildkin.scenario.overruled import unused_in
from wildkin.scenario.problems import Key
from wildkin.scenario.schema import Scenario

_MAX_NAMED = 3  # keys or reasons, in one message
_DRAWN_AT_ONCE = ("start", "levels", "relative_age")  # and also by a later Spawn

Reasons = tuple[Reason, ...]  # empty if the setting has an effect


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
        return _if_all(_in_stage(stage.scenario, idle, key) for stage, idle in found)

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
                return _if_all(map(later.overruling, leaves_of(stage.overrides)))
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
        return _if_all(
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


def _if_all(each: Iterable[Reasons]) -> Reasons:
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
