"""An account of a world, taken through its public face before it is saved."""

import json
import zlib

import numpy as np
import polars as pl
import pytest

from wildkin.game.chronicle import sentences
from wildkin.world import world_of

TABLES = (
    "creatures", "food", "mushrooms", "objects", "actors", "memories", "emotions", "calls",
    "spawners", "scent", "species", "history", "census", "births", "deaths", "events", "death_toll",
    "food_web", "extinctions", "plants",
)  # fmt: skip
GENETIC = ("genotypes", "haplotypes")


def of_world(world, systems=()):
    scenario = world.scenario
    account = {
        "about": [world.tick, world.seed, world.population],
        "scenario": scenario.model_dump(mode="json", exclude={"fauna"}),
        "fauna": scenario.fauna and scenario.fauna.model_dump(mode="json", exclude={"format"}),
        "kinds": {kind: it.model_dump(mode="json") for kind, it in scenario.biologies.items()},
        "interventions": [_command(row.change) for row in scenario.interventions],
        "commands": [[tick, _command(command)] for tick, command in world.commands()],
        "complete_from": world.complete_from(),
        "ledger": world.ledger(),
        "terrain": _checksum(pl.Series(world.terrain().ravel().tolist())),
        "elevation": _checksum(pl.Series(world.elevation().ravel())),
        "tables": {
            name: {column.name: _checksum(column) for column in table}
            for name, table in _tables(world)
        },
        "systems": {name: world.system_state(name) for name in systems},
    }
    return json.loads(json.dumps(account, default=np.ndarray.tolist))


def _tables(world):
    yield from ((name, getattr(world, name)()) for name in TABLES)
    if world.scenario.has_genotypes:
        yield "allele_frequencies", world.allele_frequencies()
        for name in GENETIC:
            yield name, getattr(world, name)()
            yield f"{name} ever", getattr(world, name)(ever=True)


def of_game(game):
    future = game.timeline.future()
    account = {
        "world": of_world(world_of(game.world)),
        "twin": of_world(game.twin and world_of(game.twin)),
        "story": _story(game),
        "ahead": [[tick, _command(command)] for tick, command in future.commands],
    }
    now = game.timeline.now
    game.timeline.seek(game.timeline.last.tick)
    account["end"] = of_world(world_of(game.world))
    game.timeline.seek(*now)
    return account


def _story(game):
    """As it is read: format 1 kept the chronicle as sentences, and founders' genes beside it."""
    story = game.story.model_dump(mode="json")
    texts = sentences(game.story.chronicle, game.world, game.story, game.name_of)
    for facts, text in zip(story["chronicle"], texts, strict=True):
        facts["text"] = text
    given, genomes = game.world.journal.logs["genomes"].columns
    first = zip(given["id"][::-1], genomes[::-1].astype(float).round(4).tolist(), strict=True)
    return story | {"genomes": {str(id): genome for id, genome in first}}


def _command(command):
    return command.model_dump(mode="json", exclude={"creature": {"format"}})


def _checksum(column):
    """Of numbers, a sum weighted by place: a hash would trip on a platform's last bit."""
    if column.dtype == pl.String:
        return str(zlib.crc32(json.dumps(column.to_list()).encode()))
    values = column.cast(pl.Float64).fill_null(-0.123).to_numpy()
    return float(f"{values @ np.sqrt(np.arange(2, 2 + len(values))):.9g}")


def assert_kept(then, now, where="it"):
    """All that there was is there still. A later release may add keys and columns."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert key in now, f"{where} has lost {key}"
            assert_kept(value, now[key], f"{where}.{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), where
        for place, pair in enumerate(zip(then, now, strict=True)):
            assert_kept(*pair, f"{where}.{place}")
    else:
        assert now == (pytest.approx(then, rel=1e-6) if isinstance(then, float) else then), where
