"""What a guild is made of. History follows guilds, which may each hold many kinds and species."""

from collections.abc import Iterable
from typing import Any

import polars as pl

from wildkin.lab.measures.living import fst
from wildkin.runtime.words import spaced
from wildkin.world import World

MAX_KINDS_NAMED = 2


def guild_names(guilds: Iterable[str], members: pl.DataFrame) -> dict[str, str]:
    """Each guild's name for a reader: that of its kinds, if they are few and in no other guild.

    `members` has the `kind` and the `guild` of all that have lived.
    """
    pairs = members.select("kind", "guild").unique().with_columns(alone=pl.col("kind").is_unique())
    names = {}
    for guild in guilds:
        own = pairs.filter(guild=guild).sort("kind")
        kinds = own["kind"].to_list()
        by_kind = own["alone"].all() and 0 < len(kinds) <= MAX_KINDS_NAMED and kinds != [guild]
        names[guild] = spaced(" and ".join(kinds)) if by_kind else f"{guild}s"
    return names


def divisions(world: World) -> list[dict[str, Any]]:
    """The genes in which the living species of one guild differ, with the largest F_ST first."""
    genes = fst(world, "species", by="guild", each_gene=True).filter(pl.col("fst") > 0)
    return genes.sort("fst", descending=True, maintain_order=True).to_dicts()
