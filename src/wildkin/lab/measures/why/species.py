"""Why a species is as it is, or why it is gone."""

from collections.abc import Iterator, Mapping
from numbers import Integral

import numpy as np

from wildkin.engine.codes import NONE
from wildkin.engine.engine import Engine
from wildkin.engine.state import in_use
from wildkin.lab.measures.source import Source, open_past
from wildkin.lab.measures.why import wording
from wildkin.lab.measures.why.answer import Extinction, TraitChange, Verdict, Why
from wildkin.lab.measures.why.gradients import Gradients
from wildkin.lab.measures.why.record import (
    Ancestor,
    Cohort,
    ancestor_of,
    cohort_of,
    is_meddled_with,
    origin_of,
)
from wildkin.lab.measures.why.wording import Naming
from wildkin.records.extinctions import extinctions, in_brief
from wildkin.records.species_history import mean_genes
from wildkin.records.tables import species_names
from wildkin.runtime.errors import WildkinError, suggest
from wildkin.runtime.words import counted
from wildkin.scenario.schema import Biology
from wildkin.simulation import Simulation
from wildkin.world import simulation_of

LEAST_GROUP = 5  # members, below which a mean may be one mutant's doing
LEAST_COHORT = 50  # births, in which to look for selection
LEAST_CHANGE = 0.05  # of a gene's range


def why_species(
    source: Source | Simulation, species: int | str, *, names: Mapping[int, str] | None = None
) -> Why:
    """How a species has changed and what selected for that, or why it died out.

    `species` is an id or a name. `names` has any names to use in place of the world's, by id.
    """
    simulation = _simulation(source)
    engine, names = simulation.engine, names or {}
    own = _id_of(simulation, species, names)
    row = engine.lineages[own]

    def name_of(other: int) -> str:
        if other == own:
            return "their own species"
        return f"the {names.get(other) or species_names(engine, [other])[other]}"

    if row.merged_into != NONE:
        return Why(own, f"They merged into {name_of(int(row.merged_into))}.")
    if not row.population:
        ends = extinctions(engine, simulation.journal, among=[own])
        end = Extinction(*ends.select("fell", "cause", "killer_species").row(0))
        killer = None if end.killer is None else name_of(end.killer)
        return Why(own, in_brief(end.fell, end.cause, killer), extinction=end)
    if row.population < LEAST_GROUP:
        return Why(own, f"With only {row.population} alive, they are too few to measure.")
    if changes := list(_changes(simulation, own, name_of)):
        changes.sort(key=lambda it: it.verdict != "selected")
        return Why(own, changes[0].text, tuple(changes))
    if row.parent == NONE:
        return Why(own, "No large change in their genes is on record.")
    return Why(own, f"They hardly differ from their ancestors, {name_of(int(row.parent))}.")


def _simulation(source: Source | Simulation) -> Simulation:
    return source if isinstance(source, Simulation) else simulation_of(open_past(source).world)


def _id_of(simulation: Simulation, species: object, names: Mapping[int, str]) -> int:
    count = len(simulation.engine.lineages)
    if isinstance(species, str):
        known = species_names(simulation.engine, range(count))
        ids = {name: id for id, name in (*known.items(), *names.items()) if id in known}
        if species not in ids:
            raise WildkinError(f"No species is named {species!r}. {suggest(species, ids)}")
        return ids[species]
    if not isinstance(species, Integral) or not 0 <= int(species) < count:
        raise WildkinError(f"There is no species {species!r}. Give an id or a name from species().")
    return int(species)


def _changes(simulation: Simulation, species: int, name_of: Naming) -> Iterator[TraitChange]:
    """Each gene that has moved, the largest first."""
    engine, origin = simulation.engine, origin_of(simulation, species)
    rules = engine.scenario.biologies[engine.names.kinds[engine.lineages["kind"][species]]]
    (now,) = mean_genes(engine, np.array([species]))
    ancestor = ancestor_of(simulation, species, origin)
    pairs = np.column_stack([ancestor.means, now]).tolist()
    means = dict(zip(engine.names.genes, pairs, strict=True))
    if not (moved := _moved(rules, means)):
        return
    cohort = cohort_of(simulation, species, origin)
    gradients = Gradients(engine, cohort) if len(cohort.ages) >= LEAST_COHORT else None
    span, lately = _times(engine, species, ancestor, cohort, name_of)
    is_meddled = is_meddled_with(simulation, species)
    for gene in moved:
        before, after = means[gene]
        direction = 1 if after > before else -1
        found = gradients.selection(gene, direction) if gradients else None
        verdict: Verdict = "drift" if gradients else "unmeasured"
        if found:
            verdict = "selected" if found.direction == direction else "opposed"
        trait = wording.trait_of(rules, gene)
        what = wording.change(trait, before, after, span)
        if found:
            why = wording.selection(trait, found, verdict == "opposed", lately, name_of)
        else:
            why = wording.drift(lately, is_meddled) if gradients else wording.UNMEASURED
        route = (found.through, found.killer, found.ratio) if found else (None, None, None)
        yield TraitChange(gene, before, after, verdict, *route, f"{what} {why}")


def _moved(rules: Biology, means: Mapping[str, list[float]]) -> list[str]:
    moves = {
        name: np.diff(means[name]).item() / (np.ptp(gene.range) or np.inf)
        for name, gene in rules.genes.items()
    }
    moved = [name for name, move in moves.items() if abs(move) >= LEAST_CHANGE]
    # A share that fell while another of its budget rose is the same change, seen from behind.
    shifted = {rules.genes[name].budget for name in moved if moves[name] > 0} - {None}
    moved = [name for name in moved if moves[name] > 0 or rules.genes[name].budget not in shifted]
    return sorted(moved, key=lambda name: -abs(moves[name]))


def _times(
    engine: Engine, species: int, ancestor: Ancestor, cohort: Cohort, name_of: Naming
) -> tuple[str, str]:
    """Words for the time that the change took, and for the end of it that the cohort covers."""
    row, state, scenario = engine.lineages[species], in_use(engine.state), engine.scenario
    generation = state.ancestry["generation"][state.creatures["species"] == species].mean()
    sample = scenario.ticks(scenario.time.history_interval)
    span = ""  # generations count from the founders, so history must reach back to those
    if ancestor.species != species:  # it began to differ at some unknown time before the split
        span = f"as they evolved from {name_of(ancestor.species)}"
    elif row.parent == NONE and ancestor.tick <= row.appeared + sample:
        span = f"in {counted(generation, 'generation')}" if generation >= 1 else ""
    earliest = cohort.births["generation"][:LEAST_GROUP]
    if not len(earliest) or earliest.mean() < 2:
        return span, ""
    covered = round(generation - earliest.mean() + 1)
    return span, f"over the last {covered} generations," if covered > 1 else "lately,"
