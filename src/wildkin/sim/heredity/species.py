"""Species: clusters of genomes that seldom interbreed.

They are labels, and nothing that a creature does depends on them.
A child joins the nearer of its parents' species, and changes it only if that splits or merges.
Each species is looked at in its own tick, through a sample, so no tick bears a whole pass.
"""

from wildkin.engine.codes import NONE, EventType
from wildkin.engine.events import emit
from wildkin.engine.look import SAMPLE, Look
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State, genes_of
from wildkin.engine.system import serial
from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Array
from wildkin.sim.heredity.clusters import divide
from wildkin.sim.heredity.lineages import (
    distance,
    found,
    may_found,
    mean_genome,
    nearest,
    transfer,
)
from wildkin.sim.heredity.parentage import count_crosses, list_parents

_ORIGIN_SAMPLE = 10_000  # the most of a kind that are looked at to tell a new species' parent


@serial
def review(model: Model, state: State, scratch: Scratch) -> None:
    counters, ticks = state.counters[0], model.species_ticks
    for species in range(counters.tick % ticks, counters.lineages, ticks):
        if state.lineages[species].population:
            look_at(model, state, scratch, species)


@inlined
def look_at(model: Model, state: State, scratch: Scratch, species: int) -> None:
    lineage, look = state.lineages[species], scratch.look
    rows = scratch.turns[: _list_members(state, species, scratch.turns, 0)]
    mean_genome(state, look.rows[: _sample(look, rows)], state.centres[species])

    twin = _merger(model, state, scratch, species, rows)
    if twin != NONE:
        transfer(state, rows, twin)
        lineage.extinct, lineage.merged_into = state.counters[0].tick, twin
        emit(state, scratch.buffer, EventType.MERGED.value, state.creatures[rows[0]], species)
    elif not _is_divided(model, state, scratch, lineage.kind, rows):
        lineage.divided_looks = 0
    else:
        lineage.divided_looks += 1
        if lineage.divided_looks >= model.species[0].confirmations:
            lineage.divided_looks = 0
            _split(model, state, scratch, species, rows)


@inlined
def _list_members(state: State, species: int, rows: Array, start: int) -> int:
    """List them from this place in `rows`, and return the place after the last."""
    place, stop = start, start + state.lineages[species].population
    for row in range(state.counters[0].creatures):
        if state.creatures[row].species == species:
            rows[place] = row
            place += 1
            if place == stop:
                break
    return place


@inlined
def _sample(look: Look, rows: Array) -> int:
    """Put an even sample of these in `look.rows`, and return its size."""
    stride = (len(rows) + SAMPLE - 1) // SAMPLE
    count = (len(rows) + stride - 1) // stride
    for member in range(count):
        look.rows[member] = rows[member * stride]
    return count


@inlined
def _merger(model: Model, state: State, scratch: Scratch, species: int, rows: Array) -> int:
    """Return a larger species that has much the same genes or breeds freely with it, or NONE.

    One partner is tried in a look: the nearest to the most foreign of its members' parents.
    """
    rule, look = model.species[0], scratch.look
    kind, centre = state.lineages[species].kind, state.centres[species]
    if _is_largest(state, species):
        return NONE
    twin = nearest(model, state, kind, centre, rule.threshold / 2, species)
    if _is_larger(state, twin, species):
        return twin
    foreign, furthest = 0, 0.0
    for parent in range(list_parents(model, state, look, kind, look.rows[: _sample(look, rows)])):
        apart = distance(model, kind, look.parents[parent], centre)
        if apart > furthest:
            foreign, furthest = parent, apart
    other = nearest(model, state, kind, look.parents[foreign], furthest, species)
    if not _is_larger(state, other, species):
        return NONE
    stop = _list_members(state, other, scratch.turns, len(rows))
    both = look.rows[: _sample(look, scratch.turns[:stop])]
    seen, expected = count_crosses(model, state, look, kind, both, centre, state.centres[other])
    freely = expected >= rule.least_crosses and seen > (1 + rule.interbreeding) / 2 * expected
    return other if freely else NONE


@inlined
def _is_largest(state: State, species: int) -> bool:
    """Of its kind."""
    for other in range(state.counters[0].lineages):
        is_kin = other != species and state.lineages[other].kind == state.lineages[species].kind
        if is_kin and _is_larger(state, other, species):
            return False
    return True


@inlined
def _is_larger(state: State, other: int, species: int) -> bool:
    return other != NONE and state.lineages[other].population >= state.lineages[species].population


@inlined
def _is_divided(model: Model, state: State, scratch: Scratch, kind: int, rows: Array) -> bool:
    """Whether they are two clusters that few couples span. `look.centres` gets the larger first.

    Too few couples to tell will do only if the clusters can't breed.
    """
    rule, params, look = model.species[0], model.kinds[kind], scratch.look
    sample = look.rows[: _sample(look, rows)]
    points = look.points[: len(sample)]
    for member in range(len(sample)):
        for gene in range(points.shape[1]):
            points[member, gene] = genes_of(state).genotypic[sample[member], gene]
            points[member, gene] *= model.gene_weights[kind, gene]
    if not divide(points, rule.threshold, rule.least_members, look.sides, look.vectors):
        return False
    half = scratch.turns[len(rows) :]
    for side in range(2):
        count = 0
        for member in range(len(sample)):
            if look.sides[member] == side:
                half[count] = sample[member]
                count += 1
        mean_genome(state, half[:count], look.centres[side])
    larger, smaller = look.centres[0], look.centres[1]
    seen, expected = count_crosses(model, state, look, kind, sample, larger, smaller)
    similarity = max(0.0, 1 - distance(model, kind, larger, smaller))
    are_barren = params.mating == NONE or similarity < params.breeding.compatibility
    can_tell = are_barren or expected >= rule.least_crosses
    return bool(can_tell and seen <= rule.interbreeding * expected)


@inlined
def _split(model: Model, state: State, scratch: Scratch, species: int, rows: Array) -> None:
    """The larger part keeps the name. The smaller founds a species, unless one like it lives."""
    kind, look, leaving = state.lineages[species].kind, scratch.look, 0
    larger, smaller = look.centres[0], look.centres[1]
    for row in rows:
        genome = genes_of(state).genotypic[row]
        if distance(model, kind, genome, smaller) < distance(model, kind, genome, larger):
            rows[leaving] = row
            leaving += 1
    if not 0 < leaving < len(rows):
        return
    home = nearest(model, state, kind, smaller, model.species[0].threshold, species)
    if home == NONE:
        if not may_found(model, state, scratch, rows[0]):
            return
        home = found(state, kind, smaller, _origin(model, state, look.votes, species, smaller))
        emit(state, scratch.buffer, EventType.NEW_SPECIES.value, state.creatures[rows[0]], home)
    for gene in range(len(larger)):
        state.centres[species, gene] = larger[gene]
    transfer(state, rows[:leaving], home)


@inlined
def _origin(model: Model, state: State, votes: Array, species: int, centre: Array) -> int:
    """Return the species that has most of a cluster, which may have been found among its strays."""
    counters, kind, kin = state.counters[0], state.lineages[species].kind, 0
    for other in range(counters.lineages):
        votes[other] = 0
        kin += state.lineages[other].population * (state.lineages[other].kind == kind)
    stride, met = (kin + _ORIGIN_SAMPLE - 1) // _ORIGIN_SAMPLE, 0
    for row in range(counters.creatures):
        me = state.creatures[row]
        if me.kind == kind:
            if met % stride == 0:
                apart = distance(model, kind, genes_of(state).genotypic[row], centre)
                votes[me.species] += apart < model.species[0].threshold
            met += 1
    origin, most = species, 0
    for other in range(counters.lineages):
        if votes[other] > most:
            origin, most = other, votes[other]
    return origin
