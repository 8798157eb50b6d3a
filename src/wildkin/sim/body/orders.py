"""The rules of the commands that add, move and remove creatures."""

import math

from numpy import float32

from wildkin.engine.codes import NONE, Cause
from wildkin.engine.directory import creature_row
from wildkin.engine.engine import Engine
from wildkin.engine.events import note_genome, note_genotype
from wildkin.engine.orders import DONE, GO_ON, NO_CREATURE, Order, refusal, rule
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.runtime.backend import inlined
from wildkin.runtime.errors import CommandError
from wildkin.runtime.words import counted
from wildkin.sim.body.alteration import alter
from wildkin.sim.body.commands import Move, Remove, Spawn
from wildkin.sim.followers import interrupt, refile
from wildkin.sim.heredity.lineages import admit
from wildkin.sim.heredity.meiosis import can_have
from wildkin.sim.heredity.newcomers import add_row, no_water
from wildkin.sim.land.paths import place_for
from wildkin.sim.land.places import open_point


def _too_many(command: Spawn, engine: Engine) -> CommandError:
    limit = engine.model.population_limit
    return CommandError(
        f"{command.count:,} more would pass limits.population, which is {limit:,}. "
        "Spawn fewer, or raise it.",
        f"This world holds up to {counted(limit, 'creature')}, "
        f"so it has no room for {command.count:,} more.",
    )


TOO_MANY = refusal("The world has no room for so many more creatures.", _too_many)
NO_WATER = refusal("It swims, and there is no water for it.", lambda it, _: no_water(it.kind))
UNFIT = refusal("Its kind lacks a gene or a need that was given, or a gene is out of its range.")
OF_LOCI = refusal("A gene that is made of loci can't be given. Give alleles instead.")
NO_ALLELES = refusal("Its kind lacks an allele that was given, or has no room for so many copies.")
NO_SEXES = refusal("A sex was given, and that kind has none.")
NOT_ONE = refusal("Give one of a creature's id, a kind and a species.")
NO_SPECIES = refusal(
    "There is no such species at this time.",
    "No species has had the id {species}. world.species() lists them.",
    CommandError,
)


@rule(Spawn)
def add_rows(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    refused, x, y = open_point(model, state, order.x, order.y)
    if refused:
        return refused
    if not _suits(model, order):
        return UNFIT
    for code, makeup in enumerate(model.makeups[order.kind]):
        if makeup.start < makeup.stop and not math.isnan(order.genes[code]):
            return OF_LOCI
    if not can_have(model, order.kind, order.alleles[:]):
        return NO_ALLELES
    if order.sex != NONE and not model.kinds[order.kind].sexes.enabled:
        return NO_SEXES
    if state.counters[0].creatures + order.count > model.population_limit:
        return TOO_MANY
    if model.kinds[order.kind].swims:  # it is spared the trip over land
        found, x, y = place_for(model, scratch, order.kind, float(float32(x)), float(float32(y)))
        if not found:
            return NO_WATER
    scratch.outcome[0].creature = state.counters[0].creatures
    for _ in range(order.count):
        add_row(model, state, scratch, order.kind, x, y)
    return GO_ON


@inlined
def _suits(model: Model, order: Order) -> bool:
    fits = True
    for code, gene in enumerate(model.genes[order.kind]):
        value = order.genes[code]
        fits &= math.isnan(value) or (gene.present and gene.low <= float32(value) <= gene.high)
    for code, need in enumerate(model.needs[order.kind]):
        fits &= math.isnan(order.needs[code]) or need.present
    return fits


@rule(Spawn)
def settle_in(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    """Give the newcomers a species, and the genes and levels that were asked for."""
    first, stop = scratch.outcome[0].creature, state.counters[0].creatures
    genes, levels = order.genes[: state.genes.shape[1]], order.needs[: state.needs.shape[1]]
    admit(model, state, scratch, first)
    alter(model, state, first, stop, genes, levels)
    for row in range(first, stop):
        note_genome(state, scratch.buffer, row)
        note_genotype(state, scratch.buffer, row)
    return GO_ON


@rule(Move)
def move(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    refused, x, y = open_point(model, state, order.x, order.y)
    if refused:
        return refused
    row = scratch.outcome[0].creature
    interrupt(model, state, scratch, row)
    me = state.creatures[row]
    me.x = me.last_x = x
    me.y = me.last_y = y
    refile(model, state, scratch, row)
    return GO_ON


@rule(Remove)
def doom_one(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    if int(order.id != NONE) + int(order.kind != NONE) + int(order.species != NONE) != 1:
        return NOT_ONE
    if order.species >= state.counters[0].lineages:
        return NO_SPECIES
    scratch.outcome[0].creature = row = creature_row(state, scratch.directory, order.id)
    if row != NONE:
        state.creatures[row].cause = Cause.REMOVED
    return NO_CREATURE if row == NONE and order.id != NONE else GO_ON


@rule(Remove)
def doom_all(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    if order.id != NONE:
        return DONE
    for me in state.creatures[: state.counters[0].creatures]:
        if me.kind == order.kind or me.species == order.species:
            me.cause = Cause.REMOVED
    return GO_ON
