"""Taking a measure of each kind, guild or species."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, get_args

import polars as pl

from wildkin.runtime.errors import WildkinError, suggest

Group = Literal["kind", "guild", "species"]
Row = Mapping[str, Any]


def checked(group: object, argument: str) -> str:
    if not isinstance(group, str) or group not in get_args(Group):
        raise WildkinError(
            f"{argument}={group!r} is not a way to group creatures. "
            + suggest(str(group), get_args(Group))
        )
    return group


def keys(by: Group | None) -> list[str]:
    return [] if by is None else [checked(by, "by")]


def for_each(
    creatures: pl.DataFrame,
    by: Group | None,
    measure: Callable[[pl.DataFrame], Iterable[Row]],
    columns: Mapping[str, type[pl.DataType]],
) -> pl.DataFrame:
    """The rows that `measure` gives for each group, or for all together. Missing cells are null."""
    labels = keys(by)
    groups = creatures.partition_by(labels, as_dict=True) if labels else {(): creatures}
    rows = [
        {**dict(zip(labels, label, strict=True)), **row}
        for label in sorted(groups)
        for row in measure(groups[label])
    ]
    return pl.DataFrame(rows, {**creatures.select(labels).schema, **columns})
