"""Turns a failed validation into one sentence that names the key and the mend."""

import json
import re
from collections.abc import Iterator
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError

from wildkin.runtime.errors import WildkinError, nearest, suggest

Key = tuple[str, ...]

DECIMAL_POINT = "Write decimals with a point, and no commas in a number."
_EXPECTED = {
    "bool_type": "true or false",
    "dict_type": "a table",
    "finite_number": "a finite number",
    "float_type": "a number",
    "int_type": "a whole number",
    "list_type": "a list",
    "model_type": "a table",
    "string_type": "text in quotes",
}


class SettingError(WildkinError):
    """A fault at one key. Whoever knows where the key came from adds that."""

    def __init__(self, key: Key, problem: str) -> None:
        super().__init__(key, problem)
        self.key, self.problem = key, problem

    def __str__(self) -> str:
        return f"{'.'.join(self.key)} {self.problem}".lstrip()


def show(value: Any) -> str:
    """A value as the user would have typed it, cut short if long."""
    try:
        text = json.dumps(value, ensure_ascii=False, default=str, skipkeys=True)
    except ValueError:  # Python won't write a number of thousands of digits
        return "one so large"
    return text if len(text) <= 60 else f"{text[:57]}..."


def number_hint(value: Any) -> str:
    """The mend for a number that was written as text; nothing for any other value."""
    is_number = isinstance(value, str) and re.fullmatch(r"[-+]?\d[\d.,]*", value)
    return " Write a number with no quotes, and with a point for decimals." if is_number else ""


def section_in(annotation: Any) -> type[BaseModel] | None:
    """The section that a setting holds, alone or as the rows of a table."""
    for candidate in (annotation, *get_args(annotation)):
        if isinstance(candidate, type) and issubclass(candidate, BaseModel):
            return candidate
    return None


def first_fault(error: ValidationError) -> Any:
    # A misspelt key also leaves the right one missing; the misspelling is the cause.
    return min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")


def first_problem(error: ValidationError, schema: type[BaseModel]) -> SettingError:
    fault = first_fault(error)
    key = tuple(part for part in fault["loc"] if isinstance(part, str) and part != "[key]")
    given = show(fault["input"])
    match fault["type"]:
        case "extra_forbidden":
            problem = f"is not a setting. {_where_instead(key, schema)}"
        case "missing":
            field = _section_at(key[:-1], schema).model_fields[key[-1]]
            problem = f"is missing. Add it: {field.description}"
        case "value_error":
            problem = str(fault["ctx"]["error"])
        case "literal_error":
            problem = f"must be {fault['ctx']['expected']}, not {given}."
        case "union_tag_invalid":
            tag, tags = fault["ctx"]["tag"][:60], re.findall(r"\w+", fault["ctx"]["expected_tags"])
            problem = f"can't be {show(tag)}. {suggest(tag, tags)}"
        case kind if kind in _EXPECTED:
            problem = f"must be {_EXPECTED[kind]}, not {given}.{number_hint(fault['input'])}"
        case _:
            problem = f"can't be {given}: {fault['msg']}."
    return SettingError(key, problem)


def _section_at(key: Key, schema: type[BaseModel]) -> type[BaseModel]:
    parts = iter(key)
    for part in parts:
        annotation = schema.model_fields[part].annotation
        schema = section_in(annotation) or schema
        if get_origin(annotation) is dict:
            next(parts, None)  # the row's name
    return schema


def _dotted_keys(schema: type[BaseModel]) -> Iterator[tuple[str, str]]:
    """Each setting of the schema's single sections: its own name and its whole key."""
    for name, field in schema.model_fields.items():
        section = section_in(field.annotation)
        if section is not None and not get_args(field.annotation):
            yield from ((inner, f"{name}.{inner}") for inner in section.model_fields)


def _where_instead(key: Key, schema: type[BaseModel]) -> str:
    siblings = _section_at(key[:-1], schema).model_fields
    if key[-1].lower() in siblings:
        return f"Settings are in lower case: write {key[-1].lower()}."
    if nearest(key[-1], ["extends"]) and "kinds" in schema.model_fields:
        return "Write extends in lower case, in a file, above its first [table]."
    elsewhere = dict(_dotted_keys(schema))
    if not nearest(key[-1], siblings) and (match := nearest(key[-1], elsewhere)):
        return f"Did you mean {elsewhere[match]}?"
    return suggest(key[-1], siblings)
