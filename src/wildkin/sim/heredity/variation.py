"""Making genomes: at random for founders, and from two parents for the rest."""

import math

from wildkin.engine.codes import NONE
from wildkin.engine.params import Model
from wildkin.runtime.backend import inlined
from wildkin.runtime.rng import Key, between, normal, uniform
from wildkin.runtime.tables import Array

_ROUNDING = 1e-6  # shares this near to summing to 1 are left exactly as they are


@inlined
def draw_genome(model: Model, kind: int, key: Key, wanted: Array, genome: Array) -> None:
    for gene in range(len(genome)):
        params = model.genes[kind, gene]
        genome[gene] = between(key, gene, params.start_low, params.start_high)
    impose(model, kind, wanted, genome)


@inlined
def inherit(
    model: Model,
    kind: int,
    key: Key,
    parents: tuple[Array, Array],
    strangers: tuple[Array, Array],
    child: Array,
) -> None:
    """Crossover, group by group, then mutation. The suitor is the first of the parents."""
    rule = model.kinds[kind].genetics
    for gene in range(len(child)):
        params = model.genes[kind, gene]
        a, b = strangers if params.shuffled else parents
        value = 1.0 * a[gene]
        if uniform(key, 4 * params.group + 3) < rule.recombination:
            if params.blends:
                value = (value + b[gene]) / 2
            elif uniform(key, 4 * gene) < 0.5:
                value = b[gene]
        if uniform(key, 4 * gene + 1) < rule.mutation_rate:
            value += normal(key, 4 * gene + 2) * params.mutation_size * (params.high - params.low)
            if rule.clamp:
                value = min(params.high, max(params.low, value))
            else:
                value = reflect(value, params.low, params.high)
        child[gene] = value
    settle(model, kind, child)


@inlined
def reflect(value: float, low: float, high: float) -> float:
    """Fold a value back into its range, however far out. Clamping would pile up at the ends."""
    span = float(high) - float(low)
    if span <= 0:
        return float(low)
    folded = (value - low) % (2 * span)
    return min(float(high), low + min(folded, 2 * span - folded))


@inlined
def impose(model: Model, kind: int, wanted: Array, genome: Array) -> None:
    """Set the genes that are not NaN in `wanted`. The others of a budget share what is left."""
    for first in range(len(genome)):
        if model.genes[kind, first].budget != first:
            continue
        taken = rest = 0.0
        free = members = 0
        for gene in range(first, len(genome)):
            if model.genes[kind, gene].budget == first:
                is_free = math.isnan(wanted[gene])
                free += is_free
                members += 1
                rest += genome[gene] if is_free else 0.0
                taken += 0.0 if is_free else wanted[gene]
        for gene in range(first, len(genome)):
            if model.genes[kind, gene].budget == first and 0 < free < members:
                genome[gene] = max(0.0, 1 - taken) * (genome[gene] / rest if rest else 1 / free)
    for gene in range(len(genome)):
        if not math.isnan(wanted[gene]):
            genome[gene] = wanted[gene]
    settle(model, kind, genome)


@inlined
def settle(model: Model, kind: int, genome: Array) -> None:
    """Apply the rules that tie genes to one another."""
    balance_budgets(model, kind, genome)
    for gene in range(len(genome)):
        other = model.genes[kind, gene].at_most
        if other != NONE and genome[gene] > genome[other]:
            genome[gene], genome[other] = genome[other], genome[gene]


@inlined
def balance_budgets(model: Model, kind: int, genome: Array) -> None:
    """Scale the genes of each budget to sum to 1."""
    for first in range(len(genome)):
        if model.genes[kind, first].budget != first:
            continue
        total, members = 0.0, 0
        for gene in range(first, len(genome)):
            if model.genes[kind, gene].budget == first:
                total += genome[gene]
                members += 1
        for gene in range(first, len(genome)):
            if model.genes[kind, gene].budget == first and abs(total - 1) > _ROUNDING:
                genome[gene] = genome[gene] / total if total > 0 else 1 / members
