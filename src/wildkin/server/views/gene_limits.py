"""What stops a gene, or the trait that it sets, short of the gene's range."""

from collections.abc import Iterator

from wildkin.runtime.words import spaced
from wildkin.scenario.fields import Section
from wildkin.scenario.schema import Biology, Scenario
from wildkin.sim.actions.settings import Target


def gene_limits(scenario: Scenario, kind: str, name: str) -> list[str]:
    """Sentences for a player."""
    rules = scenario.biologies[kind]
    found = [*_on_the_gene(rules, name), *_on_its_trait(rules, name)]
    if fixed := _overruled(scenario, rules, name):
        found.append(f"Every {spaced(kind)} has the same {_listed(fixed)}, whatever this gene is.")
    return list(dict.fromkeys(found))


def _on_the_gene(rules: Biology, name: str) -> Iterator[str]:
    gene = rules.genes[name]
    others = {other: it for other, it in rules.genes.items() if other != name}
    if gene.at_most:
        yield f"If it passes {spaced(gene.at_most)}, the two swap."
    for other in (other for other, it in others.items() if it.at_most == name):
        yield f"If it falls below {spaced(other)}, the two swap."
    if sharers := [other for other, it in others.items() if it.budget and it.budget == gene.budget]:
        yield f"It shares a total of 1 with {_listed(sharers)}."
    size = rules.genetics.mutation_size if gene.mutation_size is None else gene.mutation_size
    if not (size and rules.genetics.mutation_rate):
        yield "It never mutates."


def _on_its_trait(rules: Biology, name: str) -> Iterator[str]:
    diet = rules.diet
    for action in (action for action in rules.actions.values() if action.range == name):
        if action.properties.target != Target.UNKNOWN and not rules.eyes.omniscient:
            yield "It heeds nothing that is beyond its sight, unless it knows of it."
        if action.properties.restriction:
            yield action.properties.restriction
    if name in (diet.plants, diet.carrion, diet.prey):
        yield f"Below {diet.least_share:g}, it leaves that food alone."
    if name in diet.tastes.values():
        yield f"Below {diet.least_taste:g}, it leaves that food alone."
    if name == rules.eyes.least_sight and not rules.genes[name].at_most:
        yield "It never sees further in the dark than by day."
    if name == rules.knowledge.slots:
        yield "It counts as the nearest whole number."


def _overruled(scenario: Scenario, rules: Biology, name: str) -> list[str]:
    """The settings that the gene sets in the scenario, and a number does in this kind."""
    return [
        setting
        for table, section in rules
        if isinstance(section, Section)
        for setting, value in section
        if isinstance(value, float) and getattr(getattr(scenario, table), setting) == name
    ]


def _listed(names: list[str]) -> str:
    *first, last = map(spaced, names)
    return f"{', '.join(first)} and {last}" if first else last
