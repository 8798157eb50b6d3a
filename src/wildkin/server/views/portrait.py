"""One creature in full, living or dead: its family, its genes and its reasons."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from wildkin.engine.codes import NONE, Guild, Sex, labels
from wildkin.engine.dataframes import seconds
from wildkin.engine.names import causes
from wildkin.engine.state import genes_of, in_use
from wildkin.game.game import Game
from wildkin.records.genotypes import alleles_of
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.tables import Array
from wildkin.server.protocol.replies import Curve, Death, Gene, Genotype, Look, Portrait, Relative
from wildkin.server.views import reasons
from wildkin.server.views.creatures import glance, looks, present_looks

MAX_CHILDREN = 24
BINS = 16
_SAMPLE = 2000  # of the living, for histograms


@dataclass(frozen=True)
class _Traces:
    """Where a creature is found. Each may be None: it has died, was not born here, or lives."""

    id: int
    row: int | None
    birth: Any
    death: Any
    record: Any  # the latest of those three, for its kind, guild and species
    genome: Array  # with NaN for what is not known


def portrait(game: Game, creature_id: int) -> Portrait:
    world, engine, logs = game.world, game.world.engine, game.world.journal.logs
    (me,) = _trace(game, [creature_id])
    if me.record is None:
        raise WildkinError(f"Nothing is known of creature {creature_id}, or it is long forgotten.")
    origin = me.birth if me.row is None else engine.state.ancestry[me.row]
    parent_ids = [] if origin is None else [int(origin.parent_a), int(origin.parent_b)]
    conceived = me.record.born if me.birth is None else me.birth.tick
    parents = _trace(game, [id for id in parent_ids if id != NONE], conceived)
    births = logs["births"].about([me.id])[0]
    children = births["id"][(births["parent_a"] == me.id) | (births["parent_b"] == me.id)]
    is_alive = me.row is not None
    return Portrait(
        id=me.id,
        name=game.name_of(me.id),
        kind=engine.names.kinds[me.record.kind],
        guild=labels(Guild)[me.record.guild],
        species=me.record.species,
        species_name=game.species_names([me.record.species])[me.record.species],
        sex=None if me.record.sex == NONE else labels(Sex)[me.record.sex],
        generation=(me.record if me.row is None else origin).generation,
        look=present_looks(game, [me.row])[0] if is_alive else _look(game, me),
        life_span=me.record.life_span if is_alive else None,
        now=glance(game, me.id) if is_alive else None,
        why=reasons.why(game, world.explain(me.id)) if is_alive else None,
        death=None if me.death is None else _death(game, me.death),
        parents=[_relative(game, parent) for parent in parents],
        children=[_relative(game, it) for it in _trace(game, children[-MAX_CHILDREN:].tolist())],
        child_count=len(children),
        is_partial=logs["births"].whole_from() > max(0, conceived),
        genes=_genes(game, me, parents),
        genotypes=_genotypes(game, me, parents),
        curves=_curves(game, me, parents),
    )


def _trace(game: Game, ids: list[int], tick: float = math.inf) -> list[_Traces]:
    """Find these creatures, with the genes that they had at that tick, or else their last."""
    state, logs = in_use(game.world.engine.state), game.world.journal.logs
    (births, inherited), (deaths,) = logs["births"].about(ids), logs["deaths"].about(ids)
    given, genomes = logs["genomes"].about(ids)
    living, born, dead = (_rows_by_id(table, ids) for table in (state.creatures, births, deaths))
    traces = []
    record: Any
    for id in ids:
        row, birth = living.get(id), births[born[id]] if id in born else None
        death = deaths[dead[id]] if id in dead else None
        record = (birth if death is None else death) if row is None else state.creatures[row]
        genome = np.full(state.genes.shape[1], np.nan)
        if birth is not None and birth.tick >= logs["genomes"].whole_from():  # or edits are lost
            genome = inherited[born[id]]
        own = np.flatnonzero(given["id"] == id)
        for later in genomes[own[given["tick"][own] <= tick]]:
            genome = np.where(np.isnan(later), genome, later)
        if row is not None and (given["tick"][own] <= tick).all():
            genome = state.genes[row]
        traces.append(_Traces(id, row, birth, death, record, genome))
    return traces


def _rows_by_id(table: Any, ids: list[int]) -> dict[int, int]:
    rows = np.flatnonzero(np.isin(table["id"], ids))
    return dict(zip(table["id"][rows].tolist(), rows.tolist(), strict=True))


def _look(game: Game, who: _Traces) -> Look | None:
    """Return its look as a young adult, so that relatives of any age can be compared."""
    if np.isnan(who.genome).all() or who.record is None:
        return None
    engine = game.world.engine
    kinds, guilds = np.array([who.record.kind]), np.array([who.record.guild])
    rules = engine.model.genes[kinds]
    usual = (rules["start_low"] + rules["start_high"]) / 2
    genomes = np.where(np.isnan(who.genome), usual, who.genome).clip(rules["low"], rules["high"])
    return looks(engine, kinds, guilds, genomes)[0]


def _relative(game: Game, who: _Traces) -> Relative:
    name, alive = game.name_of(who.id), who.row is not None
    return Relative(id=who.id, name=name, alive=alive, look=_look(game, who))


def _death(game: Game, death: Any) -> Death:
    engine = game.world.engine
    return Death(
        time=seconds(engine, death.tick),
        age=seconds(engine, death.tick - death.born),
        cause=causes(engine.names).get(int(death.cause), "unknown"),
        x=death.x,
        y=death.y,
    )


def _genes(game: Game, me: _Traces, parents: list[_Traces]) -> list[Gene]:
    engine = game.world.engine
    state = in_use(engine.state)
    kin = np.flatnonzero(state.creatures["kind"] == me.record.kind)
    sample = state.genes[kin[:: 1 + len(kin) // _SAMPLE]]
    genes, rules = [], engine.scenario.biologies[engine.names.kinds[me.record.kind]]
    for name, rule in rules.genes.items():
        code, (low, high) = engine.names.genes.index(name), rule.range
        if np.isnan(me.genome[code]):
            continue
        bins = ((sample[:, code] - low) * (BINS / (high - low or 1))).astype(int).clip(0, BINS - 1)
        has_copies = me.row is not None and rules.genetics.ploidy == 2 and not rule.loci
        has_environment = me.row is not None and rule.has_environment
        gene = Gene(
            name=name,
            value=me.genome[code],
            parents=[None if np.isnan(it.genome[code]) else it.genome[code] for it in parents],
            mean=sample[:, code].mean() if len(sample) else None,
            histogram=np.bincount(bins, minlength=BINS).tolist(),
            copies=state.copies[me.row, :, code].tolist() if has_copies else [],
            genotypic=genes_of(state).genotypic[me.row, code].item() if has_environment else None,
        )
        genes.append(gene)
    return genes


def _genotypes(game: Game, me: _Traces, parents: list[_Traces]) -> list[Genotype]:
    """Alleles never change, so those of the dead are in the log."""
    engine, family = game.world.engine, [me, *parents]
    if not engine.names.alleles:
        return []
    rows, logged, *_ = game.world.journal.logs["genotypes"].about([it.id for it in family])
    held = dict(zip(rows["id"].tolist(), logged, strict=True))
    held |= {it.id: engine.state.alleles[it.row] for it in family if it.row is not None}
    own, *theirs = (
        alleles_of(engine, me.record.kind, held[it.id]) if it.id in held else {} for it in family
    )
    return [
        Genotype(locus=locus, alleles=alleles, parents=[it.get(locus) for it in theirs])
        for locus, alleles in own.items()
    ]


def _curves(game: Game, me: _Traces, parents: list[_Traces]) -> list[Curve]:
    engine = game.world.engine
    biology = engine.scenario.biologies[engine.names.kinds[me.record.kind]]
    if biology.mind.scorer != "utility":
        return []

    def points(curve: list[float | str], genome: Array) -> list[float] | None:
        at = [genome[engine.names.genes.index(it)] if isinstance(it, str) else it for it in curve]
        return None if np.isnan(at).any() else at

    return [
        Curve(need=name, points=own, parents=[points(need.curve, it.genome) for it in parents])
        for name, need in biology.needs.items()
        if (own := points(need.curve, me.genome))
    ]
