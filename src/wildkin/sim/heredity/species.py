"""Species: clusters of genomes that seldom interbreed.

They are labels, and nothing that a creature does depends on them.
A child joins the nearer of its parents' species, and changes it only if that splits or merges.
Each species is looked at in its own tick, through a sample, so no tick bears a whole pass.
"""

import math

import numpy as np

from wildkin.engine.codes import NONE, EventType
from wildkin.engine.engine import Engine
from wildkin.engine.events import emit
from wildkin.runtime.tables import Array
from wildkin.sim.heredity.clusters import distances, divide, nearer_second
from wildkin.sim.heredity.parentage import Crosses, count_crosses, couples

SAMPLE = 256  # the most members looked at
_ORIGIN_SAMPLE = 10_000  # the most of a kind that are looked at to tell a new species' parent


def living(engine: Engine) -> Array:
    """The living species' ids, in order, at a cost that the extinct can't raise without bound."""
    state, creatures = engine.state, engine.counters.creatures
    if engine.counters.lineages <= creatures:
        return np.flatnonzero(engine.lineages["population"])
    # A newcomer that is yet to be admitted has the id 0.
    ids = np.unique(state.creatures["species"][:creatures])
    return np.asarray(ids[state.lineages["population"][ids] > 0])


def admit(engine: Engine, kind: int, rows: Array) -> None:
    """Newcomers from outside join the nearest living species of their kind, or found one."""
    centre = engine.state.genes[rows].mean(axis=0)
    species = _nearest(engine, kind, centre, math.inf, NONE)
    if species == NONE:
        species = _found(engine, kind, centre, NONE)
    engine.state.creatures["species"][rows] = species
    engine.lineages[species].population += len(rows)


def set_apart(engine: Engine, rows: Array) -> None:
    """Make newcomers of one kind a species of their own, whichever they were admitted to."""
    kind = engine.state.creatures["kind"][rows[0]]
    admitted = engine.state.creatures["species"][rows]
    centre, species = engine.state.genes[rows].mean(axis=0), admitted[0]
    if (admitted != species).any() or engine.lineages[species].population > len(rows):
        species = _found(engine, kind, centre, NONE)
        for old in np.unique(admitted):
            _transfer(engine, rows[admitted == old], old, species)
    engine.centres[species] = centre


def set_apart_if_unlike(engine: Engine, row: int) -> None:
    """A newcomer that is not within the threshold of any species founds one."""
    rule, kind = engine.model.species[0], engine.state.creatures[row].kind
    like = _nearest(engine, kind, engine.state.genes[row], rule.threshold, NONE)
    if like == NONE and _has_room(engine, row):
        set_apart(engine, np.array([row]))


def review(engine: Engine) -> None:
    ticks = engine.model.species_ticks
    first = int(engine.counters.tick) % ticks
    if first >= len(engine.lineages):
        return
    for place in engine.lineages["population"][first::ticks].nonzero()[0].tolist():
        _look_at(engine, first + place * ticks)


def _look_at(engine: Engine, species: int) -> None:
    state, rule = engine.state, engine.model.species[0]
    lineage, rows = state.lineages[species], _members(engine, species)
    sampled = _sample(rows)
    sample = state.genes[sampled]
    state.centres[species] = sample.mean(axis=0)

    twin = _merger(engine, species, rows)
    if twin != NONE:
        _transfer(engine, rows, species, twin)
        lineage.extinct, lineage.merged_into = engine.counters.tick, twin
        last = state.creatures[int(rows[0])]
        emit(state, engine.scratch.buffer, EventType.MERGED, last, species)
        return

    smaller = divide(sample * _scale(engine, lineage.kind), rule.threshold, rule.least_members)
    halves = () if smaller is None else (sample[~smaller], sample[smaller])
    centres = [half.mean(axis=0) for half in halves]
    if not centres or not _are_isolated(engine, lineage.kind, sampled, *centres):
        lineage.divided_looks = 0
        return
    lineage.divided_looks += 1
    if lineage.divided_looks >= rule.confirmations:
        lineage.divided_looks = 0
        _split(engine, species, rows, *centres)


def _members(engine: Engine, species: int) -> Array:
    return np.flatnonzero(engine.state.creatures["species"][: engine.counters.creatures] == species)


def _sample(rows: Array) -> Array:
    return rows[:: math.ceil(len(rows) / SAMPLE)]


def _crosses(engine: Engine, kind: int, rows: Array, first: Array, second: Array) -> Crosses:
    """Among these creatures' parents, each of which is of the cluster with the nearer centre."""
    parents, scale = couples(engine.model, engine.state, kind, rows), _scale(engine, kind)
    return count_crosses(nearer_second(parents * scale, first * scale, second * scale))


def _are_isolated(engine: Engine, kind: int, rows: Array, first: Array, second: Array) -> bool:
    """Few couples span the clusters. Too few couples to tell will do only if they can't breed."""
    rule, scale = engine.model.species[0], _scale(engine, kind)
    seen, expected = _crosses(engine, kind, rows, first, second)
    params = engine.model.kinds[kind]
    similarity = max(0.0, 1 - float(distances(first * scale, second * scale)))
    barren = params.mating == NONE or similarity < params.breeding.compatibility
    can_tell = barren or expected >= rule.least_crosses
    return bool(can_tell and seen <= rule.interbreeding * expected)


def _merger(engine: Engine, species: int, rows: Array) -> int:
    """Return the species into which this one merges, or NONE."""
    lineage, all_living = engine.lineages[species], engine.lineages[living(engine)]
    populations = all_living["population"][all_living["kind"] == lineage.kind]
    if np.count_nonzero(populations >= lineage.population) == 1:  # it is the largest of its kind
        return NONE
    twin = _larger_twin(engine, species)
    return _larger_partner(engine, species, rows) if twin == NONE else twin


def _larger_twin(engine: Engine, species: int) -> int:
    """A larger species with much the same genes, or NONE."""
    state, within = engine.state, engine.model.species[0].threshold / 2
    twin = _nearest(engine, state.lineages[species].kind, state.centres[species], within, species)
    return twin if _is_larger(engine, twin, species) else NONE


def _larger_partner(engine: Engine, species: int, rows: Array) -> int:
    """A larger species with which this one breeds freely, or NONE.

    One is tried in a look: the nearest to the most foreign of its members' parents.
    """
    state, rule = engine.state, engine.model.species[0]
    kind = state.lineages[species].kind
    centre, scale = state.centres[species], _scale(engine, kind)
    parents = couples(engine.model, state, kind, _sample(rows))
    if not len(parents):
        return NONE
    parents = parents.reshape(-1, len(centre))
    apart = distances(parents * scale, centre * scale)
    other = _nearest(engine, kind, parents[apart.argmax()], apart.max(), species)
    if not _is_larger(engine, other, species):
        return NONE
    both = _sample(np.concatenate([rows, _members(engine, other)]))
    seen, expected = _crosses(engine, kind, both, centre, state.centres[other])
    freely = expected >= rule.least_crosses and seen > (1 + rule.interbreeding) / 2 * expected
    return other if freely else NONE


def _is_larger(engine: Engine, other: int, species: int) -> bool:
    lineages = engine.lineages
    return other != NONE and lineages[other].population >= lineages[species].population


def _has_room(engine: Engine, founder: int) -> bool:
    """Whether one more species may live. If not, an event says so."""
    if len(living(engine)) < engine.model.species_limit:
        return True
    me = engine.state.creatures[founder]
    emit(engine.state, engine.scratch.buffer, EventType.REFUSED_SPECIES, me, NONE)
    return False


def _split(engine: Engine, species: int, rows: Array, larger: Array, smaller: Array) -> None:
    """The larger part keeps the name. The smaller founds a species, unless one like it lives."""
    kind = engine.lineages[species].kind
    scale = _scale(engine, kind)
    leaving = rows[nearer_second(engine.state.genes[rows] * scale, larger * scale, smaller * scale)]
    if not 0 < len(leaving) < len(rows):
        return
    home = _nearest(engine, kind, smaller, engine.model.species[0].threshold, species)
    if home == NONE:
        if not _has_room(engine, int(leaving[0])):
            return
        home = _found(engine, kind, smaller, _origin(engine, species, smaller))
        first = engine.state.creatures[int(leaving[0])]
        emit(engine.state, engine.scratch.buffer, EventType.NEW_SPECIES, first, home)
    engine.centres[species] = larger
    _transfer(engine, leaving, species, home)


def _origin(engine: Engine, species: int, centre: Array) -> int:
    """Return the species that has most of a cluster, which may have been found among its strays."""
    state, kind = engine.state, engine.lineages[species].kind
    rows = np.flatnonzero(state.creatures["kind"][: engine.counters.creatures] == kind)
    rows, scale = rows[:: math.ceil(len(rows) / _ORIGIN_SAMPLE)], _scale(engine, kind)
    apart = distances(state.genes[rows] * scale, centre * scale)
    members = state.creatures["species"][rows[apart < engine.model.species[0].threshold]]
    ids, counts = np.unique(members, return_counts=True)
    return int(ids[counts.argmax()]) if len(ids) else species


def _scale(engine: Engine, kind: int) -> Array:
    return engine.model.genes[int(kind)]["likeness"].astype(float)


def _nearest(engine: Engine, kind: int, centre: Array, within: float, besides: int) -> int:
    """The living species of the kind whose centre is nearest, or NONE."""
    state, scale = engine.state, _scale(engine, kind)
    others = living(engine)
    others = others[(state.lineages["kind"][others] == kind) & (others != besides)]
    apart = distances(state.centres[others] * scale, centre * scale)
    return int(others[apart.argmin()]) if len(others) and apart.min() < within else NONE


def _found(engine: Engine, kind: int, centre: Array, parent: int) -> int:
    species = int(engine.counters.lineages)
    engine.counters.lineages += 1
    engine.centres[species] = centre
    new = engine.lineages[species]
    new.kind, new.parent, new.appeared = kind, parent, engine.counters.tick
    new.next_id = engine.counters.next_id
    new.extinct = new.merged_into = NONE
    return species


def _transfer(engine: Engine, rows: Array, old: int, new: int) -> None:
    engine.state.creatures["species"][rows] = new
    engine.lineages[old].population -= len(rows)
    engine.lineages[new].population += len(rows)
