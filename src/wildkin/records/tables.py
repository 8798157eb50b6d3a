"""The engine's arrays as Polars frames, with words for codes and seconds for ticks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from wildkin.engine.codes import NONE, Diet, EventType, Guild, Sex, Stage, labels
from wildkin.engine.columns import named_actors
from wildkin.engine.dataframes import frame, ids, positions, seconds, text, words
from wildkin.engine.engine import Engine
from wildkin.engine.names import causes
from wildkin.engine.samples import MEASURES
from wildkin.engine.state import in_use
from wildkin.features.actors.report import actor_names
from wildkin.features.calls.tables import Call
from wildkin.records import genotypes
from wildkin.records.backlog import is_blank
from wildkin.records.history import feature_columns
from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Array
from wildkin.scenario.stocking import stocks
from wildkin.sim.actions.settings import Target
from wildkin.sim.food.food import are_objects
from wildkin.sim.heredity.naming import names_of

if TYPE_CHECKING:
    import polars as pl

STAGES = labels(Stage)
_CALLED = int(EventType.CALLED)


def _places(engine: Engine, rows: Array) -> dict[str, Array]:
    return positions(engine, rows["x"], rows["y"])


def _identity(engine: Engine, rows: Array) -> dict[str, Any]:
    return {
        "kind": words(rows["kind"], engine.names.kinds),
        "species": rows["species"].astype(np.int64),
        "guild": words(rows["guild"], labels(Guild)),
        "generation": rows["generation"],
    }


def _sexes(rows: Array) -> pl.Series:
    return words(rows["sex"], (*labels(Sex), None))


def matrix_columns(engine: Engine, table: str, kinds: Array, values: Array) -> dict[str, Array]:
    """gene_<name> or need_<name> columns, with NaN where a creature had no such thing."""
    had = getattr(engine.model, table)["present"][kinds]
    if table == "genes":  # an absent gene is 0, so any other value is from before its kind lost it
        had = had | ~is_blank(values)
    values = np.where(had, values + 0, np.nan)  # which makes 0 of -0.0
    names = getattr(engine.names, table)
    return {f"{table[:-1]}_{name}": values[:, code] for code, name in enumerate(names)}


def stages(engine: Engine, rows: Array) -> Array:
    """Each creature's place in STAGES."""
    age = (engine.counters.tick - rows["born"]) * engine.model.dt
    grown = (age >= rows["maturity"]) & (rows["body"] >= rows["full_body"])
    return np.asarray((age >= 0).astype(int) + grown)


def food(engine: Engine) -> pl.DataFrame:
    things = in_use(engine.state).things
    rows = things[~are_objects(engine.model, things)]
    columns = _places(engine, rows) | {name: rows[name] for name in ("energy", "fresh", "held")}
    names = words(rows["type_id"], engine.names.things)
    kinds = np.append(engine.lineages["kind"], NONE)[rows["species"]]
    codes, actors = named_actors(engine, rows["killer_actor"])
    meat = {
        "bait": rows["bait"],
        "creature": ids(rows["creature"]),
        "kind": words(kinds, (*engine.names.kinds, None)),
        "killer": ids(rows["killer"]),
        "killer_actor": words(codes, [actor or None for actor in actors]),
    }
    return frame({"id": rows["id"], "food": names, **columns, **meat}).sort("id")


def plants(engine: Engine) -> pl.DataFrame:
    y, x = np.nonzero(engine.state.sward["food"] != NONE)
    tiles = engine.state.sward[y, x]
    middles = positions(engine, x + 0.5, y + 0.5)
    names = words(tiles["food"], engine.names.things)
    return frame({"food": names, **middles, "energy": tiles["energy"]})


def objects(engine: Engine) -> pl.DataFrame:
    state = in_use(engine.state)
    engaged = state.creatures[state.creatures["engaged"]]
    targets = engine.model.actions["target"][engaged["kind"], engaged["action"]]
    using = engaged[targets == Target.OBJECT]
    users = np.full(len(state.things), NONE)
    users[using["target"]] = using["id"]
    is_object = are_objects(engine.model, state.things)
    rows = state.things[is_object]
    names = words(rows["type_id"], engine.names.things)
    columns = {**_places(engine, rows), "user": ids(users[is_object]), "held": rows["held"]}
    return frame({"id": rows["id"], "object": names, **columns}).sort("id")


def spawners(engine: Engine) -> pl.DataFrame:
    rows = engine.spawners
    names = words(rows["type_id"], engine.names.spawners)
    return frame({"spawner": names, **_places(engine, rows)})


def history(
    engine: Engine, samples: Array, moments: Array, _tolls: Array, sexes: Array, alleles: Array
) -> pl.DataFrame:
    columns = {
        "time": seconds(engine, samples["tick"]),
        "population": samples["counts"].sum(axis=1),
        **{f"{guild}s": samples["counts"][:, code] for code, guild in enumerate(labels(Guild))},
        **{
            name: samples[name]
            for name in ("eggs", "species", "births", "deaths", "refused_births", "inviable_young")
        },
    }
    measures = (*MEASURES, *(f"gene_{name}" for name in engine.names.genes))
    for code, guild in enumerate(labels(Guild)):
        for diet, name in enumerate(labels(Diet)):
            columns[f"{guild}_intake_{name}"] = samples["intake"][:, code, diet]
        for column, name in enumerate(measures):
            columns[f"{guild}_{name}"] = moments[:, 0, code, column]
            columns[f"{guild}_sd_{name}"] = moments[:, 1, code, column]
    columns |= {name: samples[name] for name in feature_columns(engine.enabled)}
    columns |= _sexes_by_kind(engine, sexes)
    columns |= genotypes.history_columns(engine, alleles)
    return frame(columns)


def _sexes_by_kind(engine: Engine, counts: Array) -> Iterator[tuple[str, Array]]:
    for code, (kind, rules) in enumerate(engine.scenario.biologies.items()):
        if rules.sexes.enabled:
            females, males = counts[:, :, code].T.astype(np.int64)
            yield f"females_{kind}", females
            yield f"males_{kind}", males
            yield f"male_share_{kind}", males / np.where(females + males, females + males, np.nan)


def census(engine: Engine, rows: Array) -> pl.DataFrame:
    return frame(
        {
            "time": seconds(engine, rows["tick"]),
            "species": rows["species"].astype(np.int64),
            "population": rows["population"],
        }
    )


def births(engine: Engine, rows: Array, genomes: Array) -> pl.DataFrame:
    return frame(
        {
            **{name: rows[name] for name in ("id", "parent_a", "parent_b")},
            "time": seconds(engine, rows["tick"]),
            **_identity(engine, rows),
            **matrix_columns(engine, "genes", rows["kind"], genomes),
            "candidates": ids(rows["candidates"]),
            "sex": _sexes(rows),
        }
    )


def cause_words(engine: Engine) -> list[str | None]:
    named = causes(engine.names)
    return [named.get(code) for code in range(engine.counters.deaths.shape[1])]


def deaths(engine: Engine, rows: Array) -> pl.DataFrame:
    return frame(
        {
            "id": rows["id"],
            "time": seconds(engine, rows["tick"]),
            "age": seconds(engine, rows["tick"] - rows["born"]),
            "cause": words(rows["cause"], cause_words(engine)),
            **_identity(engine, rows),
            **_places(engine, rows),
            **{name: ids(rows[name]) for name in ("killer", "killer_species")},
            "sex": _sexes(rows),
        }
    )


def death_toll(engine: Engine) -> pl.DataFrame:
    guilds, codes = np.nonzero(engine.counters.deaths)
    columns = {
        "guild": words(guilds, labels(Guild)),
        "cause": words(codes, cause_words(engine)),
        "deaths": engine.counters.deaths[guilds, codes],
    }
    return frame(columns).group_by("guild", "cause", maintain_order=True).sum()


@inlined
def other_and_call(what: Any, other: Any) -> tuple[Any, Any]:
    """An event's `other` as the two columns that users see. Each is NONE where the other isn't.

    It takes arrays too.
    """
    moved = (other - NONE) * (what == _CALLED)
    return other - moved, NONE + moved


def events(engine: Engine, rows: Array) -> pl.DataFrame:
    others, calls = other_and_call(rows["what"], rows["other"])
    return frame(
        {
            "time": seconds(engine, rows["tick"]),
            "event": words(rows["what"], labels(EventType)),
            "id": rows["id"],
            "other": ids(others),
            "actor": text(actor_names(engine, rows)),
            "call": words(calls, (*labels(Call), None)),
            **_places(engine, rows),
        }
    )


def species_names(engine: Engine, wanted: Iterable[int]) -> dict[int, str]:
    """By id. Those that came from a fauna pack keep its names."""
    packed = [it.species.name if it.species else None for it in stocks(engine.scenario)]
    numbers = [int(species) for species in wanted]
    return dict(zip(numbers, names_of(engine.model.seed, numbers, packed), strict=True))


def species(engine: Engine, wanted: Array | None = None) -> pl.DataFrame:
    """The species with these ids, or all that have lived."""
    wanted = np.arange(len(engine.lineages)) if wanted is None else wanted
    rows = engine.lineages[wanted]
    return frame(
        {
            "id": wanted.astype(np.int64),
            "name": text([*species_names(engine, wanted).values()]),
            "parent": ids(rows["parent"]),
            "appeared": seconds(engine, rows["appeared"]),
            "extinct": np.where(rows["population"], np.nan, seconds(engine, rows["extinct"])),
            "population": rows["population"],
            "kind": words(rows["kind"], engine.names.kinds),
            "merged_into": ids(rows["merged_into"]),
        }
    )


OF_LOG: dict[str, Callable[..., pl.DataFrame]] = {
    "history": history,
    "census": census,
    "births": births,
    "deaths": deaths,
    "events": events,
    "genotypes": genotypes.genotypes,
    "haplotypes": genotypes.haplotypes,
    "allele_frequencies": genotypes.allele_frequencies,
}


def log_of(table: str) -> str:
    """Return the log from which a table of OF_LOG is made."""
    return {"haplotypes": "genotypes", "allele_frequencies": "history"}.get(table, table)
