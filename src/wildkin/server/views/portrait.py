"""One creature in full, living or dead: its family, its genes and its reasons."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from wildkin.core.errors import WildkinError
from wildkin.core.rows import Array
from wildkin.genetics.naming import species_name
from wildkin.model.codes import NONE, Guild, labels
from wildkin.model.names import causes
from wildkin.model.state import in_use
from wildkin.records.tables import seconds
from wildkin.server.game.game import Game
from wildkin.server.inside import engine_of, journal_of
from wildkin.server.protocol.replies.creatures import Curve, Death, Gene, Look, Portrait, Relative
from wildkin.server.views import reasons
from wildkin.server.views.creatures import glance, present_looks
from wildkin.server.views.figures import looks

MOST_CHILDREN = 24
BINS = 16
_SAMPLE = 2000  # of the living, for histograms


@dataclass(frozen=True)
class _Traces:
    """Where a creature is found. Each may be None: it has died, was not born here, or lives."""

    id: int
    row: int | None
    birth: Any
    death: Any
    record: Any  # the latest of those three, for its kind, guild, species and generation
    genome: Array | None


def portrait(game: Game, creature_id: int) -> Portrait:
    world, engine = game.world, engine_of(game.world)
    (me,) = _trace(game, [creature_id])
    if me.record is None:
        raise WildkinError(f"Nothing is known of creature {creature_id}, or it is long forgotten.")
    origin = me.birth if me.row is None else me.record
    parent_ids = [] if origin is None else [int(origin.parent_a), int(origin.parent_b)]
    parents = _trace(game, [id for id in parent_ids if id != NONE])
    births = journal_of(world).logs["births"].columns[0]
    children = births["id"][(births["parent_a"] == me.id) | (births["parent_b"] == me.id)]
    is_alive = me.row is not None
    return Portrait(
        id=me.id,
        name=game.name_of(me.id),
        kind=engine.names.kinds[me.record.kind],
        guild=labels(Guild)[me.record.guild],
        species=me.record.species,
        species_name=species_name(world.seed, int(me.record.species)),
        generation=me.record.generation,
        look=present_looks(game, [me.row])[0] if is_alive else _look(game, me),
        life_span=me.record.life_span if is_alive else None,
        now=glance(game, me.id) if is_alive else None,
        why=reasons.why(game, world.explain(me.id)) if is_alive else None,
        death=None if me.death is None else _death(game, me.death),
        parents=[_relative(game, parent) for parent in parents],
        children=[_relative(game, it) for it in _trace(game, children[-MOST_CHILDREN:].tolist())],
        child_count=len(children),
        genes=_genes(game, me, parents),
        curves=_curves(game, me, parents),
    )


def _trace(game: Game, ids: list[int]) -> list[_Traces]:
    state, logs = in_use(engine_of(game.world).state), journal_of(game.world).logs
    (births, genomes), (deaths,) = logs["births"].columns, logs["deaths"].columns
    living, born, dead = (_rows_by_id(table, ids) for table in (state.creatures, births, deaths))
    traces = []
    record: Any
    for id in ids:
        row, birth = living.get(id), births[born[id]] if id in born else None
        death = deaths[dead[id]] if id in dead else None
        if row is not None:
            record, genome = state.creatures[row], state.genes[row]
        else:
            record = birth if death is None else death
            genome = genomes[born[id]] if id in born else np.array(game.story.genomes.get(id, []))
        is_whole = genome.shape == state.genes.shape[1:] and not np.isnan(genome).any()
        traces.append(_Traces(id, row, birth, death, record, genome if is_whole else None))
    return traces


def _rows_by_id(table: Any, ids: list[int]) -> dict[int, int]:
    rows = np.flatnonzero(np.isin(table["id"], ids))
    return dict(zip(table["id"][rows].tolist(), rows.tolist(), strict=True))


def _look(game: Game, who: _Traces) -> Look | None:
    """As a young adult, so that relatives of any age can be compared."""
    if who.genome is None or who.record is None:
        return None
    kinds, guilds = np.array([who.record.kind]), np.array([who.record.guild])
    return looks(engine_of(game.world), kinds, guilds, who.genome[None])[0]


def _relative(game: Game, who: _Traces) -> Relative:
    name, alive = game.name_of(who.id), who.row is not None
    return Relative(id=who.id, name=name, alive=alive, look=_look(game, who))


def _death(game: Game, death: Any) -> Death:
    engine = engine_of(game.world)
    return Death(
        time=seconds(engine, death.tick),
        age=seconds(engine, death.tick - death.born),
        cause=causes(engine.names).get(int(death.cause), "unknown"),
        x=death.x,
        y=death.y,
    )


def _genes(game: Game, me: _Traces, parents: list[_Traces]) -> list[Gene]:
    if me.genome is None:
        return []
    engine = engine_of(game.world)
    state = in_use(engine.state)
    kin = np.flatnonzero(state.creatures["kind"] == me.record.kind)
    sample = state.genes[kin[:: 1 + len(kin) // _SAMPLE]]
    genes = []
    for name, rule in engine.scenario.biologies[engine.names.kinds[me.record.kind]].genes.items():
        code, (low, high) = engine.names.genes.index(name), rule.range
        bins = ((sample[:, code] - low) * (BINS / (high - low or 1))).astype(int).clip(0, BINS - 1)
        gene = Gene(
            name=name,
            value=me.genome[code],
            parents=[None if each.genome is None else each.genome[code] for each in parents],
            mean=sample[:, code].mean() if len(sample) else None,
            histogram=np.bincount(bins, minlength=BINS).tolist(),
        )
        genes.append(gene)
    return genes


def _curves(game: Game, me: _Traces, parents: list[_Traces]) -> list[Curve]:
    engine = engine_of(game.world)
    biology = engine.scenario.biologies[engine.names.kinds[me.record.kind]]
    if me.genome is None or biology.mind.scorer != "utility":
        return []

    def points(curve: list[float | str], genome: Array) -> list[float]:
        return [genome[engine.names.genes.index(at)] if isinstance(at, str) else at for at in curve]

    return [
        Curve(
            need=name,
            points=points(need.curve, me.genome),
            parents=[
                None if it.genome is None else points(need.curve, it.genome) for it in parents
            ],
        )
        for name, need in biology.needs.items()
    ]
