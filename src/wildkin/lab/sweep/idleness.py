"""Finds the keys of an experiment that have no effect in any of its settings."""

from itertools import combinations
from typing import Any

from wildkin.runtime.errors import WildkinError
from wildkin.scenario.effects import Effects, Reasons, messages
from wildkin.scenario.layers import leaves_of
from wildkin.scenario.loader import Resolved, warn_of
from wildkin.scenario.problems import Key


class Idleness:
    def __init__(self, settings: list[dict[str, Any]], base: Resolved) -> None:
        self._varied = {key: _differing([it[key] for it in settings], key) for key in settings[0]}
        for (one, ours), (other, theirs) in combinations(self._varied.items(), 2):
            if shared := [key for key in ours if key in theirs]:
                raise WildkinError(f"{one} and {other} both vary {'.'.join(shared[0])}. Drop one.")
        self._unproven: dict[Key, Reasons] = {
            key: () for keys in self._varied.values() for key in keys
        }
        self._fixed = {key: it for key, it in base.idle().items() if key not in self._unproven}

    def see(self, setting: Resolved) -> None:
        """Acquit the keys that have an effect in this setting."""
        effects = Effects(setting.stages, swept=True)
        self._unproven = {key: it for key in self._unproven if (it := effects.overruling(key))}
        if self._fixed:
            still = setting.idle()
            self._fixed = {key: it for key, it in self._fixed.items() if key in still}

    def report(self) -> None:
        """Refuse a varied key that can't make a difference, and warn of the rest."""
        for varied, keys in self._varied.items():
            if keys and all(key in self._unproven for key in keys):
                why = " ".join(messages({key: self._unproven[key] for key in keys}))
                raise WildkinError(f"{why} So a sweep of {varied} would show only chance.")
        warn_of(self._fixed | self._unproven)


def _differing(values: list[Any], dotted: str) -> list[Key]:
    """The key itself or, if its values are tables, the keys inside them that differ."""
    if not any(isinstance(value, dict) for value in values):
        return list(leaves_of({dotted: None}))
    tables = [leaves_of({dotted: value}) for value in values]
    keys = dict.fromkeys(key for table in tables for key in table)
    return [key for key in keys if any(it.get(key) != tables[0].get(key) for it in tables)]
