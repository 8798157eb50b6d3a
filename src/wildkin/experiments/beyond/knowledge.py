"""Memory finds patchy food sooner, and gossip spreads the news of it."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from wildkin.commands import PlaceSpawner, Spawn
from wildkin.experiments.claims import Claim, above_control, below_control, percent
from wildkin.experiments.experiment import Chart, Reproduction, bands, dots
from wildkin.experiments.runs import Run, Runs, all_events, sample_every
from wildkin.world import World

OASES = Path(__file__).with_name("oases.toml")
FORAGING, SPREADING = 600, 300  # seconds in a run
LOOK = 2  # seconds between looks at a world
HUNGRY = 0.6  # the level at which its grazers start to look for food
TREE: dict[str, Any] = {"x": 6, "y": 6}

MEMORY, NO_MEMORY, ROAMING = "memory", "no memory", "no memory, roaming"
GOSSIP, MUTE = "gossip", "mute"
_FORGETFUL = {"genes.memory.start": [0, 0]}
_HIDDEN_TREE = {
    "spawners.apple_tree.count": 0,
    "body.starves": False,  # so that the share who know is always of the same creatures
    "needs.social": {"law": "linear", "decay": 0.03},
    "actions.talk": {"verb": "talk", "need": "social", "fulfils": {"social": 1}, "bias": 2},
}


def foraging(seed: int, overrides: dict[str, Any], seconds: int = FORAGING) -> Run:
    world = World(OASES, seed, overrides=overrides)
    founders = world.population
    seen = pl.concat(
        world.creatures().select("id", "need_hunger", time=world.time)
        for _ in sample_every(world, seconds, LOOK)
    )
    lives = world.deaths()["time"].sum() + world.population * seconds
    alive = seen.group_by("time").len()
    series = _times(seconds).join(alive, on="time", how="left", maintain_order="left")
    return Run(
        {"search": searches(seen).mean(), "life": lives / founders},  # type: ignore[dict-item]
        series.select("time", alive=pl.col("len").fill_null(0) / founders),
    )


def searches(seen: pl.DataFrame) -> pl.Series:
    """The seconds in each spell of hunger with no bite. Death or the run's end also ends one."""
    level = pl.col("need_hunger")
    searching = (level < HUNGRY) & (level.diff().over("id").fill_null(0) <= 0)
    spells = seen.with_columns(searching=searching).with_columns(
        spell=pl.col("searching").rle_id().over("id")
    )
    return spells.filter("searching").group_by("id", "spell").len()["len"] * LOOK


def spreading(seed: int, topics: int, seconds: int = SPREADING) -> Run:
    """One tree stands in a corner, and one grazer starts under it."""
    world = World(OASES, seed, overrides=_HIDDEN_TREE | {"knowledge.topics": topics})
    world.apply(PlaceSpawner(spawner="apple_tree", **TREE))
    world.apply(Spawn(kind="grazer", **TREE))
    informed: set[int] = set()
    shares = []
    for _ in sample_every(world, seconds, LOOK):
        informed.update(world.memories().filter(what="apple")["id"])
        shares.append(len(informed) / world.population)
    fed = all_events(world).filter(event="ate")["id"].n_unique()
    half = next((look * LOOK for look, share in enumerate(shares) if share >= 0.5), seconds)
    return Run(
        {"half_know": half, "fed": fed / world.population},
        _times(seconds).with_columns(informed=pl.Series(shares)),
    )


def _times(seconds: int) -> pl.DataFrame:
    return pl.DataFrame({"time": range(0, seconds + 1, LOOK)}).cast(pl.Float64)


def _claims(runs: Runs) -> Iterator[Claim]:
    for control, whom in ((NO_MEMORY, "explore"), (ROAMING, "only roam")):
        yield Claim(
            claim=f"Memory finds patchy food sooner (the forgetful {whom})",
            paper="Future work: limited knowledge, with memory and exploration.",
            measure="Mean seconds from growing hungry to the next bite",
            ours=runs.of(MEMORY, "search"),
            control=runs.of(control, "search"),
            rule=below_control,
        )
        yield Claim(
            claim=f"Those with memory outlive those without (the forgetful {whom})",
            paper="Future work: limited knowledge, with memory and exploration.",
            measure=f"Mean seconds lived, of {FORAGING}",
            ours=runs.of(MEMORY, "life"),
            control=runs.of(control, "life"),
            rule=above_control,
        )
    yield Claim(
        claim="News of a hidden tree spreads faster by gossip",
        paper="Future work: creatures that exchange what they know.",
        measure=f"Seconds until half have known of the tree, or {SPREADING} if they never do",
        ours=runs.of(GOSSIP, "half_know"),
        control=runs.of(MUTE, "half_know"),
        rule=below_control,
    )
    yield Claim(
        claim="Those who hear of the tree go to it",
        paper="Future work: creatures that exchange what they know.",
        measure=f"Share that have eaten there within {SPREADING} s",
        ours=runs.of(GOSSIP, "fed"),
        control=runs.of(MUTE, "fed"),
        rule=above_control,
        show=percent,
    )


def _charts(runs: Runs) -> Iterator[Chart]:
    foragers = [MEMORY, NO_MEMORY, ROAMING]
    yield dots(
        runs,
        "Finding patchy food",
        foragers,
        {"search": "Seconds to a bite", "life": "Seconds lived"},
    )
    yield bands(runs, "Surviving on patchy food", foragers, {"alive": "Share alive"})
    yield bands(
        runs,
        "News of a hidden tree",
        [GOSSIP, MUTE],
        {"informed": "Share that have known of it"},
        "The mute meet and talk too, but tell nothing.",
    )


PART = Reproduction(
    title="Memory and gossip",
    arms={
        MEMORY: partial(foraging, overrides={}),
        NO_MEMORY: partial(foraging, overrides=_FORGETFUL),
        ROAMING: partial(foraging, overrides=_FORGETFUL | {"actions.forage": False}),
        GOSSIP: partial(spreading, topics=2),
        MUTE: partial(spreading, topics=0),
    },
    claims=_claims,
    charts=_charts,
    fitted=["For memory and gossip, the plain and its measures were chosen on seeds 1 to 6."],
)
