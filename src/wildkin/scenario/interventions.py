"""Commands that a scenario gives itself, each at a set time, and perhaps again and again."""

from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict

from wildkin.commands import COMMANDS
from wildkin.runtime.errors import nearest, suggest
from wildkin.scenario.commands import BaseCommand, Meaning
from wildkin.scenario.fields import (
    LONG,
    Document,
    Maybe,
    Name,
    check_name,
    merged,
    require,
    setting,
)
from wildkin.scenario.limits import MAX_INTERVENTIONS
from wildkin.scenario.problems import SettingError

_TIMED = {name: command for name, command in COMMANDS.items() if command.timed}
_NOT_A_LIST = "must be a list of tables. Head each one [[interventions]], with double brackets."


class Intervention(Document):
    """A command that the world applies to itself at a set time, or at regular times. The command's
    own settings go beside these, as in level = 0.2."""

    model_config = ConfigDict(extra="allow")

    name: Maybe[Name] = setting(
        None, "For keys such as interventions.NAME.minute. Its place, from 0, serves too."
    )
    minute: float = setting(..., "When, in simulated minutes from the start.", (0, LONG))
    every: Maybe[float] = setting(
        None, "Minutes between repeats, at least one tick. By default, it comes once.", (0, LONG)
    )
    until: Maybe[float] = setting(
        None, "The last minute at which it may repeat. By default, it never stops.", (0, LONG)
    )
    command: str = setting(..., f"One of: {', '.join(_TIMED)}.")

    _change: BaseCommand  # made once, as every Configure has the whole timetable drawn up again

    @property
    def change(self) -> BaseCommand:
        return self._change

    def repeats_in_words(self) -> str:
        """Such as ", every 5 minutes until minute 60", to follow what it does."""
        if not self.every:
            return ""
        period = "minute" if self.every == 1 else f"{self.every:,g} minutes"
        return f", every {period}" + (
            "" if self.until is None else f" until minute {self.until:,g}"
        )

    def _check(self) -> None:
        if self.until is not None:
            require(self.every is not None, "until", "needs every. Give that, or leave this out.")
            problem = f"is before minute, which is {self.minute:g}. Make it later."
            require(self.until >= self.minute, "until", problem)
        check_name(self.command, _TIMED, "command", "command that can be timed")
        for key in self.model_extra or {}:
            known = [*Intervention.model_fields, *_TIMED[self.command].model_fields]
            if key not in known:
                hint = suggest(key, dict.fromkeys(known))
                raise SettingError((key,), f"is not a setting of {self.command}. {hint}")
        self._change = _TIMED[self.command](**(self.model_extra or {}))
        for key in self.change.given(Meaning.ID):
            problem = "can't be timed, as ids are not known before the run. Leave it out."
            raise SettingError((key,), problem)


def label_of(row: Any, place: int) -> str:
    name = row.get("name") if isinstance(row, dict) else getattr(row, "name", None)
    return name if isinstance(name, str) else str(place)


def _each_validated(rows: Any) -> list[Intervention]:
    """One at a time, so that a fault's key says which it is in."""
    if rows is False:
        return []
    if not isinstance(rows, list) or not all(row is False or isinstance(row, dict) for row in rows):
        raise ValueError(_NOT_A_LIST)
    rows = [row for row in rows if row is not False]
    if len(rows) > MAX_INTERVENTIONS:
        raise ValueError(f"has {len(rows):,} rows. The limit is {MAX_INTERVENTIONS:,}.")
    valid: dict[str, Intervention] = {}
    for place, row in enumerate(rows):
        label = label_of(row, place)
        require(label not in valid, f"interventions.{label}", "is there twice. Rename one.")
        try:
            valid[label] = Intervention(**row)
        except SettingError as error:
            slip = error.key[0] not in row and nearest(error.key[0], row)
            hint = f" Or is {slip} a slip for it?" if slip else ""
            raise SettingError(("interventions", label, *error.key), error.problem + hint) from None
    return list(valid.values())


Interventions = Annotated[list[Intervention], BeforeValidator(_each_validated)]


def check_periods(rows: list[Intervention], tick_seconds: float) -> None:
    for place, row in enumerate(rows):
        require(
            row.every is None or round(row.every * 60 / tick_seconds, 9) >= 1,
            f"interventions.{label_of(row, place)}.every",
            f"is shorter than a tick, which is {tick_seconds:g} seconds. It is in minutes: "
            f"raise it to {tick_seconds / 60:.12g} or more, or leave it out.",
        )


def edited(rows: Any, changes: dict[str, Any]) -> list[Any]:
    """Interventions with a table of changes laid over them, by name or place. False removes one."""
    require(
        isinstance(rows, list) and rows, "interventions", f"has none to change. It {_NOT_A_LIST}"
    )
    labels, result = [label_of(row, place) for place, row in enumerate(rows)], list(rows)
    places = {label: place for place, label in enumerate(labels)}
    places |= {str(place): place for place in range(len(rows))}
    first_removed = rows.index(False) if False in rows else len(rows)
    for label, change in changes.items():
        if label not in places:
            raise SettingError(
                ("interventions", label), f"does not exist. {suggest(label, labels)}"
            )
        require(
            not (label.isdecimal() and first_removed <= places[label]),
            f"interventions.{label}",
            "is unclear, as an earlier one is removed. Reach it by a name, or remove that last.",
        )
        row = result[places[label]]
        both_tables = isinstance(row, dict) and isinstance(change, dict)
        result[places[label]] = merged(row, change) if both_tables else change
    return result
