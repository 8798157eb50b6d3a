"""The engine's arrays as Polars frames, with words for codes and seconds for ticks."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import polars as pl

from wildkin.core.rows import Array
from wildkin.genetics.naming import species_names
from wildkin.habitat import fungi
from wildkin.habitat.food import are_objects
from wildkin.life.appearance import appearance
from wildkin.life.health import health
from wildkin.model.codes import (
    GROUND,
    IDLE,
    NONE,
    Call,
    Diet,
    Guild,
    Happening,
    Verb,
    labels,
)
from wildkin.model.engine import Engine
from wildkin.model.names import causes, subject_of
from wildkin.model.state import in_use
from wildkin.records.actors import actor_names
from wildkin.records.history import MEASURES
from wildkin.scenario.fungi import FUNGUS_GENES
from wildkin.scenario.stocking import stocks

STAGES = ("egg", "young", "adult")


def _frame(columns: dict[str, Any]) -> pl.DataFrame:
    """Always a copy. NaN, which stands for what a creature or guild lacks, becomes null."""
    copied = {k: np.array(v) if isinstance(v, np.ndarray) else v for k, v in columns.items()}
    return pl.DataFrame(copied, nan_to_null=True)


def _words(codes: Array, names: Sequence[str | None]) -> pl.Series:
    """NONE, being -1, picks the last."""
    return pl.Series(names, dtype=pl.String).gather(codes.astype(np.int64))


def _ids(ids: Array) -> pl.Series:
    return pl.Series(np.array(ids, np.int64)).replace(NONE, None)


def seconds(engine: Engine, ticks: Any) -> Any:
    """Rounded, so that tick 3 is 0.3 s and not 0.30000000000000004."""
    return np.round(ticks * engine.model.dt, 9)


def positions(engine: Engine, x: Array, y: Array) -> dict[str, Array]:
    """The columns x and y, in the host's units."""
    return dict(zip("xy", engine.scenario.map.to_units(x, y), strict=True))


def _places(engine: Engine, rows: Array) -> dict[str, Array]:
    return positions(engine, rows["x"], rows["y"])


def _identity(engine: Engine, rows: Array) -> dict[str, Any]:
    return {
        "kind": _words(rows["kind"], engine.names.kinds),
        "species": rows["species"].astype(np.int64),
        "guild": _words(rows["guild"], labels(Guild)),
        "generation": rows["generation"],
    }


def matrix_columns(engine: Engine, table: str, kinds: Array, values: Array) -> dict[str, Array]:
    """gene_<name> or need_<name> columns, with NaN where a creature's kind has no such thing."""
    values = np.where(getattr(engine.model, table)["present"][kinds], values, np.nan)
    names = getattr(engine.names, table)
    return {f"{table[:-1]}_{name}": values[:, code] for code, name in enumerate(names)}


def stages(engine: Engine, rows: Array) -> Array:
    """Each creature's place in STAGES."""
    age = (engine.tally.tick - rows["born"]) * engine.model.dt
    grown = (age >= rows["maturity"]) & (rows["body"] >= rows["full_body"])
    return np.asarray((age >= 0).astype(int) + grown)


def creatures(engine: Engine) -> pl.DataFrame:
    state = in_use(engine.state)
    rows, looks = state.creatures, appearance(engine)
    return _frame(
        {
            "id": rows["id"],
            **_identity(engine, rows),
            **_places(engine, rows),
            "age": seconds(engine, engine.tally.tick - rows["born"]),
            "action": _words(rows["action"], (*engine.names.actions, IDLE)),
            "stage": _words(stages(engine, rows), STAGES),
            "held": rows["held"],
            "controlled": rows["controlled"],
            "height": looks["height"] * engine.scenario.map.scale,
            "fade": looks["fade"],
            "health": health(engine.model, state),
            "energy": rows["energy"],
            "body": rows["body"],
            "comfort": rows["comfort"],
            "parent_a": _ids(rows["parent_a"]),
            "parent_b": _ids(rows["parent_b"]),
            **matrix_columns(engine, "needs", rows["kind"], state.needs),
            **matrix_columns(engine, "genes", rows["kind"], state.genes),
        }
    ).sort("id")


def food(engine: Engine) -> pl.DataFrame:
    things = in_use(engine.state).things
    rows = things[~are_objects(engine.model, things)]
    columns = _places(engine, rows) | {name: rows[name] for name in ("energy", "fresh", "held")}
    names = _words(rows["law"], engine.names.things)
    return _frame({"id": rows["id"], "food": names, **columns}).sort("id")


def mushrooms(engine: Engine) -> pl.DataFrame:
    rows = fungi.mushrooms(engine)
    columns = {"id": rows["id"], **_places(engine, rows)}
    columns |= {name: rows[name] for name in ("energy", "held")}
    genes = {f"gene_{name}": rows["genes"][:, code] for code, name in enumerate(FUNGUS_GENES)}
    return _frame(columns | genes).sort("id")


def scent(engine: Engine) -> pl.DataFrame:
    strongest, cell = engine.state.scent[..., 0], engine.scenario.air.cell
    channel, y, x = scented = np.nonzero(strongest["strength"])
    names = _words(channel, tuple(engine.scenario.scents))
    marks = {name: strongest[name][scented] for name in ("strength", "source")}
    return _frame({"scent": names, **positions(engine, x * cell, y * cell), **marks})


def objects(engine: Engine) -> pl.DataFrame:
    state = in_use(engine.state)
    engaged = state.creatures[state.creatures["engaged"]]
    using = engaged[engine.model.actions["verb"][engaged["kind"], engaged["action"]] == Verb.USE]
    users = np.full(len(state.things), NONE)
    users[using["target"]] = using["id"]
    is_object = are_objects(engine.model, state.things)
    rows = state.things[is_object]
    names = _words(rows["law"], engine.names.things)
    columns = {**_places(engine, rows), "user": _ids(users[is_object]), "held": rows["held"]}
    return _frame({"id": rows["id"], "object": names, **columns}).sort("id")


def memories(engine: Engine) -> pl.DataFrame:
    state = in_use(engine.state)
    held = np.nonzero(state.memories["sureness"])
    rows = state.memories[held]
    subjects = [subject_of(engine.names, what) for what in range(GROUND + 1)]
    columns = {
        "id": state.creatures["id"][held[0]],
        "what": _words(rows["what"], subjects),
        "time": seconds(engine, rows["when"]),
        **_places(engine, rows),
        **{name: rows[name] for name in ("sureness", "told", "empty")},
    }
    return _frame(columns).sort("id", maintain_order=True)


def spawners(engine: Engine) -> pl.DataFrame:
    rows = engine.state.spawners
    names = _words(rows["law"], engine.names.spawners)
    return _frame({"spawner": names, **_places(engine, rows)})


def history(engine: Engine, samples: Array, moments: Array) -> pl.DataFrame:
    columns = {
        "time": seconds(engine, samples["tick"]),
        "population": samples["counts"].sum(axis=1),
        **{f"{guild}s": samples["counts"][:, code] for code, guild in enumerate(labels(Guild))},
        **{
            name: samples[name]
            for name in ("eggs", "species", "births", "deaths", "refused_births")
        },
    }
    measures = (*MEASURES, *(f"gene_{name}" for name in engine.names.genes))
    for code, guild in enumerate(labels(Guild)):
        for diet, name in enumerate(labels(Diet)):
            columns[f"{guild}_intake_{name}"] = samples["intake"][:, code, diet]
        for column, name in enumerate(measures):
            columns[f"{guild}_{name}"] = moments[:, 0, code, column]
            columns[f"{guild}_sd_{name}"] = moments[:, 1, code, column]
    if engine.scenario.fungi.food:
        columns["mushrooms"] = samples["mushrooms"]
        means = np.where(samples["mushrooms"][:, None] > 0, samples["fungi"], np.nan)
        columns |= {f"mushroom_gene_{name}": means[:, n] for n, name in enumerate(FUNGUS_GENES)}
    return _frame(columns)


def census(engine: Engine, rows: Array) -> pl.DataFrame:
    return _frame(
        {
            "time": seconds(engine, rows["tick"]),
            "species": rows["species"].astype(np.int64),
            "population": rows["population"],
        }
    )


def births(engine: Engine, rows: Array, genomes: Array) -> pl.DataFrame:
    return _frame(
        {
            **{name: rows[name] for name in ("id", "parent_a", "parent_b")},
            "time": seconds(engine, rows["tick"]),
            **_identity(engine, rows),
            **matrix_columns(engine, "genes", rows["kind"], genomes),
        }
    )


def _cause_words(engine: Engine) -> list[str | None]:
    words = causes(engine.scenario, engine.names)
    return [words.get(code) for code in range(engine.tally.deaths.shape[1])]


def deaths(engine: Engine, rows: Array) -> pl.DataFrame:
    return _frame(
        {
            "id": rows["id"],
            "time": seconds(engine, rows["tick"]),
            "age": seconds(engine, rows["tick"] - rows["born"]),
            "cause": _words(rows["cause"], _cause_words(engine)),
            **_identity(engine, rows),
            **_places(engine, rows),
        }
    )


def death_toll(engine: Engine) -> pl.DataFrame:
    guilds, codes = np.nonzero(engine.tally.deaths)
    columns = {
        "guild": _words(guilds, labels(Guild)),
        "cause": _words(codes, _cause_words(engine)),
        "deaths": engine.tally.deaths[guilds, codes],
    }
    return _frame(columns).group_by("guild", "cause", maintain_order=True).sum()


def events(engine: Engine, rows: Array) -> pl.DataFrame:
    called = rows["what"] == Happening.CALLED
    return _frame(
        {
            "time": seconds(engine, rows["tick"]),
            "event": _words(rows["what"], labels(Happening)),
            "id": rows["id"],
            "other": _ids(np.where(called, NONE, rows["other"])),
            "actor": pl.Series(actor_names(engine, rows), dtype=pl.String),
            "call": _words(np.where(called, rows["other"], NONE), (*labels(Call), None)),
            **_places(engine, rows),
        }
    )


def species(engine: Engine) -> pl.DataFrame:
    rows = engine.state.lineages
    packed = [it.species.name if it.species else None for it in stocks(engine.scenario)]
    return _frame(
        {
            "id": np.arange(len(rows)),
            "name": pl.Series(species_names(engine.model.seed, len(rows), packed), dtype=pl.String),
            "parent": _ids(rows["parent"]),
            "appeared": seconds(engine, rows["appeared"]),
            "extinct": np.where(rows["population"], np.nan, seconds(engine, rows["extinct"])),
            "population": rows["population"],
            "kind": _words(rows["kind"], engine.names.kinds),
            "merged_into": _ids(rows["merged_into"]),
        }
    )


OF_LOG: dict[str, Callable[..., pl.DataFrame]] = {
    "history": history,
    "census": census,
    "births": births,
    "deaths": deaths,
    "events": events,
}
