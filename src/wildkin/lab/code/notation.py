"""Measures written as text. The text is parsed as a Python expression, but is never run.

grazers                                   a column
mean(grazers, since=120)                  a column of history, over a window of time
selection(kind=hare, gene=size).se        one cell of a table from `wildkin.measures`
"""

import ast
import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import polars as pl

from wildkin import measures
from wildkin.engine.codes import Guild, labels
from wildkin.records.user_logs import Cell, cell_of
from wildkin.runtime.errors import WildkinError, suggest
from wildkin.world import World

MAX_LETTERS = 1000
DECIMALS = 9  # the last bits of a sum depend on the worker's threads
_STATISTICS = {"mean": pl.Expr.mean, "sd": pl.Expr.std, "min": pl.Expr.min, "max": pl.Expr.max}
_WORDS = {"true": True, "false": False, "none": None}
_FORMS = "Write a column, mean(grazers, since=60) or heritability(kind=grazer, gene=size)."


class Window(NamedTuple):
    """A statistic of the rows of history from `since` to `until`, both included."""

    statistic: str
    column: str
    since: float = 0
    until: float = math.inf

    def of(self, history: pl.DataFrame) -> Cell:
        if self.column not in history:  # such as a gene that this setting lacks
            return None
        rows = history.filter(pl.col("time").is_between(self.since, self.until))
        statistic = _STATISTICS[self.statistic](pl.col(self.column).cast(pl.Float64))
        return _rounded(rows.select(statistic))


@dataclass(frozen=True)
class BuiltIn:
    """A function of `wildkin.measures`, and the cell of its table that is wanted."""

    function: str
    arguments: dict[str, Any]
    row: dict[str, Any]
    column: str

    def __call__(self, world: World) -> Cell:
        table = self._table(world)
        if not isinstance(table, pl.DataFrame):
            return _rounded(table)
        if len(rows := table.filter(**self.row) if self.row else table) > 1:
            varying = next(it.name for it in rows if it.n_unique() > 1)
            raise self._ambiguous(varying, rows[varying][0])
        return _rounded(rows[self.column])

    def check(self, world: World) -> None:
        """Refuse, from a world that has only begun, what would go wrong as it ends."""
        if not isinstance(table := self._table(world), pl.DataFrame):
            if self.row or self.column != self.function:
                raise WildkinError(f"{self.function} gives one number, with no rows or columns.")
            return
        known = [*_arguments_of(self.function), *table.columns]
        for key in (key for key in self.row if key not in table):
            raise WildkinError(f"{self.function} takes no {key}. {suggest(key, known)}")
        if self.column not in table:
            numbers = [name for name, dtype in table.schema.items() if dtype.is_numeric()]
            raise WildkinError(
                f"{self.function} has no column {self.column}. Name one after a dot, as in "
                f"{self.function}(...).{numbers[-1]}. {suggest(self.column, numbers)}"
            )
        self._check_row(world, table)
        self(world)

    def _check_row(self, world: World, table: pl.DataFrame) -> None:
        scenario = world.scenario
        kind = scenario.biologies.get(self.row.get("kind", ""))
        declared = {
            "kind": list(scenario.kinds),
            "guild": list(labels(Guild)),
            "gene": list(kind.genes if kind else scenario.names("genes")),
        }
        picked = ""
        for key, dtype in table.schema.items():
            known = declared.get(key) or table[key].drop_nulls().unique().sort().to_list()
            if key not in self.row:
                if key in declared and len(known) > 1:
                    raise self._ambiguous(key, known[0])
                continue
            value = self.row[key]
            if isinstance(value, str) != (dtype == pl.String) or isinstance(value, list | dict):
                sort = "a name" if dtype == pl.String else "a number"
                raise WildkinError(f"{key} must be {sort}, not {value!r}.")
            if isinstance(value, str) and known and value not in known:
                raise WildkinError(f"there is no {key} {value}{picked}. {suggest(value, known)}")
            table, picked = table.filter(pl.col(key) == value), f" with {key}={value}"

    def _ambiguous(self, key: str, example: object) -> WildkinError:
        return WildkinError(
            f"{self.function} has a row for each {key}. Pick one, as with {key}={example}."
        )

    def _table(self, world: World) -> object:
        return getattr(measures, self.function)(world, **self.arguments)


def _rounded(value: object) -> Cell:
    cell = cell_of(value)
    return round(cell, DECIMALS) if isinstance(cell, float) else cell


def parse(text: str) -> str | Window | BuiltIn:
    """Text with no brackets is a column's name."""
    if "(" not in text:
        return text
    try:
        node = ast.parse(text.strip(), mode="eval").body if len(text) <= MAX_LETTERS else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        node = None
    node, column = (node.value, node.attr) if isinstance(node, ast.Attribute) else (node, None)
    if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Name)):
        raise WildkinError(f"it can't be read. {_FORMS}")
    name, unnamed = node.func.id, [_literal(it) for it in node.args]
    named = {str(it.arg): _literal(it.value) for it in node.keywords}
    if name in _STATISTICS:
        return _window(name, unnamed, named, column)
    if name not in (known := _functions()):
        raise WildkinError(f"{name} is not a measure. {suggest(name, [*known, *_STATISTICS])}")
    signature, takes = inspect.signature(known[name]), _arguments_of(name)
    own = {key: value for key, value in named.items() if key in takes}
    try:
        given = signature.bind(None, *unnamed, **own).arguments
    except TypeError as error:
        raise WildkinError(f"{error}. {name} takes {', '.join(takes) or 'nothing'}.") from None
    row = {key: value for key, value in named.items() if key not in takes}
    return BuiltIn(name, {key: given[key] for key in takes if key in given}, row, column or name)


def _window(name: str, unnamed: list[Any], named: dict[str, Any], column: str | None) -> Window:
    has_column = len(unnamed) == 1 and isinstance(unnamed[0], str)
    if column or not has_column or named.keys() - {"since", "until"}:
        raise WildkinError(
            f"{name} takes a column of history, and since and until in seconds, "
            f"as in {name}(grazers, since=60)."
        )
    for key, value in named.items():
        if type(value) not in (int, float) or not 0 <= value < 2**53:
            raise WildkinError(f"{key} must be a number of seconds, 0 or more, not {value!r}.")
    window = Window(name, unnamed[0], **named)
    if window.until < window.since:
        raise WildkinError(f"until must not be before since, which is {window.since}.")
    return window


def _functions() -> dict[str, Callable[..., Any]]:
    """Those that return a table or a number. The others may write files."""
    functions = {name: getattr(measures, name) for name in measures.__all__}
    return {
        name: function
        for name, function in functions.items()
        if inspect.isfunction(function)
        if any(it in str(function.__annotations__.get("return")) for it in ("DataFrame", "float"))
    }


def _arguments_of(function: str) -> list[str]:
    return list(inspect.signature(getattr(measures, function)).parameters)[1:]


def _literal(node: ast.expr | None) -> Any:
    """A bare word is text, so that a shell needs no quotes inside quotes."""
    match node:
        case ast.Name(word):
            return _WORDS.get(word, word)
        case ast.Constant(value) if isinstance(value, str | int | float | None):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
            return -number
        case ast.List(items) | ast.Tuple(items):
            return [_literal(item) for item in items]
        case ast.Dict(keys, values):
            return {str(_literal(k)): _literal(v) for k, v in zip(keys, values, strict=True)}
    raise WildkinError(
        "its arguments must be words, numbers, lists or tables. "
        "For a window over another measure, log that under a name."
    )
