"""Every setting of a scenario, found from the schema, and other values for it."""

from typing import Any, Literal, NamedTuple, get_args, get_origin

from wildkin.scenario.fields import limits_of
from wildkin.scenario.reference import tables
from wildkin.scenario.schema import Biology

_WORLDLY = ("interventions", "challenge", "challenge.aims")  # a running world's are fixed


class Setting(NamedTuple):
    table: str
    name: str
    field: Any
    has_rows: bool

    def __str__(self):
        return f"{self.table}.{self.name}"

    @property
    def is_a_time(self):
        return "seconds" in self.field.description.lower() or self.name.endswith("half_life")

    def values(self, scenario):
        """By key, its value in each row and for each kind."""
        owners = {"": scenario}
        if self.table in Biology.model_fields:
            owners = {f"kinds.{kind}.": rules for kind, rules in scenario.biologies.items()}
        found = {}
        for prefix, owner in owners.items():
            table = getattr(owner, self.table)
            rows = (
                {f".{name}": row for name, row in table.items()} if self.has_rows else {"": table}
            )
            for name, row in rows.items():
                value = getattr(row, self.name)
                found[f"{prefix}{self.table}{name}.{self.name}"] = False if value is None else value
        return found

    def others(self, value, scenario):
        """Values to try in place of one, the longer or larger first. Some may be refused."""
        hint, (low, high) = self.field.annotation, limits_of(self.field) or (0, 1)
        if hint is bool:
            return [not value]
        if get_origin(hint) is Literal:
            return [it for it in get_args(hint) if it != value]
        if isinstance(value, dict):
            return [dict.fromkeys(value, high / 2)] if value else []
        if limits_of(self.field) is None:
            names = ["other", "#123456", *scenario.terrain, *scenario.foods, *scenario.needs]
            names += [*scenario.actions, *scenario.names("genes"), "toxin"]
            return [it for name in names for it in (name, [name]) if it != value]
        if isinstance(value, list | tuple):
            moved = [min(high, 2 * it + 1) if not isinstance(it, str) else high for it in value]
            return [
                it for it in (moved, [value[0], moved[-1]], [value[0]] * 2) if it != list(value)
            ]
        number = 1 if isinstance(value, str) else value
        tries = (3 * number + 1, (number + high) / 2, (number + low) / 2, [0.25, 0.5])
        return [it for it in tries if it != value and (isinstance(it, list) or low <= it <= high)]


SETTINGS = [
    Setting(table.name, name, field, table.most_rows is not None)
    for table in tables()
    if table.name not in _WORLDLY
    for name, field in table.settings.items()
]
