"""The building blocks of every schema: sections, and settings with limits."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    field_validator,
)
from pydantic.fields import FieldInfo

from wildkin.runtime.errors import WildkinError, suggest
from wildkin.scenario.hooks import Footprint, Scope, Unused
from wildkin.scenario.problems import DECIMAL_POINT, SettingError, first_problem, show

Row = TypeVar("Row")
LONG = 1_000_000  # the limit of times in seconds, and of amounts of energy
FAR = 64  # the limit of ranges in tiles
MAX_NESTING = 32
TOO_DEEP = f"Tables and lists are nested over {MAX_NESTING} deep, which is the limit. Flatten them."


def setting(default: Any, about: str, limits: tuple[float, float] | None = None) -> Any:
    """Declare a setting. A default of `...` makes it required; limits bound each of its numbers."""
    extra: dict[str, Any] | None = {"limits": list(limits)} if limits else None
    return Field(default, description=about, json_schema_extra=extra, validate_default=True)


def limits_of(field: FieldInfo) -> tuple[float, float] | None:
    extra: Any = field.json_schema_extra
    return tuple(extra["limits"]) if extra else None


def parts_of(value: Any) -> list[Any]:
    """The numbers and genes' names in a setting, be it one, a list or a table."""
    if isinstance(value, dict):
        return list(value.values())
    return list(value) if isinstance(value, list | tuple) else [value]


def _whole(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _comma_hint(value: Any) -> str:
    """With decimal commas, [0,2,0,8] is a list of four whole numbers."""
    is_long = isinstance(value, list) and len(value) > 2
    is_whole = is_long and all(isinstance(_whole(number), int) for number in value)
    return f" {DECIMAL_POINT}" * is_whole


def _pair(value: Any) -> Any:
    if not isinstance(value, list | tuple) or len(value) != 2:
        problem = f"must be two numbers, as in [0.2, 0.8], not {show(value)}."
        raise ValueError(problem + _comma_hint(value))
    return tuple(value)


def _ordered(pair: tuple[float, float]) -> tuple[float, float]:
    if pair[0] > pair[1]:
        raise ValueError(f"is the wrong way round. Put the lower first: {show(pair[::-1])}.")
    return pair


def _name(text: str) -> str:
    # Such a name is safe as it stands in a column heading, a spreadsheet cell and a dotted key.
    if not (text.isidentifier() and len(text) <= 40):
        raise ValueError("must be a name: up to 40 letters, digits and _, with no digit first.")
    return text


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("is empty. Write a few words.")
    return text


def _colour(text: str) -> str:
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", text):
        raise ValueError(f'must be a colour such as "#7fb069", not {show(text)}.')
    return text


def _number_or_gene(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    try:
        return validate(value)
    except ValidationError:
        raise ValueError(f"must be a number or a gene's name, not {show(value)}.") from None


def _enough_points(points: list[Any]) -> list[Any]:
    if not 2 <= len(points) <= 64:
        raise ValueError(f"must have from 2 to 64 evenly spaced points, not {len(points)}.")
    return points


def _without_removed(rows: Any) -> Any:
    if not isinstance(rows, dict):
        return rows
    return {name: row for name, row in rows.items() if row is not False}


Whole = Annotated[int, BeforeValidator(_whole)]
Point = Annotated[tuple[float, float], BeforeValidator(_pair)]
Range = Annotated[Point, AfterValidator(_ordered)]
WholeRange = Annotated[tuple[Whole, Whole], BeforeValidator(_pair), AfterValidator(_ordered)]
Name = Annotated[str, AfterValidator(_name)]
Words = Annotated[str, AfterValidator(_not_blank)]
Colour = Annotated[str, AfterValidator(_colour)]
NumberOrGene = Annotated[float | str, WrapValidator(_number_or_gene)]
Curve = Annotated[list[NumberOrGene], AfterValidator(_enough_points)]
# TOML has no null, so false unsets what an extended file gave.
Maybe = Annotated[Row | None, BeforeValidator(lambda value: None if value is False else value)]
Rows = Annotated[dict[Name, Row], BeforeValidator(_without_removed)]


class Section(BaseModel):
    """A table of settings. Unknown keys are refused and nothing is coerced.

    A section of a scenario overrides the attributes and hooks below that apply to it.
    """

    switch: ClassVar[str] = "enabled"  # while this setting is false, the others have no effect
    initial: ClassVar[tuple[str, ...]] = ()  # the settings that act only as a world begins
    max_rows: ClassVar[int] = 0  # for a section that is a named row

    model_config = ConfigDict(
        extra="forbid", frozen=True, strict=True, allow_inf_nan=False, defer_build=True
    )

    @field_validator("*")
    @classmethod
    def _within_limits(cls, value: Any, info: ValidationInfo) -> Any:
        if limits := limits_in(cls).get(str(info.field_name)):
            low, high = limits
            for number in parts_of(value):
                if isinstance(number, int | float) and not low <= number <= high:
                    problem = f"must be from {low:,} to {high:,}, not {show(number)}."
                    raise ValueError(problem + _comma_hint(value))
        return value

    @property
    def is_on(self) -> bool:
        return bool(vars(self).get(self.switch, True))

    def check_in(self, scope: Scope) -> None:
        """Raise a SettingError for a setting that doesn't fit the rest of the scenario."""

    def check_ground(self, scope: Scope, land: list[str]) -> None:
        """Raise a SettingError if a new map, with these walkable terrains, has no place for it."""

    def fixed_changes(self, scope: Scope, old: Any) -> Iterable[str]:
        """Return the keys of changes from the `old` scenario that a running world can't take."""
        return ()

    def unused(self, scope: Scope) -> Unused:
        """Yield the keys of settings that have no effect, and the reason.

        A reason of None says that this section gives them an effect that they would otherwise lack.
        """
        yield from ()

    def advice(self, scope: Scope) -> Iterable[str]:
        """Return notes on settings that are valid, but may not do what their author meant."""
        return ()

    def footprint(self, scope: Scope) -> Footprint:
        """Return the memory that it takes while it is on."""
        return Footprint()


@cache
def limits_in(section: type[Section]) -> dict[str, tuple[float, float]]:
    """The limits of each of its settings that has any."""
    fields = section.model_fields.items()
    return {name: limits for name, field in fields if (limits := limits_of(field))}


class Document(Section):
    """A section that users build themselves, so its faults are WildkinErrors."""

    def __init__(self, /, *unnamed: Any, **settings: Any) -> None:
        if unnamed:
            name, fields = type(self).__name__, type(self).model_fields
            needed = [key for key, field in fields.items() if field.is_required()]
            keys = ", ".join(f"{key}=..." for key in needed or list(fields)[1:2])
            raise WildkinError(f"{name} takes its settings by name, as in {name}({keys}).")
        try:
            super().__init__(**plain(settings))
        except ValidationError as error:
            raise first_problem(error, type(self)) from None
        self._check()

    def _check(self) -> None:
        """Raise a SettingError for settings that are valid apart but not together."""


def plain(value: Any, depth: int = 0) -> Any:
    """NumPy's numbers and arrays as Python's, and any mapping as a dict."""
    if type(value) in (float, int, bool, str) or isinstance(value, Section):
        return value
    if depth >= MAX_NESTING:
        raise SettingError((), TOO_DEEP)
    if isinstance(value, Mapping):
        return {key: plain(inner, depth + 1) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [plain(inner, depth + 1) for inner in value]
    return value.tolist() if hasattr(value, "tolist") else value


def merged(base: Mapping[str, Any] | Section, changes: Mapping[str, Any]) -> dict[str, Any]:
    """`base` with `changes` laid over it, table by table. Sections that don't change are kept."""
    result = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(result.get(key), dict | Section)
        result[key] = merged(result[key], value) if both_tables else value
    return result


def require(holds: object, key: str, problem: str) -> None:
    if not holds:
        raise SettingError(tuple(key.split(".")), problem)


def check_name(name: str, known: Collection[str], key: str, noun: str) -> None:
    if name not in known:
        require(False, key, f"names {show(name)}, which is not a {noun}. {suggest(name, known)}")


def check_limit(amount: float, most: int, key: str, what: str, mend: str) -> None:
    require(amount <= most, key, f"makes {amount:,.0f} {what}. The limit is {most:,}. {mend}")
