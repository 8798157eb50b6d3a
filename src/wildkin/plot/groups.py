"""The name and the look of each species, kind or guild, the same in every figure of a world."""

from itertools import cycle
from typing import NamedTuple

import polars as pl

from wildkin.plot.style import GUILD_LOOKS, LOOKS, Look
from wildkin.records.groups import Group, checked
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.words import spaced
from wildkin.simulation.read_only import ReadOnlyWorld

OTHERS = Look("#9aa39e", "o", "-")


class Key(NamedTuple):
    label: str
    look: Look


Keys = dict[int | str, Key]  # by the value in a table's column


def keys_of(world: ReadOnlyWorld, by: Group) -> Keys:
    """A label and a look for each group. If there are many, the lesser look like OTHERS."""
    if not isinstance(world, ReadOnlyWorld):
        raise WildkinError(
            f"A figure is of a World, not a {type(world).__name__}. "
            "Make one with wildkin.World(scenario) or wildkin.load(save)."
        )
    if checked(by, "by") == "guild":
        seen = {*world.creatures()["guild"], *world.death_toll()["guild"]}
        return {name: Key(f"{name}s", look) for name, look in GUILD_LOOKS.items() if name in seen}
    species = foremost(world.species(), len(LOOKS))
    if by == "species":
        labels = {row["id"]: species_label(row) for row in species.iter_rows(named=True)}
    else:
        labels = {kind: spaced(kind) for kind in species["kind"]}
    return {value: Key(labels[value], look) for value, look in zip(labels, cycle(LOOKS))}


def look_of(keys: Keys, value: int | str) -> Look:
    return keys[value].look if value in keys else OTHERS


def foremost(species: pl.DataFrame, most: int) -> pl.DataFrame:
    """The most numerous of the living, and then the latest to die out, in order of id."""
    ranked = species.sort("population", "extinct", descending=True, maintain_order=True)
    return ranked.head(most).sort("id")


def species_label(row: dict[str, object]) -> str:
    return spaced(f"{row['name']} ({row['kind']})")
